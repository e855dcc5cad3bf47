/** The server's HTTP routes. Paths are relative to the page, so a proxy may add a prefix. */

import { Refusal } from "./protocol.js";
import { language, t } from "./text.js";

/** @param {string} path @param {RequestInit} [request] @returns {Promise<any>} */
export async function fetchJson(path, request) {
  return (await answered(path, request)).json().catch(() => null);
}

/** @param {string} path @param {RequestInit} [request] */
export async function fetchText(path, request) {
  return (await answered(path, request)).text().catch(() => Promise.reject(offline()));
}

/** @param {string} path @param {RequestInit} [request] */
async function answered(path, request) {
  const url = new URL(path, location.href);
  url.searchParams.set("language", language());
  const response = await fetch(url, { cache: "no-store", ...request }).catch(() => {
    throw offline();
  });
  if (response.ok) return response;
  const body = await response.json().catch(() => null);
  throw new Refusal(`http_${response.status}`, worded(response.status, body?.message));
}

/** The web server's own refusals, and a proxy's, are written for programs. @param {number} status @param {string} [message] */
function worded(status, message) {
  if (status === 413)
    return t("That file is too large for this server.", "文件太大，服务器无法接收。");
  if (message && status !== 500) return message;
  return t("The server could not do that. Try again later.", "服务器无法完成此操作，请稍后再试。");
}

/** Call one of a game's `tools`. @param {string} game @param {string} tool @param {BodyInit} body */
export function callTool(game, tool, body) {
  return fetchJson(`games/${game}/${tool}`, { method: "POST", body });
}

export function offline() {
  return new Refusal("offline", t("The server cannot be reached.", "无法连接服务器。"));
}
