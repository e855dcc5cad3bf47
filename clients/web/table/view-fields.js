/** A view's fields, as the game's layout describes them. Without one, their names must do. */

import { h } from "../core/dom.js";
import { isObject } from "../core/protocol.js";
import { humanised, isLabel, read, t } from "../core/text.js";
import { cellsOf, gridBoard, hand } from "./pieces.js";

/**
 * @import {Child} from "../core/dom.js"
 * @import {Json, Layout} from "../core/protocol.js"
 * @import {Scene} from "./pieces.js"
 * @typedef {{key: string, value: any, layout: Layout}} Field
 */

/** Fields whose numbers are seats, by the names that games tend to give them. */
const SEAT_FIELD =
  /(^|_)(seats?|speaker|active|alive|living|dead|winners?|voters|candidates|tied)$/;
const OF_SEATS = ["seat", "turn", "out", "badge"];

/** In the order of their declaration. @param {Json} view @param {Layout} layout @returns {Field[]} */
export function fieldsOf(view, layout) {
  const declared = new Map(Object.entries(layout.fields ?? {}));
  return [...new Set([...declared.keys(), ...Object.keys(view)])]
    .filter((key) => Object.hasOwn(view, key))
    .map((key) => ({ key, value: view[key], layout: declared.get(key) ?? layout.each ?? {} }))
    .filter(({ layout }) => layout.draw !== "hidden");
}

/** The ids of the cards and cells in a view. @param {any} value @param {Layout} layout @returns {string[]} */
export function piecesIn(value, layout) {
  if (Array.isArray(value)) return value.flatMap((each) => piecesIn(each, layout.each ?? {}));
  if (!isObject(value)) return [];
  if (layout.draw === "card") return [`card ${value.id}`];
  if (layout.draw === "grid") return cellsOf(value).map((cell) => `cell ${cell}`);
  return fieldsOf(value, layout).flatMap((field) => piecesIn(field.value, field.layout));
}

/** @param {Scene} scene @param {Field[]} fields @param {boolean} [bySeat] Whether the keys are seats. */
export function facts(scene, fields, bySeat = false) {
  const fact = (/** @type {Field} */ field) => {
    const { key, layout } = field;
    const isGrid = layout.draw === "grid";
    const term = bySeat
      ? scene.table.name(Number(key))
      : (layout.title ?? (!isGrid && humanised(key)));
    const wide = isGrid || (layout.each?.draw === "card" && field.value.length > 4);
    return h(
      "div",
      { key, title: layout.help, class: { wide } },
      term && h("dt", h("bdi", term)),
      h("dd", show(scene, field)),
    );
  };
  return fields.length > 0 && h("dl.facts", fields.map(fact));
}

/** @param {Scene} scene @param {Field} field @returns {Child} */
export function show(scene, { key, value, layout }) {
  if (value === "" || (typeof value === "object" && !Object.keys(value ?? {}).length)) return "—";
  const ofSeats = OF_SEATS.includes(layout.draw ?? "");
  if (Array.isArray(value)) {
    if (layout.each?.draw === "card") return hand(scene, value);
    const each = ofSeats ? { draw: "seat" } : (layout.each ?? {});
    const item = (/** @type {unknown} */ it) =>
      h("li", show(scene, { key, value: it, layout: each }));
    return h("ul.values", value.map(item));
  }
  if (isLabel(value)) return h("bdi", read(value));
  if (isObject(value)) {
    if (layout.draw === "card") return hand(scene, [value]);
    if (layout.draw === "grid") return gridBoard(scene.table, value);
    // The protocol has games key their collections by seat.
    const bySeat = Object.keys(value).every((each) =>
      Object.hasOwn(scene.table.info.players, each),
    );
    return facts(scene, fieldsOf(value, layout), bySeat);
  }
  if (typeof value === "boolean") return value ? t("Yes", "是") : t("No", "否");
  const isSeat = typeof value === "number" && (ofSeats || (!layout.title && SEAT_FIELD.test(key)));
  return h("bdi", (isSeat && scene.table.player(value)?.name) || String(value));
}
