/** Where one entry of a set names another by its id. */

import { isRecord } from "./schema.js";

/** @import {Json} from "../kit.js" */

/** The fields that hold an id, also at the end of a trait such as `card.kind`. */
const HOLDS_ID = /(^|\.)(create|use|as|request|counters?|keywords?|subtypes?|kind|word)$/;

/**
 * An entry, naming `to` wherever it named `from`.
 * @param {any} data @param {string} from @param {string} to @returns {any}
 */
export function renamed(data, from, to, key = "") {
  const swap = (/** @type {unknown} */ id) => (id === from ? to : id);
  if (Array.isArray(data)) return data.map((item) => renamed(item, from, to, key));
  if (!isRecord(data)) return HOLDS_ID.test(key) ? swap(data) : data;
  // A deck has ids as its keys, and `as` is an id only in a conversion.
  const fields = Object.entries(data).map(([name, value]) => [
    key === "cards" ? swap(name) : name,
    name === "as" && !("convert" in data) ? value : renamed(value, from, to, name),
  ]);
  return Object.fromEntries(fields);
}

/** @param {Json} entry @param {string} id */
export function refersTo(entry, id) {
  return JSON.stringify(renamed(entry, id, `${id} `)) !== JSON.stringify(entry);
}
