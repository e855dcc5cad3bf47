/** Text in the reader's language. Both languages are written where it is used, so none is missed. */

import { recall, remember } from "./storage.js";

/** @typedef {"en" | "zh"} Language */

/** @type {Language} */
let current = recall("language", navigator.language.startsWith("zh") ? "zh" : "en");

export function language() {
  return current;
}

/** @param {Language} chosen */
export function setLanguage(chosen) {
  current = chosen;
  remember("language", chosen);
}

/** @param {string} en @param {string} zh */
export function t(en, zh) {
  return current === "zh" ? zh : en;
}

/** A label in a view has both languages. @param {any} value @returns {boolean} */
export function isLabel(value) {
  return (
    typeof value?.en === "string" && typeof value.zh === "string" && Object.keys(value).length === 2
  );
}

/** @param {{en: string, zh: string} | string} label */
export function read(label) {
  return typeof label === "string" ? label : label[current];
}

/** "1 seat", "2 seats". @param {number} count @param {string} noun */
export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string[]} names */
export function listed(names) {
  return names.join(t(", ", "、"));
}

/** A time such as 4:07 or 1:02:33. @param {number} ms */
export function duration(ms) {
  const all = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(all / 3600), Math.floor(all / 60) % 60];
  const two = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(all % 60)}`;
}

/** A key such as `in_person`, as words. @param {string} key */
export function humanised(key) {
  const words = key.replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}
