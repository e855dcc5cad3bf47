/** What the card games' boards share. Such a board has the class `card-table`. */

import { h, instead, redraw } from "../core/dom.js";

/**
 * @import {Child} from "../core/dom.js"
 * @typedef {{x: number, y: number, width: number, height: number}} Spot
 */

const LONG_PRESS_MS = 450;

/** @param {string} selector */
export const find = (selector) => document.querySelector(`.card-table ${selector}`);

/** An element's size, and its centre from the board's corner. @param {Element} element @returns {Spot} */
export function spotOf(element) {
  const board = element.closest(".card-table")?.getBoundingClientRect() ?? { x: 0, y: 0 };
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2 - board.x, y: y + height / 2 - board.y, width, height };
}

/** Owns things that are each drawn for a moment. */
export class Popups {
  /** @type {Set<Child>} */
  shown = new Set();
  #count = 0;

  /** @param {(key: number) => Child} make @param {number} ms */
  show(make, ms) {
    this.#count += 1;
    const popup = make(this.#count);
    this.shown.add(popup);
    redraw();
    setTimeout(() => this.shown.delete(popup) && redraw(), ms);
  }
}

/** Owns a finger that is being held on something. */
export class LongPress {
  #timer = 0;
  #fired = false;

  /** The props by which a long press or a right click does something. @param {() => void} action */
  on(action) {
    const cancel = () => clearTimeout(this.#timer);
    const fire = () => {
      this.#fired = true;
      action();
    };
    return {
      // An iPhone never makes a long press into a `contextmenu`.
      onpointerdown: (/** @type {PointerEvent} */ { pointerType }) => {
        cancel();
        this.#fired = false;
        if (pointerType !== "mouse") this.#timer = setTimeout(fire, LONG_PRESS_MS);
      },
      onpointerup: cancel,
      onpointercancel: cancel,
      // Otherwise lifting the finger would be a tap as well.
      ontouchend: (/** @type {Event} */ event) =>
        this.#fired && event.cancelable && event.preventDefault(),
      oncontextmenu: instead(action),
    };
  }
}

/** Escape lets go of a choice, unless it is closing a dialog. @param {() => void} cancel @param {AbortSignal} signal */
export function onEscape(cancel, signal) {
  const onKey = (/** @type {KeyboardEvent} */ { key }) => {
    if (key !== "Escape" || document.querySelector("dialog")) return;
    cancel();
    redraw();
  };
  addEventListener("keydown", onKey, { signal });
}

/** @param {string[][]} phases Each id, with its name. @param {string} current */
export function phaseList(phases, current) {
  const step = (/** @type {string[]} */ [id, name]) =>
    h("li", { "aria-current": id === current ? "step" : null }, name);
  return h("ol.phases.one-row", phases.map(step));
}
