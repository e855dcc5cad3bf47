/** Skirmish. */

import { h, icon, listed, t } from "../kit.js";
import { LiveTable } from "../table/live.js";
import { houseCatalog, tableCatalog } from "./skirmish/catalog.js";
import { Choosing } from "./skirmish/choosing.js";
import { deckShelf } from "./skirmish/decks.js";
import { Flourish } from "./skirmish/flourish.js";
import { mark } from "./skirmish/marks.js";
import { middle } from "./skirmish/middle.js";
import { Pieces } from "./skirmish/pieces.js";
import { side } from "./skirmish/side.js";
import { openTrace } from "./skirmish/trace.js";

/** @import {Board, Child, GameEvent, Json, Table} from "../kit.js" */

export { fields } from "./skirmish/fields.js";
export const styles = new URL("skirmish/table.css", import.meta.url);
export const defaultOptions = () => ({ trace: true });

/** @param {Table} table @returns {Board} */
export function mount(table) {
  const catalog = tableCatalog(table);
  const house = houseCatalog();
  const choosing = new Choosing(table);
  const pieces = new Pieces(table, catalog, choosing);
  const flourish = new Flourish(table, catalog);
  const onKey = (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && choosing.cancel();
  const near = table.seat ?? 0;

  /** @param {"hand" | "viewing"} zone @returns {Json[]} */
  const own = (zone) => (table.secrets?.[near] ?? table.private)[zone] ?? [];

  /** @returns {Json[]} */
  function onTable() {
    const { sides = {}, terrain = [] } = table.public;
    return [Object.values(sides).flatMap(({ field }) => field), terrain, own("hand")].flat();
  }

  /** The cards being looked at, and any others on offer, such as a graveyard's. @param {Json[]} shown */
  function inTray(shown) {
    const cards = new Map(own("viewing").map((card) => [card.id, card]));
    for (const { card: id } of table.draft.picks.flatMap(({ from }) => from)) {
      if (!id || cards.has(id) || shown.some((card) => card.id === id)) continue;
      const isIt = (/** @type {Json} */ card) => card.id === id;
      const arrival = table.events.findLast((e) => e.type === "cards_moved" && e.cards?.some(isIt));
      if (arrival) cards.set(id, arrival.cards.find(isIt));
    }
    return [...cards.values()];
  }

  function draw() {
    choosing.refresh();
    const shown = onTable();
    const tray = inTray(shown);
    const cards = [...shown, ...tray];
    choosing.shown = new Set(cards.map(({ id }) => id));
    if (!table.public.turn) return deckShelf(table, house);
    const { seats } = table;
    const far = seats.slice(1).map((step) => (near + step) % seats.length);
    const hand = own("hand");
    return h(
      ".sk-game",
      {
        "data-seats": seats.length,
        "data-asking": table.prompt?.kind,
        class: { aiming: table.draft.picks.length },
        onkeydown: onKey,
      },
      h(
        ".sk-mat.felt",
        h(
          ".sk-far",
          far.map((seat) => h(".sk-place", side(pieces, seat))),
        ),
        middle(pieces, cards),
        h(".sk-near", h(".sk-place", side(pieces, near))),
        tray.length > 0 &&
          h(
            ".sk-tray",
            { "data-zone": `p${near}.viewing` },
            tray.map((card) => pieces.draw(card)),
          ),
      ),
      (table.seat !== null || table.secrets) &&
        h(
          ".sk-hand",
          {
            role: "group",
            "aria-label": t("Hand", "手牌"),
            "data-zone": `p${near}.hand`,
            style: { "--count": hand.length },
          },
          hand.map((card) => pieces.draw(card)),
        ),
      flourish.draw(),
      pieces.lens(cards),
    );
  }

  /** @param {string | null} id */
  const nameOf = (id) => catalog.kind(onTable().find((card) => card.id === id)?.kind ?? "").name;

  function instruction() {
    const { prompt, draft } = table;
    const { source, wanted } = choosing;
    const name = nameOf(source);
    if (prompt?.kind === "attack") {
      if (wanted?.name === "defender") return t("Tap the player to attack.", "点选要进攻的玩家。");
      return t("Tap the creatures that attack.", "点选要进攻的生物。");
    }
    if (prompt?.kind === "block" && source) {
      const others = prompt.options.length > 2;
      return [
        t(`Tap a creature to block ${name}`, `点选生物来阻挡${name}`),
        others ? t(", or another attacker.", "，或改选其他进攻者。") : t(".", "。"),
      ];
    }
    if (prompt?.kind !== "main") return undefined;
    if (wanted) return wanted.label ?? t("Tap a target.", "点选目标。");
    if (draft.option?.cards) return t(`Use ${name}?`, `使用${name}？`);
    if (source) return t("Which way?", "如何使用？");
    return prompt.options.length > 1
      ? t("Tap a lit card to play it.", "点选亮起的牌来使用。")
      : t("Nothing more to play.", "没有可用的牌了。");
  }

  function status() {
    if (table.prompt) return instruction();
    const { turn, active, battle, waiting = [], sides } = table.public;
    const names = listed(waiting.map((/** @type {number} */ seat) => table.name(seat)));
    if (!turn) return t("Decks are being picked.", "正在选择套牌。");
    const out = table.seat !== null && sides[table.seat].out && t("You are out. ", "你已出局。");
    if (battle?.step === "block") return [out, t(`${names} is blocking.`, `${names} 正在阻挡。`)];
    if (names && !waiting.includes(active)) {
      return [out, t(`${names} is choosing.`, `${names} 正在选择。`)];
    }
    return [out, t(`${table.name(active)}'s turn.`, `${table.name(active)} 的回合。`)];
  }

  /** A trial is given up, so that a designer leaves no trail of running tables. */
  async function backToEditor() {
    if (table instanceof LiveTable && !table.ended) await table.concede();
    location.hash = "#/editor";
  }

  /** @param {(face: Child, label: string, action: () => unknown) => Child} button */
  const extras = (button) => [
    table.public.trial?.seat === table.seat &&
      !table.replay &&
      button(icon("brush"), t("Back to the editor", "返回编辑器"), backToEditor),
    table.events.some(({ type }) => type === "traced") &&
      button(mark("trace"), t("Trace", "结算过程"), () => openTrace(table)),
  ];

  /** @param {GameEvent} event */
  function logLine({ type, label, turn, reason }) {
    if (type === "turn_began") return h("b.sk-turn", `${turn} · `, label);
    return type === "traced" || reason === "resolved" ? null : undefined;
  }

  return {
    draw,
    status,
    controls: () => (table.prompt?.kind === "deck" ? null : choosing.controls()),
    tools: () =>
      extras((face, label, onclick) =>
        h("button.small.sk-tool", { onclick, "aria-label": label }, face, h("span", label)),
      ),
    menu: () => extras((face, label, onclick) => h("button", { onclick }, face, label)),
    logLine,
    happened: (events) => flourish.happened(events),
  };
}
