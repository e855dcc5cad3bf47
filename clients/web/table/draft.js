/** The answer that the player is putting together. The board and the form both work on it. */

/** @import {Answer, Item, NumberInput, Option, Pick, Prompt, Text} from "../core/protocol.js" */

/**
 * A test of whether a set has room for all these ids. Items of one group stand for each other.
 * @param {Pick} pick @param {string[]} ids
 */
function within(pick, ids) {
  const kind = (/** @type {Item} */ { id, group }) => (group ? `group ${group}` : `item ${id}`);
  const kinds = new Map(pick.from.map((item) => [item.id, kind(item)]));
  return (/** @type {string[]} */ set) => {
    const spare = set.map((id) => kinds.get(id));
    return ids.every((id) => {
      const place = spare.indexOf(kinds.get(id));
      return place >= 0 && spare.splice(place, 1).length > 0;
    });
  };
}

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
    const forms =
      prompt?.options.filter(({ inputs, interrupt }) => inputs.length && !interrupt) ?? [];
    // The usual shape, "do this, or pass", needs no click to open it.
    if (forms.length === 1 && forms[0] === prompt?.options[0]) this.option = forms[0];
  }

  /** Choose an option by its id, or none, and forget what was picked. @param {string | null} id */
  choose(id) {
    this.option = this.#prompt?.options.find((option) => option.id === id) ?? null;
    this.#picks.clear();
    // Another option's number of the same name may have other bounds.
    for (const { kind, name } of this.option?.inputs ?? []) {
      if (kind === "number") this.#texts.delete(name);
    }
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
      if (Array.isArray(value)) this.#picks.set(name, value);
      else this.#texts.set(name, String(value));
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

  /** Pick the set after the one that is picked, or the first. @param {Pick} pick */
  nextSet(pick) {
    const sets = pick.sets ?? [];
    const picked = this.picked(pick);
    const place = sets.findIndex(
      (set) => set.length === picked.length && within(pick, picked)(set),
    );
    this.#picks.set(pick.name, sets[(place + 1) % sets.length]);
  }

  /** @param {Pick} pick */
  clear(pick) {
    this.#picks.delete(pick.name);
  }

  /**
   * How a seat, a card or a cell on the board can be picked, if the chosen option offers it.
   * One that is `hopeless` is in none of the pick's sets.
   * @param {{seat: number} | {card: string} | {cell: string}} thing
   */
  offer(thing) {
    for (const pick of this.picks) {
      const item = pick.from.find(({ seat, card, cell }) => {
        if ("card" in thing) return card === thing.card;
        return "cell" in thing ? cell === thing.cell : seat === thing.seat && !card && !cell;
      });
      if (!item) continue;
      return {
        item,
        hopeless: Boolean(pick.sets && !pick.sets.some(within(pick, [item.id]))),
        picked: this.picked(pick).includes(item.id),
        toggle: () => this.toggle(pick, item.id),
      };
    }
    return null;
  }

  /** @param {Text | NumberInput} input */
  text(input) {
    return this.#texts.get(input.name) ?? (input.kind === "number" ? String(input.min) : "");
  }

  /** The number that has been entered, if it fits. @param {NumberInput} input */
  number(input) {
    const { min, max, step } = input;
    const value = Number.parseFloat(this.text(input));
    return min <= value && value <= max && (value - min) % step === 0 ? value : null;
  }

  /** @param {Text | NumberInput} input @param {string} text */
  write(input, text) {
    this.#texts.set(input.name, text);
  }

  /** The answer, once it fits its form. @returns {Answer | null} */
  get answer() {
    if (!this.option) return null;
    const values = this.option.inputs.map((input) => {
      if (input.kind === "number") {
        const number = this.number(input);
        return { name: input.name, value: number ?? 0, fits: number !== null };
      }
      if (input.kind === "pick" && input.sets) {
        const ids = this.picked(input);
        const fits = input.sets.filter((set) => set.length === ids.length).some(within(input, ids));
        return { name: input.name, value: ids, fits };
      }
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
