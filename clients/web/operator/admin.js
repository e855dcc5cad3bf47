/** The operator's requests. */

import { fetchJson, fetchText } from "../core/http.js";
import { recall } from "../core/storage.js";

/** @import {Json} from "../core/protocol.js" */

/** The token is never stored: it lasts until the page is reloaded. */
export const operator = { token: "", name: recall("operator", "") };

function headers() {
  return { authorization: `Bearer ${operator.token}` };
}

/** @param {string} path */
export function look(path) {
  return fetchJson(`admin/${path}`, { headers: headers() });
}

/** @param {string} path */
export function lookAtText(path) {
  return fetchText(`admin/${path}`, { headers: headers() });
}

/** @param {string} path @param {Json} [details] */
export function act(path, details) {
  const by = new URLSearchParams({ by: operator.name || "operator", prefix: location.pathname });
  const request = { method: "POST", headers: headers(), body: details && JSON.stringify(details) };
  return fetchJson(`admin/${path}${path.includes("?") ? "&" : "?"}${by}`, request);
}
