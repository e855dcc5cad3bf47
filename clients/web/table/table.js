/** A table as one viewer knows it. By itself it only shows; `LiveTable` can also act. */

import { Draft } from "./draft.js";

/**
 * @import {ChatLine} from "../core/club.js"
 * @import {Answer, GameEvent, Inputs, Json} from "../core/protocol.js"
 * @import {Player, Prompt, TableView} from "../core/protocol.js"
 * @import {Deadline} from "../ui/clocks.js"
 */

/** Owns one viewer's views, events and prompt, and the answer being drafted. */
export class Table {
  /** Null for a watcher. @type {number | null} */
  seat = null;
  /** @type {Json} */
  public = {};
  /** @type {Json} */
  private = {};
  /** Every seat's private view, in a replay that shows everything. @type {Record<string, Json> | null} */
  secrets = null;
  /** All that this viewer may see so far. @type {GameEvent[]} */
  events = [];
  /** Each line follows the first `after` events. @type {(ChatLine & {id: number, after: number})[]} */
  chat = [];
  /** @type {Prompt | null} */
  prompt = null;
  draft = new Draft(null);
  /** What the house bot would answer to the open prompt, once asked for. @type {Answer | null} */
  hint = null;
  /** The answer that is on its way. @type {Answer | null} */
  pending = null;
  /** Why the last answer to the open prompt was refused. */
  refusal = "";
  /** The open prompt's own deadline, or else the one that everyone sees. @type {Deadline | null} */
  deadline = null;
  replay = true;
  /** The table's time when it was last known, in milliseconds. */
  clockMs = 0;

  /** @param {string} id @param {AbortSignal} signal Aborted when the page is left. */
  constructor(id, signal) {
    this.id = id;
    this.signal = signal;
  }

  /** @returns {TableView} */
  get info() {
    return this.public.table;
  }

  /** The open prompt, unless it only holds interrupts, for which nobody is waiting. */
  get asked() {
    const { prompt } = this;
    const standing = prompt?.kind === "interrupt" && prompt.options.some((each) => each.interrupt);
    return standing ? null : prompt;
  }

  /** The seat numbers. */
  get seats() {
    return [...Array(this.info.seats).keys()];
  }

  /** The event that ended the game. */
  get ended() {
    if (this.info.status !== "finished") return null;
    return this.events.findLast(({ type }) => type === "ended") ?? null;
  }

  /** The event that says why the game is on hold, while it is. */
  get held() {
    if (!this.info.held || this.info.status !== "running") return null;
    return this.events.findLast(({ type }) => type === "table_held") ?? null;
  }

  /** The table's own time now, on the scale of the times in views. */
  now() {
    return this.clockMs;
  }

  /** @param {number} seat @returns {Player | undefined} */
  player(seat) {
    return this.info.players[seat];
  }

  /** @param {number} seat */
  name(seat) {
    return this.player(seat)?.name ?? `#${seat + 1}`;
  }

  /** The open prompt's option of this id. @param {string} id */
  option(id) {
    return this.prompt?.options.find((option) => option.id === id);
  }

  /** Answer the open prompt. @param {string} _option @param {Inputs} [_inputs] */
  answer(_option, _inputs) {}

  /** Answer with the draft, if it is complete. */
  submit() {
    const { answer } = this.draft;
    if (answer) this.answer(answer.option, answer.inputs);
  }

  /** Fill `hint` and `draft` with the house bot's answer. */
  async askHint() {}
}
