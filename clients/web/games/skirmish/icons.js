/** Skirmish's own small icons. */

import { h } from "../../kit.js";

const PATHS = new Map([
  ["life", "M12 21C-3 11 5-1 12 7c7-8 15 4 0 14z"],
  ["power", "M20 4l-1 6-8 7-4-4 7-8zM5 11l8 8M8 16l-4 4"],
  ["toughness", "M12 3q4 3 8 3c0 8-2 12-8 15-6-3-8-7-8-15q4 0 8-3z"],
  ["hand", "M11 4l9 2-3 14-9-2zM8 7L3 8l3 11"],
  ["library", "M4 8l8-4 8 4-8 4zM4 12l8 4 8-4M4 16l8 4 8-4"],
  ["graveyard", "M6 20V10a6 6 0 0112 0v10M3 20h18M10 11h4"],
  ["resting", "M6 6h12L6 18h12"],
  ["fresh", "M7 4h10c0 8-10 8-10 16h10C17 12 7 12 7 4z"],
  ["trace", "M4 5h10M9 12h11M14 19h6M5 5v7h1M10 12v7h1"],
  ["swift", "M14 3L5 14h6l-1 7 9-11h-6z"],
  ["flying", "M3 19C5 8 13 5 21 4c0 4-2 6-5 7l2 1c-2 3-4 4-7 4zM3 19l9-8"],
  ["watchful", "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 10a2 2 0 10.1 0z"],
  ["draining", "M12 3c3 6 7 8 7 12a7 6.5 0 01-14 0c0-4 4-6 7-12z"],
]);
const OTHER = "M12 3l2.5 6.5L21 12l-6.5 2.5L12 21l-2.5-6.5L3 12l6.5-2.5z";

/** A keyword that has no icon of its own gets a star. @param {string} name */
export function mark(name) {
  const path = h("path", { d: PATHS.get(name) ?? OTHER });
  return h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, path);
}
