/** The record of a game, and its free talk. */

import { isMuted } from "../core/club.js";
import { h, submitting, typing } from "../core/dom.js";
import { link } from "../core/link.js";
import { carryOver } from "../core/storage.js";
import { listed, t } from "../core/text.js";
import { avatar } from "../ui/avatar.js";
import { iconButton } from "../ui/icons.js";
import { chatLine } from "./company.js";

/**
 * @import {Child} from "../core/dom.js"
 * @import {GameEvent} from "../core/protocol.js"
 * @import {Board} from "./board.js"
 * @import {Table} from "./table.js"
 */

const PAGE_LINES = 150;
const LONGEST_LINE = 200;

export class Log {
  #shown = PAGE_LINES;
  /** Whether the reader is at the end, and so wants to see what comes next. */
  #following = true;

  /** @param {Table} table @param {Required<Board>} board */
  constructor(table, board) {
    this.table = table;
    this.board = board;
  }

  /** The latest lines, oldest first. @param {number} count */
  lines(count) {
    const lines = [];
    const { events, info } = this.table;
    const chat = this.table.chat.filter(({ player }) => !isMuted(player));
    chat.sort((a, b) => a.after - b.after);
    for (let index = events.length - 1; index >= -1 && lines.length < count; index -= 1) {
      for (let line = chat.at(-1); line && line.after > index; line = chat.at(-1)) {
        lines.push({ index: -line.id, content: chatLine(line) });
        chat.pop();
      }
      if (index < 0) break;
      if (events[index].type === "said" && isMuted(info.ids?.[events[index].seat])) continue;
      const own = this.board.logLine(events[index]);
      const content = own === undefined ? eventLine(this.table, events[index]) : own;
      if (content) lines.push({ index, content: addressed(this.table, events[index], content) });
    }
    return lines.slice(0, count).reverse();
  }

  draw() {
    const lines = this.lines(this.#shown);
    const earlier = () => (this.#shown += PAGE_LINES);
    const props = {
      role: "log",
      tabindex: 0,
      "aria-label": t("Log", "记录"),
      onscroll: (/** @type {{target: Element}} */ { target }) => {
        this.#following = target.scrollHeight - target.scrollTop - target.clientHeight < 40;
      },
      drawn: (/** @type {Element} */ list) => {
        if (this.#following) list.scrollTop = list.scrollHeight;
      },
    };
    return h(
      ".log.stack",
      props,
      lines.length === this.#shown && h("button.small", { onclick: earlier }, t("Earlier", "更早")),
      lines.map(({ index, content }) => h(".entry", { key: index }, content)),
    );
  }
}

/**
 * In a replay of everything a secret line says who saw it, since it may only say "you".
 * @param {Table} table @param {GameEvent} event @param {Child} line
 */
function addressed(table, { seen_by: seats }, line) {
  if (!seats) return line;
  const names = listed(seats.map((/** @type {number} */ seat) => table.name(seat)));
  return [h("bdi.seen-by", t(`To ${names}: `, `仅 ${names} 可见：`)), line];
}

/** @param {Table} table @param {GameEvent} event @returns {Child} */
export function eventLine(table, event) {
  return ["said", "spoke"].includes(event.type)
    ? speech(table, event.seat, event.text)
    : event.label;
}

/** @param {Table} table @param {number} seat @param {string} text */
export function speech(table, seat, text) {
  const face = avatar(seat, table.player(seat)?.bot);
  return h(".speech", face, h("p", h("b", h("bdi", table.name(seat))), " ", h("bdi", text)));
}

/**
 * A field for free talk. Make it once, and call it at each draw.
 * @param {Table} [table] With it, a half-typed line survives a reload.
 * @param {string} [name] Tells a board's own field from the log's.
 */
export function talkBox(table, name = "board") {
  let line = "";
  if (table) line = carryOver(`talk.${name}`, table.id, () => line, table.signal) ?? "";
  const say = async () => {
    const text = line.trim();
    if (!text) return;
    line = "";
    try {
      await link.ask({ type: "say", text });
    } catch (refusal) {
      line ||= text;
      throw refusal;
    }
  };
  return (placeholder = t("Say something…", "说点什么…")) =>
    h(
      "form.talk",
      { onsubmit: submitting(say) },
      h("input", {
        value: line,
        placeholder,
        "aria-label": placeholder,
        maxlength: LONGEST_LINE,
        autocomplete: "off",
        enterkeyhint: "send",
        oninput: typing((text) => (line = text)),
      }),
      iconButton("send", t("Send", "发送"), { type: "submit" }),
    );
}
