/** Before the first turn: picking a deck. */

import { art, h, icon, t } from "../../kit.js";
import { cardFace } from "./card.js";
import { Catalog, said } from "./catalog.js";
import { openSpread } from "./pieces.js";

/**
 * @import {Table} from "../../kit.js"
 * @import {Deck} from "./catalog.js"
 */

/** @param {Table} table @param {Catalog} onServer It lacks the sets that came with the table. */
export function deckPicker(table, onServer) {
  const [served, added] = [onServer.read(), table.prompt?.about?.added];
  const cards = { ...served?.cards, ...added?.cards };
  const catalog = new Catalog(() => ({ cards, decks: added?.decks ?? served?.decks }));

  /** @param {Deck} deck */
  function box({ id, name, summary, cards }) {
    const cost = (/** @type {string} */ kind) => catalog.kind(kind).cost ?? 0;
    const copies = Object.entries(cards).sort(([a], [b]) => cost(a) - cost(b));
    const cover = [0.25, 1, 0.6].map((at) => copies[Math.floor(at * (copies.length - 1))]?.[0]);
    const pick = {
      "data-option": id,
      disabled: Boolean(table.pending),
      onclick: () => table.answer(id),
    };
    const look = { onclick: () => openSpread(catalog, name, copies) };
    return h(
      "li.sk-deck.wood.panel",
      { key: id, class: { hinted: table.hint?.option === id } },
      h(
        ".sk-fan",
        { "aria-hidden": true },
        cover.map((kind) => (kind ? cardFace(catalog.kind(kind)) : h("span.sk-card.back"))),
      ),
      h(".sk-blurb", h("h3", h("bdi", name)), h("p.muted", summary)),
      h(
        ".row",
        copies.length > 0 && h("button.small", look, icon("eye"), t("Cards", "看牌")),
        h(
          "button.small.primary",
          pick,
          table.hint?.option === id && icon("hint"),
          t("Pick", "选用"),
        ),
      ),
    );
  }

  const { prompt } = table;
  if (table.held || table.ended) return h(".interlude.sk-deck-picker", art("logo"));
  if (!prompt)
    return h(".interlude.sk-deck-picker", art("logo"), h("p.muted", t("Shuffling…", "正在洗牌…")));
  // A lone deck is picked without asking.
  if (prompt.options.length === 1 && !table.refusal) table.answer(prompt.default);
  const decks = prompt.options.map(({ id, label }) => ({
    ...catalog.deck(id),
    name: label,
    summary: said(prompt.about?.decks?.[id]),
  }));
  return h(".sk-deck-picker", h("ul", decks.map(box)));
}
