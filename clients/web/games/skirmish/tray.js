/** Cards laid out over the table: those being looked at, and any on offer from a graveyard. */

import { h, icon, t } from "../../kit.js";

/**
 * @import {Json} from "../../kit.js"
 * @import {Pieces} from "./pieces.js"
 */

export class Tray {
  /** The prompt and option at which the player last folded or unfolded it. @type {unknown} */
  #flipped;

  /** @param {Pieces} pieces */
  constructor(pieces) {
    this.pieces = pieces;
  }

  /** @param {Json[]} viewing @param {Json[]} shown What the table shows already. @returns {Json[]} */
  cards(viewing, shown) {
    const { draft, events } = this.pieces.table;
    const cards = new Map(viewing.map((card) => [card.id, card]));
    for (const { card: id } of draft.picks.flatMap(({ from }) => from)) {
      const isIt = (/** @type {Json} */ card) => card.id === id;
      if (!id || cards.has(id) || shown.some(isIt)) continue;
      // A view gives only a graveyard's kinds, so the card is found where it arrived.
      const arrival = events.findLast((e) => e.type === "cards_moved" && e.cards?.some(isIt));
      if (arrival) cards.set(id, arrival.cards.find(isIt));
    }
    return [...cards.values()];
  }

  /** @param {Json[]} cards @param {string} zone */
  draw(cards, zone) {
    if (!cards.length) return null;
    const { pieces } = this;
    const { table, choosing } = pieces;
    const occasion = table.draft.option ?? table.draft;
    const inTheWay = table.draft.picks.length > 0 && !cards.some(({ id }) => choosing.offer(id));
    const flipped = this.#flipped === occasion;
    const folded = inTheWay !== flipped;
    const onclick = () => (this.#flipped = flipped ? null : occasion);
    const label = folded ? t("Show the cards", "展开") : t("See the table", "查看战场");
    return h(
      ".sk-tray",
      { class: { folded }, "data-zone": zone },
      !folded &&
        h(
          ".sk-laid.row.centre",
          cards.map((card) => pieces.draw(card)),
        ),
      h("button.small", { onclick }, icon("eye"), label),
    );
  }
}
