/** What packages leave on a character: marks, piles, and skills that are spent or switched off. */

import { h, icon, t } from "../../kit.js";
import { emblem, hasEmblem } from "./card.js";
import { shippedId } from "./names.js";

/**
 * @import {Json} from "../../kit.js"
 * @import {Entry, Names} from "./names.js"
 */

const LINKS = 9;

/** Each mark once. `times` is empty for a single one. @param {Names} names @param {Json} state @returns {Entry[]} */
export function marksOf(names, { marks = [], counts = {} }) {
  return [...new Set(marks)].map((id) => ({
    ...names.skill(id),
    times: Object.hasOwn(counts, id) ? `×${counts[id]}` : "",
  }));
}

/** Why a skill does nothing now, if so. @param {Json} state @param {string} skill */
export function idleness({ spent = [], off = [] }, skill) {
  if (spent.includes(skill)) return t("Spent", "已发动");
  return off.includes(skill) ? t("Switched off", "已失效") : undefined;
}

/** @param {Names} names @param {Json} state */
export function badges(names, state) {
  const { piles = {}, face_down: faceDown } = state;
  const marks = marksOf(names, state).map((mark) => {
    const title = `${mark.name}${mark.times}`;
    const props = { "data-mark": mark.id, "data-intent": mark.intent, title, "aria-label": title };
    const signed = hasEmblem(mark);
    const name = h("bdi", { class: { signed } }, mark.name);
    return h("span.sgs-mark", { ...props, role: "img" }, signed && emblem(mark), name, mark.times);
  });
  const heaps = Object.entries(piles).map(([id, { size }]) =>
    h("span.sgs-mark.pile", { "data-pile": id }, h("bdi", names.pile(id)), h("b", size)),
  );
  return [faceDown && faceDownBadge(), marks, heaps];
}

function faceDownBadge() {
  const title = t("Face down", "翻面");
  const props = { role: "img", title, "aria-label": title };
  return h("span.sgs-mark", props, icon("undo"), h("bdi.signed", title));
}

/** @param {Names} names @param {Json} state */
export function idleSkills(names, state) {
  const { spent = [], off = [] } = state;
  return [...new Set([...spent, ...off])].map((id) =>
    h("s.sgs-mark", { title: idleness(state, id) }, names.skill(id).name),
  );
}

/** What is drawn over the portrait: a card's back, and a chain. @param {Json} state */
export function overlays({ face_down: faceDown, marks = [] }) {
  const link = (/** @type {number} */ n) =>
    n % 2
      ? h("path", { d: `M${n * 12 - 5} 6h18` })
      : h("rect", { x: n * 12 - 4, y: 2, width: 16, height: 8, rx: 4 });
  return [
    faceDown && h("span.sgs-turned"),
    marks.map(shippedId).includes("chained") &&
      h(
        "svg.sgs-chain",
        { viewBox: "0 0 100 12", "aria-hidden": true },
        [...Array(LINKS).keys()].map(link),
      ),
  ];
}
