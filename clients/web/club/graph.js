/** A rating, or a time, after each game. */

import { moment } from "../core/club.js";
import { h } from "../core/dom.js";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [320, 110, 42, 9];
const MOST_DOTS = 40;

/**
 * Games are spaced evenly, since a club plays many in one evening and then none for a week.
 * @param {number[][]} points @param {(value: number) => string} worded @param {string} label
 */
export function graph(points, worded, label) {
  const values = points.map(([, value]) => value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const x = (/** @type {number} */ index) =>
    LEFT + (WIDTH - LEFT - MARGIN) * (points.length > 1 ? index / (points.length - 1) : 0.5);
  const y = (/** @type {number} */ value) =>
    MARGIN + (HEIGHT - 2 * MARGIN) * (most > least ? (most - value) / (most - least) : 0.5);
  const rule = (/** @type {number} */ value) => [
    h("line", { x1: LEFT, x2: WIDTH - MARGIN, y1: y(value), y2: y(value) }),
    h("text", { x: LEFT - 7, y: y(value) + 4 }, worded(value)),
  ];
  const dot = (/** @type {number[]} */ [at, value], /** @type {number} */ index) =>
    h(
      "circle",
      { cx: x(index), cy: y(value), r: 3 },
      h("title", `${moment(at)}: ${worded(value)}`),
    );
  return h(
    "svg.graph",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    [...new Set([least, most])].map(rule),
    h("polyline", { points: values.map((value, index) => `${x(index)},${y(value)}`).join(" ") }),
    points.length <= MOST_DOTS && points.map(dot),
  );
}
