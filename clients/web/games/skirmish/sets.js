/** A designer's own set, as this browser keeps it and as a table is given it. */

import { Refusal, recall, remember, t } from "../../kit.js";

/** @import {Json} from "../../kit.js" */

const KEY = "editor.set";
/** One message may be 64 KiB, and the table's other settings need a little of that. */
const MOST_BYTES = 60 * 1024;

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
