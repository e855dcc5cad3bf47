/** What every part of the board shares: the table, its names, and the answer being put together. */

import { h, icon, recall, remember } from "../../kit.js";
import { LongPress } from "../../table/card-table.js";
import { Choice } from "./choice.js";
import { Names } from "./names.js";

/**
 * @import {Answer} from "../../core/protocol.js"
 * @import {Json, Table} from "../../kit.js"
 */

const GUESSES = "sanguosha.guesses";

/** Owns the present `Choice`, and the viewer's guesses at roles. */
export class Scene {
  #choice = new Choice(null);
  /** @type {Answer | null} */
  #hint = null;
  /** The roles that this viewer suspects, by seat. They never leave the browser. @type {Json} */
  guesses;
  press = new LongPress();

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.names = new Names(table);
    this.guesses = table.replay ? {} : (recall(GUESSES, /** @type {Json} */ ({}))[table.id] ?? {});
  }

  get choice() {
    const { prompt, hint } = this.table;
    if (prompt?.id !== this.#choice.prompt?.id)
      this.#choice = new Choice(prompt, this.table.private.hand);
    if (hint && hint !== this.#hint) this.#choice.fill(hint);
    this.#hint = hint;
    return this.#choice;
  }

  /** The seat at the near edge. */
  get near() {
    return this.table.seat ?? this.table.public.lord;
  }

  /** A seat's private view, if this viewer has it. @param {number} seat @returns {Json | undefined} */
  secrets(seat) {
    return seat === this.table.seat ? this.table.private : this.table.secrets?.[seat];
  }

  /** @param {number} seat @returns {string | undefined} */
  role(seat) {
    return this.table.public.seats[seat].role ?? this.secrets(seat)?.role;
  }

  /** @param {number} seat @param {string | undefined} role */
  guess(seat, role) {
    this.guesses[seat] = role;
    remember(GUESSES, { [this.table.id]: this.guesses });
  }

  /**
   * A tap picks the thing if it can be picked, and otherwise explains it, as a long press always does.
   * @param {string} thing @param {() => void} explain
   */
  tappable(thing, explain) {
    const { choice } = this;
    const offer = choice.offer(thing);
    const ordered = choice.progress?.slots.some((slot) => slot.ordered);
    const props = {
      "aria-pressed": offer?.picked,
      onclick: offer ? () => choice.tap(thing) : explain,
      ...this.press.on(explain),
    };
    const mark = ordered ? choice.taps.indexOf(thing) + 1 : icon("check");
    return { props, as: offer?.as, tick: offer?.picked && h("span.sgs-tick.centred", mark) };
  }
}
