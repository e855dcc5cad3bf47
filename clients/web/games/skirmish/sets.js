/** A designer's own set, as this browser keeps it and as a table is given it. */

import { callTool, Refusal, recall, remember, t } from "../../kit.js";
import { said } from "./catalog.js";

/** @import {Json} from "../../kit.js" */

export const SECTIONS = ["cards", "decks", "keywords", "counters", "rules", "subtypes"];

const KEY = "editor.set";
/** One message may be 64 KiB, and the table's other settings need a little of that. */
const MOST_BYTES = 60 * 1024;

/** Have the server read a set, or a bare list of cards as a deck. @param {File} file @returns {Promise<Json>} */
export async function readFile(file) {
  const read = await callTool("skirmish", "import", file);
  const name = file.name.replace(/\.\w+$/, "").slice(0, 60);
  if (read.is_list && idOf(name))
    Object.assign(read.set.decks[0], { id: idOf(name), name: { en: name } });
  const found = SECTIONS.some((section) => read.set[section]?.length);
  if (found) return read;
  const nothing = t("There are no cards or decks in it.", "其中没有卡牌或套牌。");
  throw new Refusal("bad_set", read.faults.length ? placed(read.faults[0]) : nothing);
}

/** A fault in a file, with its line, its card and its field. @param {Json} fault */
export function placed({ line, card, path, message }) {
  const field = card ? path.replace(/^\w+\[\d+\]\.?/, "") : path;
  const inList = /^decks\[\d+\]\.cards/.test(path) && line;
  const where = [line && t(`Line ${line}`, `第 ${line} 行`), ...(inList ? [] : [card, field])];
  return [...where, said(message)].filter(Boolean).join(t(": ", "："));
}

/** @param {string} name */
export function idOf(name) {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.join("_").slice(0, 60);
}

/** @returns {Json | null} */
export function draftedSet() {
  return recall(KEY, null);
}

/** Returns whether it will outlast a reload. @param {Json} set */
export function keepDraft(set) {
  return remember(KEY, set);
}

/** The set, if it is small enough to send with a new table. @param {Json} set */
export function packed(set) {
  if (new Blob([JSON.stringify(set)]).size <= MOST_BYTES) return set;
  throw new Refusal(
    "too_large",
    t(
      "This set is over 60 KiB. Give it to the server instead: teahouse serve --cards FILE.",
      "牌组超过 60 KiB。请改为交给服务器：teahouse serve --cards 文件。",
    ),
  );
}
