/** Any game at all: its seats, and its views laid out as they come. */

import { h } from "../core/dom.js";
import { isObject } from "../core/protocol.js";
import { humanised, t } from "../core/text.js";
import { seatBadge } from "./seat.js";

/**
 * @import {Child} from "../core/dom.js"
 * @import {Json} from "../core/protocol.js"
 * @import {Board} from "./board.js"
 * @import {Table} from "./table.js"
 */

/** Fields whose numbers are seats, by the names that games tend to give them. */
const ACTIVE_FIELD = /^(speaker|active|turn_of|current)$/;
const SEAT_FIELD =
  /(^|_)(seats?|speaker|active|alive|living|dead|winners?|voters|candidates|tied)$/;

/** @param {Table} table @returns {Board} */
export function mount(table) {
  /** @param {unknown} value @param {string} field @returns {Child} */
  function show(value, field) {
    if (Array.isArray(value)) {
      return value.length
        ? h(
            "ul.values",
            value.map((each) => h("li", show(each, field))),
          )
        : "—";
    }
    if (isObject(value)) return Object.keys(value).length ? facts(value) : "—";
    if (value === "") return "—";
    if (typeof value === "boolean") return value ? t("Yes", "是") : t("No", "否");
    const seated = typeof value === "number" && SEAT_FIELD.test(field) && table.player(value);
    return h("bdi", seated ? seated.name : String(value));
  }

  /** @param {Json} view */
  function facts(view) {
    // The protocol has games key their collections by seat.
    const bySeat = Object.keys(view).every((key) => Object.hasOwn(table.info.players, key));
    const fact = (/** @type {[string, unknown]} */ [key, value]) => {
      const term = bySeat ? table.name(Number(key)) : humanised(key);
      return h("div", { key }, h("dt", h("bdi", term)), h("dd", show(value, key)));
    };
    return h("dl.facts", Object.entries(view).map(fact));
  }

  /** @param {string} selector @param {string} title @param {Json} view */
  function panel(selector, title, view) {
    return Object.keys(view).length > 0 && h(selector, h("h2", title), facts(view));
  }

  function active() {
    const field = Object.keys(table.public).find((key) => ACTIVE_FIELD.test(key));
    const seat = field && table.public[field];
    return typeof seat === "number" && table.player(seat) ? seat : null;
  }

  /** @param {number} seat */
  function place(seat) {
    const said = table.events.findLast((e) => /^(spoke|said)$/.test(e.type) && e.seat === seat);
    const bubble = said && h("bdi.bubble", { key: said.text }, said.text);
    return seatBadge(table, seat, { active: seat === active() }, bubble);
  }

  function draw() {
    const { table: _, ...shared } = table.public;
    return h(
      ".generic.stack",
      h(".seat-row.felt.row.centre", table.seats.map(place)),
      panel("section.panel.paper", t("Only you see this", "只有你能看到"), table.private),
      panel("section.panel.paper", t("Secrets", "各人的秘密"), table.secrets ?? {}),
      panel("section.panel.wood", t("On the table", "桌面"), shared),
    );
  }

  function status() {
    const seat = active();
    if (table.prompt || seat === null) return undefined;
    return t(`It is ${table.name(seat)}'s turn.`, `轮到 ${table.name(seat)}。`);
  }

  return { draw, status };
}
