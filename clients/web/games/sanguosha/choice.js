/**
 * Turns taps on the board into an answer, knowing only the prompt's forms.
 *
 * Options are grouped into modes: plain cards, each skill, each branch. The player is in one mode
 * and has tapped some things. The answer is whichever option of that mode they fill. So options
 * that differ only in a first choice, such as whose sword is borrowed, feel like one.
 *
 * Two things cannot be told from taps. Where a skill can make several kinds of one card, the player
 * names the kind. And a card that is picked may be recast instead of used.
 */

/**
 * @import {Answer, Item, Option, Prompt} from "../../core/protocol.js"
 * @typedef {string} Thing A seat, a card or a face-down card, by the name that `thingOf` gives it.
 * @typedef {{name?: string, label?: string, min: number, max: number, ordered?: boolean}} Bounds
 * @typedef {Bounds & {seats: boolean, items: Map<Thing, Item>}} Slot One with no name is not sent.
 * @typedef {{option: Option, mode: string, slots: Slot[], recasts: boolean}} Way
 */

const PLAIN = "";
const CARD_PROMPTS = ["play", "respond", "rescue", "nullify"];

/** @param {number} seat */
export const seatThing = (seat) => `seat:${seat}`;
/** @param {string} card */
export const cardThing = (card) => `card:${card}`;
/** @param {Thing} thing */
const isSeat = (thing) => thing.startsWith("seat:");

/** @param {Item} item */
function thingOf({ id, seat, card }) {
  if (card !== undefined) return cardThing(card);
  return id === String(seat) ? seatThing(Number(seat)) : `hidden:${id}`;
}

/** @param {Bounds} bounds @param {Item[]} from @returns {Slot} */
function slotOf(bounds, from) {
  const items = new Map(from.map((item) => [thingOf(item), item]));
  return { ...bounds, items, seats: [...items.keys()].every(isSeat) };
}

/** @param {Option} option @param {string[]} hand @returns {Way} */
function wayOf(option, hand) {
  const recasts = option.id.startsWith("recast:") && option.skill !== "recast";
  // Without `as`, `cards` is whose skill this is. In the hand there may be several to choose from.
  const spent = (option.cards ?? [])
    .filter((id) => option.as || recasts || hand.includes(id))
    .map((id) => ({ id, label: id, card: id }));
  const slots = option.inputs.flatMap((input) =>
    input.kind === "pick" ? slotOf(input, input.from) : [],
  );
  if (spent.length) slots.unshift(slotOf({ min: spent.length, max: spent.length }, spent));
  const plain = recasts || (option.as && spent.length);
  const mode = option.skill ?? (plain ? PLAIN : option.id.split(":")[0]);
  return { option, slots, recasts, mode };
}

/** @param {Way} way @param {Thing[][]} held @returns {Answer} */
function answerOf({ option, slots }, held) {
  const inputs = slots.flatMap(({ name, items }, n) =>
    name ? [[name, held[n].map((thing) => items.get(thing)?.id)]] : [],
  );
  return { option: option.id, inputs: Object.fromEntries(inputs) };
}

/** What the taps put in each slot, or null if one has no place. @param {Way} way @param {Thing[]} taps */
function filled({ slots }, taps) {
  /** @type {Thing[][]} */
  const held = slots.map(() => []);
  for (const thing of taps) {
    const at = slots.findIndex(({ items, max }, n) => items.has(thing) && held[n].length < max);
    if (at < 0 || slots.slice(0, at).some(({ min }, n) => held[n].length < min)) return null;
    held[at].push(thing);
  }
  return held;
}

/** Owns the player's taps and mode at one prompt. */
export class Choice {
  /** @type {Thing[]} */
  taps = [];
  /** Which of the mode's `kinds` the player has named. @type {string | null} */
  named = null;
  /** Whether tapping a card entered this mode, so that unpicking the card leaves it. */
  #implied = false;
  /** Picked automatically. A tap on it, out of habit, must not unpick it. @type {Thing | null} */
  #assumed = null;
  /** @type {Way[]} */
  #ways;
  #home;

  /** @param {Prompt | null} prompt @param {string[]} [hand] */
  constructor(prompt, hand = []) {
    this.prompt = prompt;
    const all = prompt?.options.map((option) => wayOf(option, hand)) ?? [];
    const weighty = (/** @type {Way} */ { option, slots }) =>
      slots.length || prompt?.kind === "general" || (prompt?.kind === "play" && option.skill);
    this.#ways = all.filter(weighty);
    /** The options that take one press of a button. */
    this.buttons = all.filter((way) => !weighty(way)).map(({ option }) => option);
    const free = [...CARD_PROMPTS, "general"].includes(prompt?.kind ?? "");
    this.#home = free ? PLAIN : (this.#ways[0]?.mode ?? PLAIN);
    this.mode = this.#home;
    this.#suggest();
  }

  /** The first option of each mode but the plain one. */
  get modes() {
    const named = this.#ways.filter(({ mode }) => mode !== PLAIN);
    return new Map(named.toReversed().map(({ mode, option }) => [mode, option]));
  }

  /** Whether there is anything to choose on the board. */
  get open() {
    return this.#ways.length > 0;
  }

  get begun() {
    return this.taps.length > 0 || this.mode !== this.#home;
  }

  /** The kinds that the player must choose between in this mode, if any. */
  get kinds() {
    return this.#kindsIn(this.mode);
  }

  get naming() {
    return !this.named && this.kinds.length > 0;
  }

  get mayRecast() {
    return this.#ways.some(({ recasts }) => recasts);
  }

  /** The answer that recasts the picked cards. @returns {Answer | null} */
  get recast() {
    const cards = this.taps.filter((thing) => !isSeat(thing));
    for (const way of this.#ways.filter(({ recasts, mode }) => recasts && mode === this.mode)) {
      const held = filled(way, cards);
      if (held && way.slots.every(({ min }, n) => held[n].length >= min))
        return answerOf(way, held);
    }
    return null;
  }

  /** The option that the taps so far lead to, and how much of it they fill. */
  get progress() {
    if (this.mode === PLAIN && !this.taps.length) return null;
    if (this.naming) return null;
    const fitting = this.#current.flatMap((way) => {
      const held = filled(way, this.taps);
      if (!held) return [];
      const lacking = way.slots.find(({ min }, n) => held[n].length < min);
      return { ...way, held, lacking };
    });
    const uses = fitting.filter(({ recasts }) => !recasts);
    return uses.find(({ lacking }) => !lacking) ?? uses[0] ?? fitting[0] ?? null;
  }

  /** @returns {Answer | null} */
  get answer() {
    const { progress } = this;
    if (!progress || progress.lacking || progress.recasts) return null;
    return answerOf(progress, progress.held);
  }

  /** The seats picked, slot by slot. A later slot is what an earlier one is aimed at. */
  get aims() {
    const { slots = [], held = [] } = this.progress ?? {};
    return slots
      .map(({ seats, items }, n) => (seats ? held[n].map((it) => Number(items.get(it)?.seat)) : []))
      .filter((picked) => picked.length);
  }

  /** Everything that this mode's options mention. */
  get items() {
    const slots = this.#current.flatMap((way) => way.slots);
    return new Map(slots.flatMap(({ items }) => [...items]));
  }

  /** How a thing can be tapped now, if at all. @param {Thing} thing */
  offer(thing) {
    if (this.naming && isSeat(thing)) return null;
    const picked = this.taps.includes(thing);
    if (picked || this.#adding(thing)) return { picked, as: undefined };
    const way = this.#otherUse(thing);
    if (!way) return null;
    const converts = way.mode !== PLAIN && !this.#kindsIn(way.mode).length;
    return { picked, as: converts ? way.option.as : undefined };
  }

  /** @param {Thing} thing */
  tap(thing) {
    const habit = thing === this.#assumed && this.taps.includes(thing);
    this.#assumed = null;
    if (habit) return;
    if (this.taps.includes(thing)) {
      this.taps = this.#settled(this.taps.filter((other) => other !== thing));
      if (this.#implied && !this.taps.length) this.clear();
      return;
    }
    const [taps, way] = [this.#adding(thing), this.#otherUse(thing)];
    if (way) {
      [this.mode, this.#implied, this.named] = [way.mode, way.mode !== PLAIN, null];
      this.taps = this.#settled([thing, ...this.taps.filter(isSeat)]);
    } else if (taps) this.taps = taps;
    this.#aimAtOnlyTarget();
  }

  /** Enter a mode or leave it, keeping the taps that still make sense. @param {string} mode */
  toggle(mode) {
    [this.mode, this.#implied] = [mode === this.mode ? this.#home : mode, false];
    this.name(null);
  }

  /** Name one of the mode's `kinds`, or take the name back. @param {string | null} kind */
  name(kind) {
    this.named = kind;
    this.taps = this.#settled(this.taps);
    this.#aimAtOnlyTarget();
  }

  clear() {
    [this.mode, this.taps, this.#implied, this.named] = [this.#home, [], false, null];
  }

  /** Show an answer, such as a hint, as if it had been tapped. @param {Answer} answer */
  fill({ option, inputs }) {
    this.clear();
    const way = this.#ways.find((each) => each.option.id === option);
    if (!way) return;
    this.mode = way.mode;
    if (this.kinds.length) this.named = way.option.as ?? null;
    this.taps = way.slots.flatMap(({ name, items }) =>
      name
        ? [inputs?.[name] ?? []].flat().flatMap((id) => {
            const item = [...items.values()].find((each) => each.id === id);
            return item ? thingOf(item) : [];
          })
        : [...items.keys()],
    );
  }

  get #current() {
    const { mode, named } = this;
    return this.#ways.filter((way) => way.mode === mode && (!named || way.option.as === named));
  }

  /** What a skill makes, if one card could become more than one kind. @param {string} mode */
  #kindsIn(mode) {
    if (mode === PLAIN) return [];
    const makers = this.#ways.filter((way) => way.mode === mode && way.option.as);
    const ambiguous = makers.some(({ option, slots: [first] }) =>
      makers.some(
        ({ option: other, slots: [its] }) =>
          other.as !== option.as &&
          [...(first?.items.keys() ?? [])].some((it) => its?.items.has(it)),
      ),
    );
    return ambiguous ? [...new Set(makers.map(({ option }) => String(option.as)))] : [];
  }

  /** Make the first taps: a response's card, or the present order of cards to arrange. */
  #suggest() {
    const [slot] = this.#ways.find(({ mode }) => mode === this.mode)?.slots ?? [];
    const things = [...(slot?.items.keys() ?? [])];
    if (slot?.ordered && slot.min === things.length) this.taps = things;
    if (slot && !slot.name && this.prompt?.optional)
      [this.taps, this.#assumed] = [things, things[0]];
  }

  #aimAtOnlyTarget() {
    if (!this.progress?.lacking?.seats) return;
    const [only, other] = this.#additions().filter(isSeat);
    if (only && !other) [this.taps, this.#assumed] = [[...this.taps, only], only];
  }

  /** @param {Thing[]} taps */
  #fits(taps) {
    return this.#current.some((way) => filled(way, taps));
  }

  /** As many of the taps as fit together, cards first. @param {Thing[]} taps */
  #settled(taps) {
    /** @type {Thing[]} */
    const kept = [];
    for (const thing of [...taps.filter((each) => !isSeat(each)), ...taps.filter(isSeat)]) {
      if (this.#fits([...kept, thing])) kept.push(thing);
    }
    return kept;
  }

  /** The things that could be tapped without letting go of another. */
  #additions() {
    const { taps } = this;
    return [...this.items.keys()].filter((it) => !taps.includes(it) && this.#fits([...taps, it]));
  }

  /** The taps with this one too. One too many takes the latest one's place. @param {Thing} thing */
  #adding(thing) {
    const { taps } = this;
    const all = this.#settled([...taps, thing]);
    if (all.length > taps.length || this.#fits([...taps, thing])) return all;
    if (isSeat(thing) && this.#additions().some(isSeat)) return null;
    const latest = taps.findLastIndex((other) => isSeat(other) === isSeat(thing));
    const swapped = latest < 0 ? [] : this.#settled(taps.with(latest, thing));
    return swapped.includes(thing) ? swapped : null;
  }

  /** While no skill has been chosen, a card's own use, or else its conversion. @param {Thing} thing */
  #otherUse(thing) {
    if (this.mode !== PLAIN && !this.#implied) return undefined;
    const uses = this.#ways.filter(({ slots: [it] }) => it && !it.name && it.items.has(thing));
    return uses.find(({ mode }) => mode === PLAIN) ?? uses[0];
  }
}
