/** Turns dragging, tapping and keys into one of the prompt's moves. */

import { redraw, shake } from "../../kit.js";
import { landing, likeliest, movesFrom } from "./piles.js";

/**
 * @import {Table} from "../../kit.js"
 * @import {Move, Piles} from "./piles.js"
 * @typedef {(moves: Move[]) => Move | undefined} Choose
 */

const TAP_PIXELS = 6;
/** A second tap so soon is the other half of a double click, and not meant for the next card. */
const DOUBLE_TAP_MS = 250;
/** Gestures that may wait for the server. Offline, more would only be a surprise later. */
const MOST_WAITING = 8;

/** Owns the cards being held, and the gestures that wait for the server. */
export class Gestures {
  /** What has been lifted. With the keys there is no `count`, and the longest run goes.
   * @type {{from: string, count?: number} | null} */
  held = null;
  dragging = false;
  #tapped = { at: -Infinity, from: "" };
  /** @type {(() => void)[]} */
  #waiting = [];

  /** @param {Table} table @param {() => Piles} piles */
  constructor(table, piles) {
    this.table = table;
    this.piles = piles;
    addEventListener("keydown", (event) => this.#type(event), { signal: table.signal });
  }

  /** The moves that what is held could make. */
  get moves() {
    const { held } = this;
    if (!held) return [];
    return movesFrom(this.table, held.from).filter(({ count }) => count === (held.count ?? count));
  }

  /** @param {PointerEvent} down @param {string} from @param {number} count */
  lift(down, from, count) {
    if (down.button !== 0 || !down.isPrimary || !this.table.prompt) return;
    const card = /** @type {HTMLElement} */ (down.currentTarget);
    const boardElement = /** @type {HTMLElement} */ (card.parentElement);
    this.held = { from, count };
    // While an answer is on its way the moves are out of date, so they are judged later.
    const mayMove = this.moves.length || this.table.pending || this.#hinted(from, card);
    if (!mayMove) return this.#put(undefined, card);

    const gesture = new AbortController();
    const until = { signal: gesture.signal };
    const follow = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const [dx, dy] = [clientX - down.clientX, clientY - down.clientY];
      this.dragging ||= Math.hypot(dx, dy) >= TAP_PIXELS;
      if (this.dragging) carry(`${dx}px ${dy}px`);
    };
    // Set on the few cards themselves: a redraw or an inherited variable would touch all 52.
    const carry = (/** @type {string} */ translate) => {
      for (const held of boardElement.querySelectorAll(".held")) {
        Object.assign(/** @type {HTMLElement} */ (held).style, {
          translate,
          transition: translate && "none",
        });
      }
    };
    const release = (/** @type {PointerEvent} */ up) => {
      gesture.abort();
      if (up.type === "pointercancel") this.#put(undefined);
      else if (this.dragging) this.#play(from, card, this.#beneath(card, boardElement));
      else this.#tap(from, up.timeStamp, card);
      carry("");
    };
    card.setPointerCapture(down.pointerId);
    card.addEventListener("pointermove", follow, until);
    card.addEventListener("pointerup", release, until);
    card.addEventListener("pointercancel", release, until);
  }

  /** Name a place with the keys: first where from, then where to. @param {string} place */
  point(place) {
    this.#inTurn(() => this.#point(place));
  }

  /** Make the gestures that waited for an answer. Call it once the piles are up to date. */
  catchUp() {
    if (this.table.refusal) this.#waiting = [];
    while (this.#waiting.length && !this.table.pending) {
      this.#waiting.shift()?.();
      redraw();
    }
  }

  /** Act now, or once the moves before this one are acknowledged. @param {() => void} act */
  #inTurn(act) {
    if (!this.table.pending && !this.#waiting.length) act();
    else if (this.#waiting.length < MOST_WAITING) this.#waiting.push(act);
  }

  /** @param {string} place */
  #point(place) {
    if (!this.held) {
      if (movesFrom(this.table, place).length) this.held = { from: place };
      return;
    }
    if (place === this.held.from) return this.#put(undefined);
    const fitting = this.moves.filter(({ to }) => to === (place[0] === "f" ? "f" : place));
    this.#put(fitting.sort((a, b) => b.count - a.count)[0], document.querySelector(".card.held"));
  }

  /** @param {string} from @param {number} at @param {HTMLElement} card */
  #tap(from, at, card) {
    if (from === this.#tapped.from && at - this.#tapped.at < DOUBLE_TAP_MS)
      return this.#put(undefined);
    this.#tapped = { at, from };
    this.#play(from, card, (moves) => this.#hinted(from, card) ?? likeliest(this.piles(), moves));
  }

  /** The hinted move, if this is any one of the cards that it moves. @param {string} from @param {HTMLElement} card */
  #hinted(from, card) {
    const move = movesFrom(this.table, from).find(({ id }) => id === this.table.hint?.option);
    const run = move ? (this.piles().get(from) ?? []).slice(-move.count) : [];
    return run.includes(card.dataset.card ?? "") ? move : undefined;
  }

  /** @param {string} from @param {HTMLElement} card @param {Choose} choose */
  #play(from, card, choose) {
    this.#put(undefined);
    this.#inTurn(() => {
      // The move before may have sent this card home by itself, and then nothing fits.
      const pile = this.piles().get(from) ?? [];
      const fitting = movesFrom(this.table, from).filter(
        ({ count }) => pile.at(-count) === card.dataset.card,
      );
      this.#make(choose(fitting), card);
    });
  }

  /**
   * Chooses the move whose pile the dragged card now covers most.
   * @param {Element} card @param {Element} boardElement @returns {Choose}
   */
  #beneath(card, boardElement) {
    const box = card.getBoundingClientRect();
    const cover = (/** @type {Element} */ pile) => {
      const { left, right, top, bottom } = pile.getBoundingClientRect();
      const across = Math.min(right, box.right) - Math.max(left, box.left);
      const down = Math.min(bottom, box.bottom) - Math.max(top, box.top);
      return Math.max(0, across) * Math.max(0, down);
    };
    // Any foundation will do for a card that is going home.
    const area = (/** @type {string} */ place) =>
      Math.max(...[...boardElement.querySelectorAll(`.pile[data-place^="${place}"]`)].map(cover));
    return (moves) => {
      const [best] = moves.sort((a, b) => area(b.to) - area(a.to));
      return best && area(best.to) > area(best.from) ? best : undefined;
    };
  }

  /** @param {Move | undefined} move @param {Element | null} [refusing] Shaken if there is no move. */
  #make(move, refusing) {
    if (move) this.table.answer(move.id);
    else shake(refusing);
  }

  /** Let go of what is held. @param {Move | undefined} move @param {Element | null} [refusing] */
  #put(move, refusing) {
    this.#make(move, refusing);
    this.held = null;
    this.dragging = false;
    redraw();
  }

  /** @param {KeyboardEvent} event */
  #type({ key, ctrlKey, metaKey, altKey, target }) {
    const elsewhere = target instanceof Element && target.closest("input, textarea, dialog");
    if (elsewhere || altKey || this.dragging) return;
    const letter = key.toLowerCase();
    if (letter === (ctrlKey || metaKey ? "z" : "u"))
      this.#inTurn(() => this.table.option("undo") && this.table.answer("undo"));
    if (ctrlKey || metaKey) return;
    if (/^[1-8]$/.test(letter)) this.point(`t${Number(letter) - 1}`);
    else if (/^[a-d]$/.test(letter)) this.point(`c${"abcd".indexOf(letter)}`);
    else if (letter === "h") this.point("f");
    else if (letter === "escape") this.#put(undefined);
    redraw();
  }

  /** The piles on which what is held may land. */
  targets() {
    return this.moves.map((move) => landing(this.piles(), move));
  }
}
