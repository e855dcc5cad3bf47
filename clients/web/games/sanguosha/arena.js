/** The other players, round the middle of the table. */

import { h } from "../../kit.js";
import { middle } from "./middle.js";
import { character } from "./seat.js";

/** @import {Scene} from "./scene.js" */

/** Turns pass counter-clockwise: up the right side, along the top, and down the left. @param {Scene} scene */
export function arena(scene) {
  const { seats } = scene.table;
  const others = seats.slice(1).map((step) => character(scene, (scene.near + step) % seats.length));
  const flank = seats.length > 7 ? 2 : seats.length > 3 ? 1 : 0;
  const top = others.length - 2 * flank;
  const style = { "--across": Math.max(top, 4), "--down": Math.max(flank + 1, 2) };
  return h(
    ".sgs-arena",
    { style, class: { full: flank > 1 }, created: followOverflow },
    h(".felt"),
    h(".right", others.slice(0, flank).toReversed()),
    h(".far", others.slice(flank, flank + top)),
    h(".left", others.slice(flank + top)),
    middle(scene),
  );
}

/**
 * Seats grow to show all their state, but the arena is a size container and cannot grow with them.
 * So `--overflow` says how far they reach below it, and the viewer's own area moves down by that.
 * @param {Element} element
 */
function followOverflow(element) {
  const seats = /** @type {HTMLElement[]} */ ([...element.querySelectorAll(".sgs-seat")]);
  const measure = () => {
    const beyond = seats.map((it) => it.offsetTop + it.offsetHeight - element.clientHeight);
    element.parentElement?.style.setProperty("--overflow", `${Math.max(0, ...beyond)}px`);
  };
  // A new scroll bar resizes the arena, which is an error inside the observer's own callback.
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  for (const each of [element, ...seats]) observer.observe(each);
}
