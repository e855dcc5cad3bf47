/**
 * A table that follows the server, and comes back after every drop.
 *
 * An answer stays `pending` until it is acknowledged or its prompt has closed. After a drop it is
 * sent again only if that same prompt is still open, so it applies exactly once. A server that has
 * just restarted may send that prompt only after `joined`.
 */

import { redraw } from "../core/dom.js";
import { forgetVisit, noteVisit, visits } from "../core/identity.js";
import { link } from "../core/link.js";
import { merged, Refusal } from "../core/protocol.js";
import { carryOver } from "../core/storage.js";
import { t } from "../core/text.js";
import { steadyNow } from "../ui/clocks.js";
import { announce } from "./alert.js";
import { Draft } from "./draft.js";
import { Table } from "./table.js";
import { TapGuard } from "./tap-guard.js";

/**
 * @import {ChatLine} from "../core/club.js"
 * @import {Answer, GameEvent, Inputs, Json, Prompt} from "../core/protocol.js"
 * @import {Deadline} from "../ui/clocks.js"
 */

const CHAT_LINES = 200;
const RETRY_MS = 1000;
const DRIFT_MS = 2000;

/** Owns this page's place at a table on the server, and its pending answer. */
export class LiveTable extends Table {
  replay = false;
  /** Why we are no longer at this table, or never got there. */
  gone = "";
  /** Why we are not there yet. */
  delay = "";
  /** Whether we came for a seat, or may have, and found that the game had begun. */
  late = false;
  hinting = false;
  /** @type {(events: GameEvent[]) => void} */
  onEvents = () => {};

  /** @type {Deadline | null} */
  #promptDeadline = null;
  /** @type {Deadline | null} */
  #timer = null;
  #clockReadAt = 0;
  /** How far the device's clock was then ahead of the steady one. */
  #drift = 0;
  #present = false;
  #retry = 0;
  /** Whether we have, or are about to take, a seat. @type {{seat?: number} | null} */
  #claim = null;
  /**
   * What the player had made of a prompt that the latest `joined` lacked.
   * @type {{id: number, draft: Draft, pending: Answer | null} | null}
   */
  #setAside = null;
  #guard = new TapGuard(this.signal);
  /** What had been entered when this table's page was last left. */
  #carried = carryOver("draft", this.id, () => this.#entered(), this.signal);

  /** Join or watch, and do so again on every new socket. Returns once there is a view. */
  async follow() {
    await link.ready();
    this.signal.throwIfAborted();
    const mine = [...(link.welcome?.tables ?? []), ...visits().map(({ table }) => table)];
    if (mine.includes(this.id)) this.#claim = {};
    link.on("frame", (frame) => this.#take(frame), this.signal);
    link.on("welcome", () => this.#enter(), this.signal);
    document.addEventListener("visibilitychange", () => this.#wake(), { signal: this.signal });
    this.signal.addEventListener("abort", () => {
      clearTimeout(this.#retry);
      // Reconnecting is the only way to step away from a table and keep the seat.
      link.connect();
    });
    this.#enter();
    await new Promise((arrived) => link.on("frame", () => this.info && arrived(true), this.signal));
    this.late = this.seat === null;
  }

  now() {
    return this.held ? this.clockMs : this.clockMs + steadyNow() - this.#clockReadAt;
  }

  /** Take a seat, or move to another. @param {number} [seat] */
  async sit(seat) {
    this.#claim = { seat };
    // Otherwise a new name is being sent, and its `welcome` will bring us in.
    if (link.state === "open") await this.#enter(true);
  }

  async leave() {
    await link.ask({ type: "leave" });
    forgetVisit(this.id);
    location.hash = "#/";
  }

  /** Give up the seat, and stay to see how it ends. */
  async concede() {
    await link.ask({ type: "concede" });
    forgetVisit(this.id);
    this.#claim = null;
    await this.#enter();
  }

  /** @param {string} option @param {Inputs} [inputs] */
  answer(option, inputs = {}) {
    if (!this.prompt || this.pending) return;
    this.pending = { option, inputs };
    this.#guard.answered();
    this.refusal = "";
    this.#send();
    redraw();
  }

  async askHint() {
    this.hinting = true;
    try {
      const hint = await link.ask({ type: "hint" });
      if (hint.prompt !== this.prompt?.id) return;
      this.hint = /** @type {Answer} */ (hint);
      this.draft.fill(this.hint);
    } finally {
      this.hinting = false;
      redraw();
    }
  }

  async #send() {
    const { prompt, pending } = this;
    if (!prompt || !pending || !this.#present || link.state !== "open") return;
    try {
      await link.ask({ type: "answer", prompt: prompt.id, ...pending });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "offline" || this.pending !== pending) return;
      if (["unavailable", "not_at_table"].includes(error.code)) return this.#enterLater(error);
      this.pending = null;
      const closed = t("That came too late.", "这一步来晚了。");
      this.refusal = error.code === "stale_prompt" ? closed : error.sentence;
    } finally {
      redraw();
    }
  }

  /** @param {boolean} [asked] Whether the player has just asked for this, and should hear a no. */
  async #enter(asked = false) {
    clearTimeout(this.#retry);
    if (this.gone) return;
    this.#present &&= asked;
    const claim = this.#claim;
    try {
      const reply = await link.ask({ type: claim ? "join" : "watch", table: this.id, ...claim });
      if (reply.type === "redirect" && !this.signal.aborted) link.redirect(reply.url);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "offline" || this.signal.aborted) return;
      if (["unavailable", "rate_limited"].includes(error.code)) return this.#enterLater(error);
      if (!claim || error.code === "no_such_table") return this.#lose(error);
      this.#claim = this.seat !== null && asked ? {} : null;
      if (!this.#claim) forgetVisit(this.id);
      if (asked) throw seatRefusal(error);
      this.late = true;
      this.#enter();
    } finally {
      redraw();
    }
  }

  /** The steady clock may stand still while a device sleeps, so the server's is read again. */
  #wake() {
    const slept = Math.abs(Date.now() - steadyNow() - this.#drift) > DRIFT_MS;
    if (slept && this.#present && link.state === "open") this.#enter();
  }

  /** @param {Refusal} refusal */
  #enterLater(refusal) {
    this.delay = refusal.sentence;
    this.#present = false;
    this.#retry = setTimeout(() => this.#enter(), refusal.retryMs ?? RETRY_MS);
  }

  /** @param {Refusal} refusal */
  #lose({ code, sentence }) {
    const missing = t("There is no such table. Check the link.", "没有这张牌桌，请检查链接。");
    this.gone = code === "no_such_table" ? missing : sentence;
    forgetVisit(this.id);
  }

  /** @param {Json} frame */
  #take(frame) {
    if (frame.type === "joined" && frame.table === this.id) this.#joined(frame);
    else if (frame.type === "update" && this.#present) this.#updated(frame);
    else if (frame.type === "left" && frame.reason) this.#removed(frame.reason);
    if (this.info) this.#guard.follow(this.prompt?.id ?? (this.ended && "ended"));
  }

  /** @param {Json} joined */
  #joined(joined) {
    this.seat = joined.seat;
    this.public = joined.view.public;
    this.private = joined.view.private;
    this.events = joined.events;
    this.chat = [];
    [this.clockMs, this.#clockReadAt] = [joined.clock_ms, steadyNow()];
    this.#drift = Date.now() - steadyNow();
    this.late &&= this.seat === null;
    this.#claim = this.seat === null ? null : {};
    this.#present = true;
    this.delay = "";
    if (this.prompt && !joined.prompt) {
      this.#setAside = { id: this.prompt.id, draft: this.draft, pending: this.pending };
    }
    this.#setClocks(joined);
    this.#note();
    this.#send();
  }

  /** @param {Json} update */
  #updated(update) {
    this.public = merged(this.public, update.patch?.public ?? {});
    this.private = merged(this.private, update.patch?.private ?? {});
    /** @type {GameEvent[]} */
    const events = update.events ?? [];
    for (const event of events) {
      if (event.type === "record_cleared") this.events = this.events.filter((e) => !e.erasable);
      this.events.push(event);
    }
    for (const line of update.chat ?? []) this.#hear(line);
    const returned = update.prompt && update.prompt.id === this.#setAside?.id;
    this.#setClocks(update);
    if (returned) this.#send();
    if (events.some(({ type }) => type === "ended")) this.#note();
    if (events.length) this.onEvents(events);
  }

  /** @param {ChatLine} line */
  #hear(line) {
    // Players do not chat during a game, so such a line is from the waiting room.
    const early = line.seat !== undefined && this.info.status === "running";
    const id = (this.chat.at(-1)?.id ?? 0) + 1;
    this.chat = [...this.chat, { ...line, id, after: early ? 0 : this.events.length }].slice(
      -CHAT_LINES,
    );
  }

  /** @param {Json} frame */
  #setClocks({ prompt, timer }) {
    if (timer !== undefined) {
      this.#timer = timer && { due: steadyNow() + timer.ms_left, total: timer.ms_total };
    }
    if (prompt !== undefined) this.#open(prompt);
    const [own, shared] = [this.#promptDeadline, this.#timer];
    // A prompt may run on the shared timer, and only the timer knows its full length.
    this.deadline = own && !(shared && Math.abs(shared.due - own.due) < 500) ? own : shared;
  }

  /** @param {Prompt | null} prompt */
  #open(prompt) {
    if (prompt?.id !== this.prompt?.id) {
      const kept = prompt && prompt.id === this.#setAside?.id ? this.#setAside : null;
      this.draft = kept?.draft ?? new Draft(prompt);
      this.pending = kept?.pending ?? null;
      if (prompt && !kept) announce(prompt);
      this.hint = null;
      this.refusal = "";
    }
    if (prompt) {
      this.draft.renew(prompt);
      if (this.#carried?.id === prompt.id) this.draft.fill(this.#carried.answer);
      this.#setAside = this.#carried = null;
    }
    this.prompt = prompt;
    const ms = prompt?.ms_left ?? null;
    this.#promptDeadline = ms === null ? null : { due: steadyNow() + ms, total: ms };
  }

  /** @returns {{id: number, answer: Answer} | null} */
  #entered() {
    const answer = this.draft.entered;
    return this.prompt && answer && { id: this.prompt.id, answer };
  }

  /** @param {string} reason */
  #removed(reason) {
    forgetVisit(this.id);
    this.#present = false;
    const reasons = new Map([
      ["unseated", t("The host has freed your seat.", "房主请你离开了座位。")],
      ["kicked", t("The operator has removed you from the table.", "管理员将你移出了牌桌。")],
      ["expired", t("You were away too long, so your seat was freed.", "你离开太久，座位已让出。")],
    ]);
    this.gone = reasons.get(reason) ?? t("You have left the table.", "你已离开牌桌。");
  }

  #note() {
    if (this.seat === null) return;
    const { id: table, ended } = this;
    const won = ended?.winners.includes(this.seat);
    noteVisit({ table, game: this.info.game, finished: Boolean(ended), won });
  }
}

/** The server counts seats from 0, and the page from 1. @param {Refusal} refusal */
function seatRefusal(refusal) {
  if (refusal.code !== "seat_taken" || !/\d/.test(refusal.message)) return refusal;
  return new Refusal(refusal.code, t("That seat is not yours to take.", "这个座位现在不能坐。"));
}
