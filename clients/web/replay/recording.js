/** Owns a finished game's views at every step, and shows one of them as a table. */

import { merged } from "../core/protocol.js";
import { Table } from "../table/table.js";

/**
 * @import {GameEvent, Json} from "../core/protocol.js"
 * @typedef {{view: Json, at: number, events: GameEvent[], eventsSoFar: number}} Moment
 */

export class Recording extends Table {
  position = 0;
  /** From the start of the game. Views share whatever a step left alone. @type {Moment[]} */
  moments = [];
  /** @type {GameEvent[]} */
  #history = [];
  #everything;

  /** @param {Json} replay As the server sends it. @param {AbortSignal} signal */
  constructor(replay, signal) {
    super(replay.table, signal);
    this.#everything = replay.seat === "all";
    this.seat = this.#everything ? null : replay.seat;
    let view = { public: {}, private: {} };
    for (const { patch = {}, events = [], at } of replay.steps) {
      view = merged(view, patch);
      this.#history.push(...events);
      if (this.moments.length || events.some((/** @type {Json} */ e) => e.type === "started")) {
        this.moments.push({ view, at, events, eventsSoFar: this.#history.length });
      }
    }
  }

  get last() {
    return this.moments.length - 1;
  }

  /** @param {number} position */
  wind(position) {
    this.position = Math.max(0, Math.min(this.last, position));
    const { view, at, eventsSoFar } = this.moments[this.position];
    this.public = view.public;
    this.private = this.#everything ? {} : view.private;
    this.secrets = this.#everything ? view.private : null;
    this.events = this.#history.slice(0, eventsSoFar);
    this.clockMs = at;
  }
}
