/** A deck's cards: how many of each, out of the set's own and the server's. */

import { closeUp } from "../games/skirmish/card.js";
import { picture } from "../games/skirmish/picture.js";
import { h, iconButton, openDialog, plural, t, toggle, typing } from "../kit.js";
import { isRecord } from "./schema.js";

/**
 * @import {Child, Json} from "../kit.js"
 * @import {Kind} from "../games/skirmish/catalog.js"
 * @import {Slot} from "./controls.js"
 * @import {Editor} from "./context.js"
 */

const DEAREST_BAR = 7;

/** @param {Json} deck @returns {Record<string, number>} */
const copiesIn = (deck) => (isRecord(deck.cards) ? deck.cards : {});

/** Cheapest first. @param {Editor} editor @param {string[]} ids */
export function searched({ catalog, search }, ids) {
  const words = search.text.trim().toLowerCase();
  return ids
    .map((id) => catalog.kind(id))
    .filter(({ name, line, text }) => `${name} ${line} ${text}`.toLowerCase().includes(words))
    .sort((a, b) => (a.cost ?? 0) - (b.cost ?? 0) || a.name.localeCompare(b.name));
}

/** @param {Editor} editor */
export function searchBox({ search }) {
  const label = t("Search names and texts", "搜索名称或描述");
  const oninput = typing((text) => (search.text = text));
  return h("input", {
    type: "search",
    value: search.text,
    placeholder: label,
    "aria-label": label,
    oninput,
  });
}

/** @param {Editor} editor @param {Slot} slot @param {Child} faults */
export function deckList(editor, { value: deck, set }, faults) {
  const { catalog, cardSchema, session } = editor;
  const copies = copiesIn(deck);
  const { cards } = cardSchema.entry("decks").properties;
  const most = (cards.anyOf?.[0] ?? cards).additionalProperties.maximum;

  /** @param {Kind} kind */
  function row(kind) {
    const count = Object.hasOwn(copies, kind.id) ? copies[kind.id] : 0;
    const step = (/** @type {number} */ by) =>
      set({ ...deck, cards: { ...copies, [kind.id]: count + by || undefined } });
    const read = () => openDialog(kind.name, () => closeUp(catalog, { kind: kind.id }));
    return h(
      "li.ed-copy.one-row",
      { key: kind.id, class: { held: count }, "data-kind": kind.id },
      h(
        "button.plain.grow",
        { type: "button", onclick: read },
        picture(kind),
        h("b.ed-cost.centred", kind.cost ?? "?"),
        h("span.grow", h("bdi.clip", kind.name), h("small.clip.muted", kind.text || kind.line)),
      ),
      iconButton("minus", t(`One fewer: ${kind.name}`, `减少：${kind.name}`), {
        disabled: !count,
        onclick: () => step(-1),
      }),
      h("output", count),
      iconButton("plus", t(`One more: ${kind.name}`, `增加：${kind.name}`), {
        disabled: count >= most,
        onclick: () => step(1),
      }),
    );
  }

  const mine = session.entries("cards").map((card) => card?.id);
  const kinds = searched(editor, [...new Set([...catalog.ids("cards"), ...Object.keys(copies)])]);
  kinds.sort((a, b) => Number(mine.includes(b.id)) - Number(mine.includes(a.id)));
  const { search } = editor;
  const only = toggle(t("Only this deck's", "只看已选"), search.held, (on) => (search.held = on));
  const rows = kinds.filter(({ id }) => !search.held || Object.hasOwn(copies, id)).map(row);
  return h(
    ".ed-chapter.stack",
    faults,
    h(".ed-pair.ed-filter", searchBox(editor), only),
    h("ul", rows),
  );
}

/** How many cards there are, and at which costs. @param {Editor} editor @param {Json} deck */
export function curve({ catalog }, deck) {
  const bars = Array(DEAREST_BAR + 1).fill(0);
  for (const [id, count] of Object.entries(copiesIn(deck))) {
    bars[Math.min(DEAREST_BAR, catalog.kind(id).cost ?? 0)] += Number(count) || 0;
  }
  const total = bars.reduce((sum, count) => sum + count);
  const bar = (/** @type {number} */ count, /** @type {number} */ cost) =>
    h(
      "li.stack",
      h("small", count || ""),
      h("i", { style: { "--share": count / Math.max(1, ...bars) } }),
      h("b.ed-cost.centred", cost, cost === DEAREST_BAR && "+"),
    );
  return h(
    ".ed-curve",
    h("h2", t(plural(total, "card"), `共 ${total} 张`)),
    h("ul", { "aria-label": t("Cards by cost", "各费用的张数") }, bars.map(bar)),
  );
}
