/** A card's face. It fills the width that it is given, and drops its text when that is small. */

import { h, listed, t } from "../../kit.js";
import { mark } from "./icons.js";
import { picture } from "./picture.js";

/**
 * @import {Json} from "../../kit.js"
 * @import {Catalog, Kind} from "./catalog.js"
 */

/**
 * @param {Kind} kind What is printed on it.
 * @param {Json} [now] The card as a view gives it, where it may differ from the print.
 */
export function cardFace(kind, now = {}) {
  const { cost = 0, power = 0, toughness = 0, text = "" } = kind;
  /** @param {string} name @param {number} printed @param {number} [value] */
  const number = (name, printed, value = printed) =>
    h(`b.sk-${name}`, { class: { raised: value > printed, lowered: value < printed } }, value);
  // A Chinese character takes the room of about two letters, and a new paragraph that of a line.
  const length = text.length + (text.match(/[^ -~]/g)?.length ?? 0) + 16 * text.split("\n").length;
  const keywords = /** @type {string[]} */ (now.keywords ?? kind.keywords ?? []);
  return h(
    "span.sk-card",
    { "data-type": kind.type },
    h(
      "span.sk-print",
      picture(kind),
      h("bdi.sk-name", { class: { long: kind.name.length > 15 } }, kind.name),
      h("span.sk-type.clip", kind.line),
      h("span.sk-text", { style: { "--squeeze": Math.min(1, Math.sqrt(72 / length)) } }, text),
    ),
    number("cost", cost, now.cost),
    h("span.sk-keywords", keywords.map(mark)),
    kind.type === "creature" && [
      number("power", power, now.power),
      number("toughness", toughness, Math.max(0, (now.toughness ?? toughness) - (now.damage ?? 0))),
    ],
  );
}

/** What the face of a card in play leaves unsaid. @param {Catalog} catalog @param {Kind} kind @param {Json} now */
function remarks(catalog, kind, now) {
  const keywords = /** @type {string[]} */ (now.keywords ?? kind.keywords ?? []);
  const counters = Object.entries(now.counters ?? {});
  return [
    ...keywords.map((id) => ({ id, ...catalog.ability(id) })),
    ...counters.map(([id, count]) => {
      const { name, text } = catalog.ability(id);
      return { id, name: `${name} ×${count}`, text };
    }),
    now.damage && {
      id: "toughness",
      name: t(`${now.damage} damage`, `已受 ${now.damage} 点伤害`),
      text: t(`Its toughness is ${now.toughness}.`, `体质为 ${now.toughness}。`),
    },
    now.ready === false && { id: "resting", name: t("Not ready", "未就绪") },
    now.fresh && { id: "fresh", name: t("Cannot attack yet", "尚不能进攻") },
    now.token && { id: "token", name: t("Token", "衍生物") },
  ].filter(Boolean);
}

/** A card at reading size, with its keywords explained. @param {Catalog} catalog @param {Json} card */
export function closeUp(catalog, card) {
  const kind = catalog.kind(card.kind);
  return h(
    ".sk-close-up",
    cardFace(kind, card),
    h(
      "ul",
      remarks(catalog, kind, card).map(({ id, name, text }) =>
        h("li", h("b.one-row", mark(id), name), text),
      ),
    ),
  );
}

/** A card in words, for those who do not see it. @param {Catalog} catalog @param {Json} card */
export function spoken(catalog, card) {
  const kind = catalog.kind(card.kind);
  const { cost = 0, power, toughness } = { ...kind, ...card };
  return listed([
    kind.name,
    t(`cost ${cost}`, `费用 ${cost}`),
    kind.type === "creature" ? `${power}/${toughness}` : kind.line,
    ...remarks(catalog, kind, card).map(({ name }) => name),
  ]);
}
