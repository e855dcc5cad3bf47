/** Cards and grids, which are buttons whenever the open prompt offers them. */

import { h } from "../core/dom.js";
import { read } from "../core/text.js";
import { suit, suitName } from "../ui/suits.js";

/**
 * @import {Json} from "../core/protocol.js"
 * @import {Table} from "./table.js"
 * @typedef {{card: string} | {cell: string}} Thing
 * @typedef {{table: Table, held?: string[]}} Scene A card that is `held` is tapped in the hand, and not here.
 */

/**
 * The option that a tap on this takes. If several name it, they stay in the form.
 * @param {Table} table @param {Thing} thing
 */
export function tiedOption({ prompt }, thing) {
  const tied = prompt?.options.filter(({ cards, cell }) =>
    "card" in thing ? cards?.length === 1 && cards[0] === thing.card : cell === thing.cell,
  );
  return tied?.length === 1 ? tied[0] : undefined;
}

/** The props that make it a button, or null. @param {Table} table @param {Thing} thing */
function tapping(table, thing) {
  const { draft } = table;
  const offer = draft.offer(thing);
  if (offer) {
    const { picked, toggle, hopeless } = offer;
    return { type: "button", "aria-pressed": picked, onclick: toggle, "data-hopeless": hopeless };
  }
  const option = tiedOption(table, thing);
  if (!option) return null;
  if (!option.inputs.length) return { type: "button", onclick: () => table.answer(option.id) };
  const chosen = option === draft.option;
  const onclick = () => draft.choose(chosen ? null : option.id);
  return { type: "button", "aria-pressed": chosen, onclick };
}

/** @param {Scene} scene @param {Json[]} cards */
export function hand(scene, cards) {
  return h(
    ".hand",
    cards.map((card) => playingCard(scene, card)),
  );
}

/** @param {Scene} scene @param {Json} card */
function playingCard({ table, held }, card) {
  const tap = held?.includes(`card ${card.id}`) ? null : tapping(table, { card: card.id });
  const suited = /^[CDHS]$/.test(card.suit);
  const props = {
    key: card.id,
    "data-card": card.id,
    "aria-label": suited ? `${card.rank} ${suitName(card.suit)}` : read(card.label),
    class: { red: card.red ?? /^[DH]$/.test(card.suit), worded: !suited && !card.rank },
    ...(tap ?? { role: "img" }),
  };
  const face = suited
    ? [h("b", card.rank), suit(card.suit)]
    : h("bdi", { class: { upright: card.rank } }, read(card.label));
  return h(tap ? "button.playing-card" : ".playing-card", props, face);
}

/** Every cell's name, row by row. @param {Json} grid */
export function cellsOf({ columns, rows }) {
  const name = (/** @type {number} */ at) =>
    String.fromCharCode(97 + (at % columns)) + (Math.floor(at / columns) + 1);
  return [...Array(columns * rows).keys()].map(name);
}

/** @param {Table} table @param {Json} grid */
export function gridBoard(table, grid) {
  const cell = (/** @type {string} */ name) => {
    const [piece, tap] = [grid.pieces?.[name], tapping(table, { cell: name })];
    const [column, row] = [name[0], name.slice(1)];
    const label = piece ? read(piece.label) : "";
    const props = {
      key: name,
      "data-cell": name,
      // The log names cells, so those on the top and left edges show their column and row.
      "data-edge": (row === "1" ? column : "") + (column === "a" ? row : "") || undefined,
      "aria-label": `${name} ${label}`.trim(),
      ...(tap ?? { role: "img" }),
    };
    const look = {
      key: `${label} ${piece?.seat}`,
      "data-colour": piece?.seat === undefined ? undefined : piece.seat % 6,
      style: { "--letters": [...label].length },
    };
    return h(tap ? "button.cell" : ".cell", props, piece && h("bdi.token.centred", look, label));
  };
  const style = { "--columns": grid.columns, "--rows": grid.rows };
  return h(".grid-board", { style }, cellsOf(grid).map(cell));
}
