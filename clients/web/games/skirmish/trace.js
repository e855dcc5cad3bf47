/** The trace, a turn at a time: why each card did or did not fire. */

import { h, iconButton, openDialog, t, toggle } from "../../kit.js";

/** @import {GameEvent, Table} from "../../kit.js" */

/** The entries that every turn has, whatever the cards. */
const ROUTINE = ["timing", "placeholder", "register", "ask"];

/** @param {Table} table */
export function openTrace(table) {
  /** Null follows the game. @type {number | null} */
  let chosen = null;
  let everything = false;

  openDialog(t("Trace", "结算过程"), () => {
    const latest = table.public.turn;
    const turn = chosen ?? latest;
    const entries = traceOf(table.events, turn).filter(
      ({ what }) => everything || !ROUTINE.includes(what),
    );
    const top = entries.reduce((least, { depth }) => Math.min(least, depth), Infinity);
    const lines = entries.map(({ what, depth, label }) =>
      h("li", { "data-what": what, style: { "--depth": Math.min(8, depth - top) } }, label),
    );
    const back = { disabled: turn <= 1, onclick: () => (chosen = turn - 1) };
    const next = { disabled: turn >= latest, onclick: () => (chosen = turn + 1) };
    const created = (/** @type {Element} */ list) =>
      requestAnimationFrame(() => (list.scrollTop = list.scrollHeight));
    return [
      h(
        ".row",
        iconButton("back", t("Previous turn", "上一回合"), back),
        h("b", t(`Turn ${turn}`, `第 ${turn} 回合`)),
        iconButton("next", t("Next turn", "下一回合"), next),
        h(".grow"),
        toggle(t("Every timing", "所有时机"), everything, (on) => (everything = on)),
      ),
      h("ul.sk-trace", { key: turn, tabindex: 0, created }, lines),
    ];
  });
}

/** @param {GameEvent[]} events @param {number} turn */
function traceOf(events, turn) {
  let now = 0;
  return events.filter((event) => {
    if (event.type === "turn_began") now = event.turn;
    return event.type === "traced" && now === turn;
  });
}
