/**
 * Passing for a player who has no answer.
 *
 * Everyone is asked, so that being asked gives nothing away. Passing at once would give it away
 * after all, so the pass comes after about as long as a person takes.
 */

import { recall, remember, t, toggle } from "../../kit.js";

/** @import {Table} from "../../kit.js" */

const SETTING = "sanguosha.autopass";
const PASSES = ["pass", "pass_all"];
const [SHORTEST_MS, LONGEST_MS] = [500, 2000];

export class AutoPass {
  /** The prompt for which the timer runs. @type {number | null} */
  #prompt = null;
  #timer = 0;
  #on = recall(SETTING, true);

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    table.signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** Whether the player is asked for a card and has none that will do. */
  get helpless() {
    const { prompt } = this.table;
    return Boolean(prompt?.optional && prompt.options.every(({ id }) => PASSES.includes(id)));
  }

  /** Whether the player has passed for the rest of the trick, so can only pass. */
  get resigned() {
    const { prompt } = this.table;
    return prompt?.kind === "nullify" && prompt.options.length === 1;
  }

  get due() {
    return this.resigned || (this.#on && this.helpless);
  }

  /** Start or stop the timer to suit the open prompt. Call it at each draw. */
  follow() {
    const { table } = this;
    const prompt = this.due ? (table.prompt?.id ?? null) : null;
    if (prompt === this.#prompt) return;
    clearTimeout(this.#timer);
    this.#prompt = prompt;
    if (prompt === null) return;
    const delay = SHORTEST_MS + Math.random() * (LONGEST_MS - SHORTEST_MS);
    this.#timer = setTimeout(() => table.answer("pass"), delay);
  }

  setting() {
    const set = (/** @type {boolean} */ on) => {
      this.#on = on;
      remember(SETTING, on);
    };
    const help = t(
      "After a short random wait, so that nobody can tell.",
      "随机稍等片刻再放弃，别人看不出你没有牌。",
    );
    return toggle(
      t("Pass for me when I have no answer", "无牌可出时自动放弃"),
      this.#on,
      set,
      help,
    );
  }
}
