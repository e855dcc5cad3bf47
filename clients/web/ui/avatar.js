/** People are teacups and bots are teapots, glazed by seat. */

import { h } from "../core/dom.js";

const GLAZES = [
  ...["#f2b55f", "#8fcfb6", "#f0998a", "#9dbdf0", "#d3dc7d", "#d9a8e0"],
  ...["#f5dcae", "#7fd0dc", "#f3a5c0", "#b5aef2", "#a6d68a", "#d9b193"],
];
const MOUTHS = ["M29 41q3 3.5 6 0", "M28 40q4 6 8 0z", "M29.5 42h5", "M28 41q2 2.5 4 0 2 2.5 4 0"];

/** @param {number} seat @param {boolean} [bot] */
export function avatar(seat, bot = false) {
  const fill = GLAZES[seat % GLAZES.length];
  const cup = [
    h("path.steam", { d: "M26 17q-3-4 0-7t0-6M37 17q-3-4 0-7t0-6" }),
    h("path", { d: "M50 28c13-3 12 16-3 15l1-4c8 0 8-9 2-7z", fill }),
    h("path", { d: "M9 53h46q-3 6-12 6H21q-9 0-12-6z", fill }),
    h("path", { d: "M11 23h42c0 18-6 30-16 30H27c-10 0-16-12-16-30z", fill }),
  ];
  const pot = [
    h("path", { d: "M49 28c16-5 16 20-1 19l1-5c9 1 10-12 2-9z", fill }),
    h("path", { d: "M15 46C5 44 8 33 1 26c9-2 8 7 15 8z", fill }),
    h("circle", { cx: 32, cy: 12, r: 3.5, fill }),
    h("path", { d: "M20 23c2-11 22-11 24 0z", fill }),
    h("path", { d: "M20 23h24c12 9 12 27-2 34H22C8 50 8 32 20 23z", fill }),
  ];
  return h(
    "svg.avatar.line-art",
    { viewBox: "0 0 64 64", "aria-hidden": true },
    bot ? pot : cup,
    h("path.eyes", { d: "M24 35v1.5M40 35v1.5" }),
    h("path", { d: MOUTHS[seat % MOUTHS.length], fill: "none" }),
  );
}
