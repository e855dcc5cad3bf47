/** A card's face and back, and the brush drawings on them. */

import { h, language } from "../../kit.js";
import { shippedId } from "./names.js";

/**
 * @import {Props} from "../../core/dom.js"
 * @import {Child} from "../../kit.js"
 * @import {Entry, Names} from "./names.js"
 */

const HORSE =
  "M7 22c0-5 3-7 4-11l-4 3-3-1-1-2 6-6V2l3 2c6 1 9 8 8 18zM9.5 7.5v.1M14 7c2 3 3 6 3 10";

const CHAIN =
  "M10 8l4-4a4.2 4.2 0 016 6l-4 4M14 16l-4 4a4.2 4.2 0 01-6-6l4-4M8.5 15.5l7-7M3 6l2 1M6 3l1 2M21 18l-2-1M18 21l-1-2";

const JAR = "M8 3h8M9 3v3C2 9 4 17 8 21h8c4-4 6-12-1-15V3M9 6h6M12 10l3.5 4-3.5 4-3.5-4z";

/** Strokes on a 24-unit square, by kind of card or mark, or else by its subtype. @type {Record<string, string>} */
const DRAWINGS = {
  dismantle:
    "M2 16q3-7 8-8l-1 4 2 2M22 16q-3-7-8-8l1 3-1 3M4 12V7M20 12V7M2 21q2.5-2 5 0t5 0 5 0 5 0",
  snatch:
    "M8 9l4 12 4-12q-4-3-8 0zM8 9C2 12 0 4 5 3q4 0 5 4M16 9c6 3 8-5 3-6q-4 0-5 4M10.5 12v.1M13.5 12v.1",
  duel: "M3 3l15 15M21 3L6 18M15 20l5-5M9 20l-5-5M18 18l3 3M6 18l-3 3",
  borrowed_sword:
    "M21 3Q19 12 10 16l-2-2zM6 12l6 6M9 15l-6 6M3 8q2-5 8-4M9 2l2 2-2 2M21 16q-1 4-6 5",
  something_from_nothing: "M12 3l2 7 7 2-7 2-2 7-2-7-7-2 7-2zM19 3v4M17 5h4M5 17v4M3 19h4",
  nullification: "M12 2a10 10 0 100 20 10 10 0 000-20zM12 6a6 6 0 100 12 6 6 0 000-12zM5 19L19 5",
  barbarian_invasion:
    "M8 6C0 1 0 15 7 14M16 6c8-5 8 9 1 8M10 14c0 9 6 9 6 6M14 14q0 4 2 6M7 14C5 0 19 0 17 14M8 15l-3 4M10 9v.1M14 9v.1",
  arrow_barrage: "M3 13L13 3M9 3h4v4M4 20L20 4M16 4h4v4M11 21l10-10M17 11h4v4M4 17v3h3",
  peach_garden:
    "M12 8C6 0 18 0 12 8zM15 11c5-9 10 3 0 0zM14 15c10 2 1 11 0 0zM10 15c-1 11-10 2 0 0zM9 11c-10 3-5-9 0 0zM12 12v.1",
  harvest:
    "M12 22V8M12 8q-3-3 0-6 3 3 0 6zM12 13q-5 0-6-5 5 0 6 5 1-5 6-5-1 5-6 5zM12 19q-6 0-7-5 6 0 7 5 1-5 7-5-1 5-7 5z",
  indulgence: "M3 10h18q-1 8-9 8t-9-8zM9 21h6M12 18v3M8 7q-2-2 0-4M12 7q-2-2 0-4M16 7q-2-2 0-4",
  lightning: "M14 2L5 14h6l-2 8 10-13h-6z",
  crossbow: "M12 22V2M9 5l3-3 3 3M2 13q10-11 20 0l-10 4z",
  kylin_bow: "M6 2c14 2 14 18 0 20zM2 12h20M19 9l3 3-3 3",
  stone_axe: "M4 22L17 3M13 8q5 2 4 9 6-3 5-10-4 1-6-2",
  serpent_spear: "M2 22l11-11M11 9l4 4M13 11q0-4 3-3t2-3l4-3q0 5-3 5t-2 3z",
  green_dragon_blade: "M2 22l10-10M11 11l6-4 4-5q2 10-8 12z",
  halberd: "M2 22L21 3M17 3h4v4M12 12l4 4M15 9l4 4M13 19q6 0 8-8M12 12L9 9",
  double_swords: "M7 2l2 3v11H5V5zM3 16h8M7 16v6M17 22l2-3V8h-4v11zM13 8h8M17 8V2",
  eight_trigrams: "M8 2h8l6 6v8l-6 6H8l-6-6V8zM12 6a6 6 0 100 12 6 6 0 000-12c4 1 3 5 0 6s-4 5 0 6",
  fire_slash: "M3 21l3-3M4 15l5 5M7 17l9-9M11 20c7 3 13-4 9-11l-1 3q1-6-3-10 0 4-5 5-4 2-4 5",
  thunder_slash: "M3 21l3-3M3 15l6 6M6 18l5-5M21 2L9 9l5 2-3 5 11-6-5-2zM5 7l2 2M16 18l2 2",
  analeptic: JAR,
  fire_attack:
    "M12 2c1 5 7 6 7 11a7 6 0 01-14 0q0-3 3-5 0 2 1 3 3-3 3-9zM12 13q-4 5 0 6 4-1 0-6zM4 22h16",
  iron_chain: CHAIN,
  chained: CHAIN,
  emboldened: JAR,
  supply_shortage: "M3 12h18q-1 7-6 8H9q-5-1-6-8zM9 22h6M13 12l-2 3 2 2M5 9l15-6M8 10l13-4",
  guding_blade: "M22 2q0 10-11 15l-3-3q9-4 14-12zM6 12l7 7M9 16l-3 3M6 19a2 2 0 10-.1.1",
  vermilion_fan: "M12 19L2 9q10-11 20 0zM12 19L7 5M12 19V3.5M12 19l5-14M12 19v3M7 14q5-5 10 0",
  vine_armor:
    "M8 3q4 4 8 0l5 3-3 5v10H6V11L3 6zM6 11l10 10M6 16l5 5M9 8l9 9M18 11L8 21M18 16l-5 5M15 8l-9 9",
  silver_lion:
    "M12 2l3 2 4 0 1 4 2 4-2 4-2 4-3 0-3 2-3-2H6l-2-4-2-4 2-4 1-4h4zM8 9l2 1M16 9l-2 1M10.5 13h3L12 15zM9 17q2 0 3-2 1 2 3 2",
  weapon: "M21 3l-1 5L10 17l-3-3 9-10zM5 12l7 7M8 16l-5 5",
  armor: "M12 2l8 3v7q-1 7-8 10-7-3-8-10V5zM12 7v10M8 11h8",
  defensive_horse: HORSE,
  offensive_horse: HORSE,
};

/** @param {Entry} entry */
function drawingOf({ id, subtype }) {
  return [shippedId(id), subtype].find((name) => Object.hasOwn(DRAWINGS, name));
}

/** Whether a mark has an emblem that this reader can tell it by. @param {Entry} mark */
export function hasEmblem(mark) {
  if (drawingOf(mark)) return true;
  // What a card has left behind shows that card's emblem.
  const sign = mark.sign ?? (mark.type && [...mark.hanzi][0]);
  return Boolean(sign) && (language() === "zh" || !/\p{Script=Han}/u.test(sign));
}

/** A drawing, or else its sign, or the first character of its Chinese name. @param {Entry} kind */
export function emblem(kind) {
  const drawn = drawingOf(kind);
  const props = { "aria-hidden": true };
  if (!drawn) return h("span.sgs-emblem.icon", props, kind.sign ?? [...kind.hanzi][0]);
  const path = h("path", { d: DRAWINGS[drawn] });
  return h("svg.sgs-emblem.icon", { ...props, viewBox: "0 0 24 24" }, path);
}

/** A weapon's range, or which way a horse counts. @param {Entry} kind */
export function figure({ range, subtype }) {
  return { defensive_horse: "+1", offensive_horse: "−1" }[String(subtype)] ?? range;
}

/**
 * It is a button if it has an `onclick`.
 * @param {Names} names
 * @param {{card?: string, kind?: string}} what A real card, a kind with no card, or one as the other.
 * @param {Props} [props] @param {Child[]} more
 */
export function cardFace(names, { card, kind }, props = {}, ...more) {
  const printed = card ? names.card(card) : null;
  const own = printed?.kind ?? names.kind(kind ?? "");
  const guise = kind && kind !== own.id && names.kind(kind);
  const label = printed?.label ?? own.name;
  const number = figure(own);
  const longest = Math.max(...own.name.split(" ").map((word) => word.length));
  return h(
    props.onclick ? "button.sgs-card" : ".sgs-card",
    {
      "data-card": card,
      "data-kind": own.id,
      "data-type": own.type,
      "data-nature": own.nature,
      "aria-label": props.onclick && (guise ? `${label} → ${guise.name}` : label),
      title: `${own.name}\n${own.text}`,
      ...props,
    },
    h("span.index", printed?.pip, number && h("span.figure", number)),
    h("span.title", { class: { long: longest > (language() === "zh" ? 4 : 8) } }, own.name),
    emblem(own),
    guise && h("span.guise", "→ ", guise.name),
    more,
  );
}

/** @param {Props} [props] @param {Child[]} more */
export function cardBack(props = {}, ...more) {
  return h(props.onclick ? "button.sgs-card.back" : ".sgs-card.back", props, more);
}
