/** Short tips for a first game. They take a row of their own, so they never cover a control. */

import { h } from "../core/dom.js";
import { recall, remember } from "../core/storage.js";
import { t } from "../core/text.js";
import { icon } from "../ui/icons.js";
import { toggle } from "../ui/schema-form.js";

/**
 * @import {Child} from "../core/dom.js"
 * @import {GameInfo} from "../core/protocol.js"
 * @import {Board, Tip} from "./board.js"
 * @import {Table} from "./table.js"
 */

/** Owns which tips this device has seen. One is done once dismissed, or when its game ends. */
export class Tips {
  /** Those shown in this game. @type {Set<string>} */
  #shown = new Set();

  /** @param {Table} table @param {GameInfo} game @param {Required<Board>} board */
  constructor(table, game, board) {
    this.table = table;
    this.game = game;
    this.board = board;
  }

  /** @returns {Child} */
  draw() {
    const { ended, held, seat } = this.table;
    if (ended && this.#shown.size) {
      finish(...this.#shown);
      this.#shown.clear();
    }
    if (ended || held || seat === null || !recall("tips", true)) return null;
    const done = doneTips();
    const tip = this.#fitting().find(({ id }) => !done.includes(id));
    if (!tip) return null;
    this.#shown.add(tip.id);
    return notice(tip.id, tip.text, () => finish(tip.id));
  }

  /** The tips that fit this moment, the most pressing first. @returns {Tip[]} */
  #fitting() {
    const { table, game } = this;
    const kind = table.prompt?.kind ?? "";
    const text = game.tips?.[kind];
    const own = [...(this.board.tips() ?? []), text && { id: kind, text }];
    const stay = t(
      "How to play is in the menu. You can close this page: your seat is kept.",
      "玩法在菜单里。关掉页面也没关系，座位会保留。",
    );
    return [
      ...own.flatMap((tip) => (tip ? [{ ...tip, id: `${game.id}.${tip.id}` }] : [])),
      ...(game.rules && !table.prompt ? [{ id: "menu", text: stay }] : []),
    ];
  }
}

/** A line above the board. @param {string} id @param {Child} text @param {() => unknown} dismiss */
export function notice(id, text, dismiss) {
  return h(
    "aside.tip.one-row",
    { key: id, role: "note", "data-tip": id },
    icon("hint"),
    h("p.grow", text),
    h("button.small", { onclick: dismiss }, t("Got it", "知道了")),
  );
}

/** Switching tips back on shows them all again. */
export function tipsSetting() {
  const set = (/** @type {boolean} */ on) => {
    remember("tips", on);
    if (on) remember("tips.done", []);
  };
  return toggle(t("Tips for a first game", "新手提示"), recall("tips", true), set);
}

/** @returns {string[]} */
function doneTips() {
  return recall("tips.done", []);
}

/** @param {string[]} ids */
function finish(...ids) {
  remember("tips.done", [...new Set([...doneTips(), ...ids])]);
}
