/**
 * Keeps a tap that was meant for one prompt from answering another, on every board.
 *
 * Nobody reads a prompt and answers it in half a second, so a press in that time is dropped before
 * any handler sees it. The exception is fast play: after a player's own answer, only a press on the
 * same spot is dropped. A control that is meant to be tapped again and again, such as Undo, has the
 * attribute `data-repeats`.
 */

import { recall } from "../core/storage.js";

/** Scripts that play faster than a person store 0, which switches the guard off. */
const SETTLE_MS = recall("settle_ms", 500);
/** An answer that follows the player's last touch or key by less than this was made by it. */
const BY_HAND_MS = 250;
const SAME_SPOT_PX = 24;

/** Owns when the open prompt appeared, and where the player last pressed. */
export class TapGuard {
  /** @type {number | string | null} */
  #occasion = null;
  #openedAt = 0;
  #actedAt = Number.NEGATIVE_INFINITY;
  #answeredByHand = false;
  /** Whether the open prompt came straight from the player's own answer. */
  #expected = false;
  /** @type {{x: number, y: number, occasion: number | string | null, stray: boolean} | null} */
  #press = null;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    if (!SETTLE_MS) return;
    const first = { capture: true, signal };
    addEventListener("pointerdown", (event) => this.#pressed(event, event.x, event.y), first);
    addEventListener("click", (event) => this.#clicked(event), first);
    addEventListener("dblclick", (event) => this.#clicked(event), first);
    for (const type of ["pointerup", "click", "keydown"]) {
      addEventListener(type, () => (this.#actedAt = performance.now()), first);
    }
  }

  /** What a tap would now answer: a prompt's id, "ended", or nothing. @param {number | string | null} occasion */
  follow(occasion) {
    if (occasion === this.#occasion) return;
    this.#occasion = occasion;
    this.#openedAt = performance.now();
    this.#expected = this.#answeredByHand && typeof occasion === "number";
    this.#answeredByHand = false;
    // A move that was waiting for this prompt is the player's own too.
    if (this.#expected) this.#actedAt = this.#openedAt;
  }

  answered() {
    this.#answeredByHand = performance.now() - this.#actedAt < BY_HAND_MS;
  }

  /** @param {Event} event @param {number} x @param {number} y */
  #pressed(event, x, y) {
    const before = this.#press;
    const again = before !== null && Math.hypot(x - before.x, y - before.y) < SAME_SPOT_PX;
    const early = event.timeStamp - this.#openedAt < SETTLE_MS;
    const repeated = again && (before.stray || before.occasion !== this.#occasion);
    const stray = this.#guards(event) && early && (repeated || !this.#expected);
    this.#press = { x, y, occasion: this.#occasion, stray };
    if (stray) event.stopImmediatePropagation();
  }

  /** @param {MouseEvent} event */
  #clicked(event) {
    // A click that a key made had no press.
    if (!event.detail && event.target instanceof Element) {
      const { x, y, width, height } = event.target.getBoundingClientRect();
      this.#pressed(event, x + width / 2, y + height / 2);
    }
    const press = this.#press;
    if (!press || !this.#guards(event)) return;
    if (!press.stray && (press.occasion === this.#occasion || this.#expected)) return;
    event.stopImmediatePropagation();
    event.preventDefault();
  }

  /** @param {Event} event */
  #guards({ target }) {
    if (this.#occasion === null || !(target instanceof Element)) return false;
    return Boolean(target.closest(".board, .action-bar") && !target.closest("[data-repeats]"));
  }
}
