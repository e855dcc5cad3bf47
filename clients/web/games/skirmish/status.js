/** The action bar's sentence. */

import { listed, plural, t } from "../../kit.js";
import { LiveTable } from "../../table/live.js";

/**
 * @import {Json, Table} from "../../kit.js"
 * @import {Pieces} from "./pieces.js"
 */

/** A question in another's turn is not headed "Your turn". @param {Table} table */
export function heading({ prompt, seat, public: { active } }) {
  if (prompt?.kind === "block") return t("You are attacked", "你受到进攻");
  return prompt?.optional || active === seat ? undefined : t("Your choice", "请选择");
}

/** What to do next, where the prompt's label does not say. @param {Pieces} pieces @param {Json[]} cards */
export function instruction({ table, catalog, choosing }, cards) {
  const { prompt, draft } = table;
  const { source, wanted } = choosing;
  const kind = cards.find(({ id }) => id === source)?.kind ?? draft.option?.skill;
  const { name } = catalog.anything(kind ?? "");
  /** @param {number} index The labels of what is picked there. */
  const picked = (index) => {
    const pick = draft.picks[index];
    return pick.from.filter(({ id }) => draft.picked(pick).includes(id)).map(({ label }) => label);
  };

  function attack() {
    if (wanted?.name === "defender") return t("Tap the player to attack.", "点选要进攻的玩家。");
    if (wanted) return t("Tap the creatures that attack.", "点选要进攻的生物。");
    const [count, [foe]] = [picked(0).length, picked(1)];
    return t(`Attack ${foe} with ${plural(count, "creature")}?`, `用 ${count} 个生物进攻 ${foe}？`);
  }

  function block() {
    if (!wanted) return t(`Block with ${picked(0)}?`, `用${picked(0)}阻挡？`);
    return (prompt?.options.length ?? 0) > 2
      ? t("Tap an attacker, then its blocker.", "点选进攻者，再点选阻挡者。")
      : t(`Tap a creature to block ${name}.`, `点选生物来阻挡${name}。`);
  }

  function main() {
    if (wanted) {
      const [place, count] = [draft.picks.indexOf(wanted) + 1, draft.picks.length];
      if (wanted.label) return wanted.label;
      if (wanted.min > 1) return t(`Pick ${wanted.min} targets.`, `请选择 ${wanted.min} 个目标。`);
      if (count > 1) return t(`Pick target ${place} of ${count}.`, `请选择第 ${place} 个目标。`);
      return t("Pick a target.", "请选择目标。");
    }
    if (draft.picks.some((pick) => !draft.picked(pick).length)) {
      return t("Pick a target, or go without.", "请选择目标，也可以不选。");
    }
    if (source && !draft.option) return t("Which way?", "如何使用？");
    if (draft.option?.skill && !draft.option.as) {
      return t(`Use the ability of ${name}?`, `起动${name}的能力？`);
    }
    if (draft.option?.as) return t(`Play ${draft.option.label}?`, `打出${draft.option.label}？`);
    if (cards.some(({ id }) => choosing.offer(id))) {
      return t("Tap a lit card to use it.", "点选亮起的牌来使用。");
    }
    return (prompt?.options.length ?? 0) > 1
      ? t("Tap an ability to read it.", "点选一项能力来查看。")
      : t("Nothing more to play.", "没有可用的牌了。");
  }

  // Under a bare "Block?", the one red button would seem to say yes.
  if (table instanceof LiveTable && table.hint?.option === "pass" && draft.option?.id === "pass") {
    return t(`Hint: ${draft.option.label}.`, `提示：${draft.option.label}。`);
  }
  if (prompt?.kind === "main") return main();
  if (prompt?.kind === "attack" && draft.picks.length) return attack();
  if (prompt?.kind === "block" && draft.picks.length) return block();
  if (prompt?.kind === "respond" && prompt.options.length > 1 && !source) {
    return [prompt.label, t(" Tap a lit card.", "请点选亮起的牌。")];
  }
  if (wanted && prompt?.kind !== "choose")
    return [prompt?.label, t(" Pick a target.", "请选择目标。")];
  if (prompt?.kind !== "choose" || !draft.picks.length) return undefined;
  const [{ min, max }] = draft.picks;
  const range = min === max ? min : `${min}–${max}`;
  return [prompt.label, t(` (pick ${range})`, `（选 ${range} 项）`)];
}

/** For someone who is not being asked. @param {Table} table */
export function goingOn(table) {
  const { turn, active, battle, waiting = [], sides } = table.public;
  if (!turn) return t("Decks are being picked.", "正在选择套牌。");
  const names = listed(waiting.map((/** @type {number} */ seat) => table.name(seat)));
  const out = table.seat !== null && sides[table.seat].out && t("You are out. ", "你已出局。");
  if (battle?.step === "block") return [out, t(`${names} is blocking.`, `${names} 正在阻挡。`)];
  if (names && !waiting.includes(active)) {
    return [out, t(`${names} is choosing.`, `${names} 正在选择。`)];
  }
  return [out, t(`${table.name(active)}'s turn.`, `${table.name(active)} 的回合。`)];
}
