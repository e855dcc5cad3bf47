/** The answer that the player is putting together. The board and the form both work on it. */

/** @import {Answer, Option, Pick, Prompt, Text} from "../core/protocol.js" */

/** Owns the chosen option and its inputs, until they are submitted. */
export class Draft {
  /** The chosen option. @type {Option | null} */
  option = null;
  /** @type {Map<string, string[]>} */
  #picks = new Map();
  /** @type {Map<string, string>} */
  #texts = new Map();
  #prompt;

  /** @param {Prompt | null} prompt */
  constructor(prompt) {
    this.#prompt = prompt;
    const forms = prompt?.options.filter(({ inputs }) => inputs.length) ?? [];
    // The usual shape, "do this, or pass", needs no click to open it.
    if (forms.length === 1 && forms[0] === prompt?.options[0]) this.option = forms[0];
  }

  /** Choose an option by its id, or none, and forget what was picked. @param {string | null} id */
  choose(id) {
    this.option = this.#prompt?.options.find((option) => option.id === id) ?? null;
    this.#picks.clear();
  }

  /** The same prompt has been sent again, perhaps in another language. @param {Prompt} prompt */
  renew(prompt) {
    this.#prompt = prompt;
    this.option = prompt.options.find(({ id }) => id === this.option?.id) ?? null;
  }

  /** All that has been entered, whether or not it fits. `fill` takes it back. @returns {Answer | null} */
  get entered() {
    const inputs = Object.fromEntries([...this.#picks, ...this.#texts]);
    return this.option && { option: this.option.id, inputs };
  }

  /** @param {Answer} answer */
  fill({ option, inputs }) {
    this.choose(option);
    for (const [name, value] of Object.entries(inputs ?? {})) {
      if (typeof value === "string") this.#texts.set(name, value);
      else this.#picks.set(name, value);
    }
  }

  /** The chosen option's picks. */
  get picks() {
    return this.option?.inputs.filter((input) => input.kind === "pick") ?? [];
  }

  /** The ids picked, in the order of picking. @param {Pick} pick */
  picked(pick) {
    return this.#picks.get(pick.name) ?? [];
  }

  /** Pick or unpick. One pick too many unpicks the oldest. @param {Pick} pick @param {string} id */
  toggle(pick, id) {
    const before = this.picked(pick);
    const after = before.includes(id) ? before.filter((other) => other !== id) : [...before, id];
    this.#picks.set(pick.name, after.slice(Math.max(0, after.length - pick.max)));
  }

  /**
   * How a seat or a card on the board can be picked, if the chosen option offers it.
   * @param {{seat: number} | {card: string}} thing
   */
  offer(thing) {
    for (const pick of this.picks) {
      const item = pick.from.find(({ seat, card }) =>
        "card" in thing ? card === thing.card : seat === thing.seat && card === undefined,
      );
      if (!item) continue;
      return {
        picked: this.picked(pick).includes(item.id),
        toggle: () => this.toggle(pick, item.id),
      };
    }
    return null;
  }

  /** @param {Text} input */
  text(input) {
    return this.#texts.get(input.name) ?? "";
  }

  /** @param {Text} input @param {string} text */
  write(input, text) {
    this.#texts.set(input.name, text);
  }

  /** The answer, once it fits its form. @returns {Answer | null} */
  get answer() {
    if (!this.option) return null;
    const values = this.option.inputs.map((input) => {
      const value = input.kind === "pick" ? this.picked(input) : this.text(input).trim();
      // Spreading counts code points, as the server does.
      const size = [...value].length;
      return { name: input.name, value, fits: input.min <= size && size <= input.max };
    });
    if (!values.every(({ fits }) => fits)) return null;
    const inputs = Object.fromEntries(values.map(({ name, value }) => [name, value]));
    return { option: this.option.id, inputs };
  }
}
