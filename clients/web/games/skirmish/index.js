/** Skirmish. */

import { h, icon, t } from "../../kit.js";
import { onEscape } from "../../table/card-table.js";
import { LiveTable } from "../../table/live.js";
import { Animations } from "./animations.js";
import { serverCatalog, tableCatalog } from "./catalog.js";
import { Choice } from "./choice.js";
import { deckPicker } from "./decks.js";
import { mark } from "./icons.js";
import { middle } from "./middle.js";
import { Pieces } from "./pieces.js";
import { side } from "./side.js";
import { goingOn, heading, instruction } from "./status.js";
import { tips } from "./tips.js";
import { openTrace } from "./trace.js";
import { Tray } from "./tray.js";

/** @import {Board, Child, GameEvent, Json, Table} from "../../kit.js" */

export { fields } from "./fields.js";
export const styles = new URL("index.css", import.meta.url);

/** From this many cards in a row, a phone draws them tall and narrow. */
const PACKED = 5;

/** @param {Table} table @returns {Board} */
export function mount(table) {
  const catalog = tableCatalog(table);
  const onServer = serverCatalog();
  const choosing = new Choice(table);
  const pieces = new Pieces(table, catalog, choosing);
  const animations = new Animations(table, catalog);
  const tray = new Tray(pieces);
  const near = table.seat ?? 0;
  onEscape(() => choosing.cancel(), table.signal);

  /** @param {"hand" | "viewing"} zone @returns {Json[]} */
  const own = (zone) => (table.secrets?.[near] ?? table.private)[zone] ?? [];

  /** @returns {Json[]} */
  function onTable() {
    const { sides = {}, terrain = [] } = table.public;
    return [Object.values(sides).flatMap(({ field }) => field), terrain, own("hand")].flat();
  }

  /** @param {number} seat */
  function place(seat) {
    const count = table.public.sides[seat].field.length;
    const style = { "--count": count };
    return h(".sk-place", { style, class: { packed: count >= PACKED } }, side(pieces, seat));
  }

  function hand() {
    const cards = own("hand");
    const props = {
      role: "group",
      "aria-label": t("Hand", "手牌"),
      "data-zone": `p${near}.hand`,
      style: { "--count": cards.length },
      class: { packed: cards.length >= PACKED },
    };
    const known = table.seat !== null || table.secrets;
    return (
      known &&
      !table.public.sides[near].out &&
      h(
        ".sk-hand.one-row",
        props,
        cards.map((card) => pieces.draw(card)),
      )
    );
  }

  /** Bring the choice up to date, and list the cards on show. Any hook may be the first called. */
  function survey() {
    choosing.refresh();
    const shown = onTable();
    const laidOut = tray.cards(own("viewing"), shown);
    const cards = [...shown, ...laidOut];
    choosing.shown = new Set(cards.map(({ id }) => id));
    return { cards, laidOut };
  }

  function controls() {
    survey();
    return table.prompt?.kind === "deck" ? null : choosing.controls();
  }

  function draw() {
    if (!table.public.turn) return deckPicker(table, onServer);
    const { cards, laidOut } = survey();
    const { seats } = table;
    const far = seats.slice(1).map((step) => (near + step) % seats.length);
    return h(
      ".sk-game.card-table.stack",
      {
        "data-seats": seats.length,
        "data-asking": table.prompt?.kind,
        class: { aiming: table.draft.picks.length },
      },
      h(
        ".sk-mat.felt",
        h(".sk-far", far.map(place)),
        middle(pieces, cards),
        h(".sk-near", place(near)),
        tray.draw(laidOut, `p${near}.viewing`),
      ),
      hand(),
      animations.draw(),
      pieces.lens(cards),
    );
  }

  /** A trial is conceded, so that a designer does not leave tables running. */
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
    heading: () => heading(table),
    status: () => (table.prompt ? instruction(pieces, survey().cards) : goingOn(table)),
    controls,
    tips: () => tips(table),
    tools: () =>
      extras((face, label, onclick) =>
        h("button.small.sk-tool", { onclick, "aria-label": label }, face, h("span", label)),
      ),
    menu: () => extras((face, label, onclick) => h("button", { onclick }, face, label)),
    logLine,
    happened: (events) => animations.happened(events),
  };
}
