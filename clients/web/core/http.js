/** The server's HTTP routes. Paths are relative to the page, so a proxy may add a prefix. */

import { Refusal } from "./protocol.js";
import { language, t } from "./text.js";

/** @param {string} path @param {RequestInit} [request] @returns {Promise<any>} */
export async function fetchJson(path, request) {
  const url = new URL(path, location.href);
  url.searchParams.set("language", language());
  const response = await fetch(url, { cache: "no-store", ...request }).catch(() => {
    throw offline();
  });
  const body = await response.json().catch(() => null);
  if (response.ok) return body;
  const message = body?.message ?? `${response.status} ${response.statusText}`;
  throw new Refusal(`http_${response.status}`, message);
}

/** Call one of a game's `tools`. @param {string} game @param {string} tool @param {BodyInit} body */
export function callTool(game, tool, body) {
  return fetchJson(`games/${game}/${tool}`, { method: "POST", body });
}

export function offline() {
  return new Refusal("offline", t("The server cannot be reached.", "无法连接服务器。"));
}
