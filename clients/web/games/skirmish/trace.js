/** The trace, a turn at a time: why each card did or did not fire. */

import { h, iconButton, openDialog, t, toggle } from "../../kit.js";

/** @import {GameEvent, Table} from "../../kit.js" */

/** The entries that every turn has, whatever the cards. */
const ROUTINE = ["timing", "placeholder", "register", "ask"];
const DEEPEST = 8;

/** @param {Table} table */
export function openTrace(table) {
  /** Null follows the game. @type {number | null} */
  let chosen = null;
  let everything = false;
  let misses = Boolean(table.public.trial);

  openDialog(t("Trace", "结算过程"), () => {
    const latest = table.public.turn;
    const turn = chosen ?? latest;
    const entries = traceOf(table.events, turn).filter(({ what }) =>
      what === "missed" ? misses : everything || !ROUTINE.includes(what),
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
      ),
      h(
        ".row.sk-filters",
        toggle(t("What did not fire", "未触发的效果"), misses, (on) => (misses = on)),
        toggle(t("Every timing", "所有时机"), everything, (on) => (everything = on)),
      ),
      h("ul.sk-trace", { key: turn, tabindex: 0, created }, lines(entries)),
    ];
  });
}

/** A line that repeats is given once, with its count. @param {GameEvent[]} entries */
function lines(entries) {
  const top = entries.reduce((least, { depth }) => Math.min(least, depth), Infinity);
  /** @type {{entry: GameEvent, times: number}[]} */
  const runs = [];
  for (const entry of entries) {
    const last = runs.at(-1);
    if (last && last.entry.label === entry.label) last.times += 1;
    else runs.push({ entry, times: 1 });
  }
  return runs.map(({ entry: { what, depth, label }, times }) => {
    const style = { "--depth": Math.min(DEEPEST, depth - top) };
    return h("li", { "data-what": what, style }, label, times > 1 && ` ×${times}`);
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
