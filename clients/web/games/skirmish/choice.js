/** Answering on the board: first a card, then what it is aimed at. The prompt says what may be. */

import { h, icon, promptForm, t } from "../../kit.js";

/**
 * @import {Item, Option, Pick} from "../../core/protocol.js"
 * @import {Table} from "../../kit.js"
 * @typedef {{role: "target" | "source", picked: boolean, tap: () => void}} Offer
 */

/** The prompts whose options are chosen by their cards. Any other has them as buttons. */
const BY_CARD = ["main", "block", "respond"];

/** Owns which card is being used, and fills in the table's draft from taps. */
export class Choice {
  /** A card that can be used in several ways, until one is chosen. @type {string | null} */
  #held = null;
  /** @type {number | undefined} */
  #promptId;
  /** The cards that the board shows, and so the form need not. @type {Set<string>} */
  shown = new Set();

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** Call it before each draw. */
  refresh() {
    const { prompt, draft } = this.table;
    if (prompt?.id === this.#promptId) return;
    this.#promptId = prompt?.id;
    this.#held = null;
    if (prompt?.kind === "main") this.#choose(null);
    else this.#choose(prompt?.kind === "block" ? prompt.options[0] : draft.option);
  }

  /** The card whose use is being put together. */
  get source() {
    return this.table.draft.option?.cards?.[0] ?? this.#held;
  }

  /** What a tap on a card would do, if anything. @param {string} card @returns {Offer | null} */
  offer(card) {
    const { draft, pending } = this.table;
    if (pending) return null;
    const places = draft.picks.flatMap((pick) =>
      pick.from.filter((item) => item.card === card).map(({ id }) => ({ pick, id })),
    );
    if (places.length) {
      const taken = places.find(({ pick, id }) => draft.picked(pick).includes(id));
      const open = places.find(({ pick }) => draft.picked(pick).length < pick.max);
      const { pick, id } = taken ?? open ?? places[0];
      return { role: "target", picked: Boolean(taken), tap: () => draft.toggle(pick, id) };
    }
    const uses = this.#uses(card);
    if (!uses.length) return null;
    const picked = this.source === card;
    const tap = () => {
      if (picked && this.table.prompt?.kind !== "main") return;
      this.#held = picked ? null : card;
      this.#choose(picked || uses.length > 1 ? null : uses[0]);
    };
    return { role: "source", picked, tap };
  }

  /** Use a card at once, if there is nothing to choose. @param {string} card */
  hurry(card) {
    const [use, other] = this.#uses(card);
    if (use && !other && !use.inputs.length) this.table.answer(use.id);
  }

  cancel() {
    if (this.table.prompt?.kind !== "main") return;
    this.#held = null;
    this.#choose(null);
  }

  /** The first pick that still needs something. */
  get wanted() {
    const { draft } = this.table;
    return draft.picks.find((pick) => draft.picked(pick).length < pick.min);
  }

  controls() {
    const { table, source } = this;
    const { prompt, draft } = table;
    const isMain = prompt?.kind === "main";
    const aiming = isMain && (source !== null || Boolean(draft.option));
    const onBoard = (/** @type {Option} */ { cards }) =>
      cards?.some((card) => this.shown.has(card) && this.#uses(card).length);
    // An ability with no card on show, as in a graveyard, is chosen and read before it is used.
    const unseen = (/** @type {Option} */ option) => isMain && option.skill && !onBoard(option);
    /** @param {Option} option */
    const elsewhere = (option) =>
      onBoard(option) ? !option.cards?.includes(source ?? "") : aiming || Boolean(unseen(option));
    /** @param {Option} option */
    const ability = (option) =>
      h(
        "button.sk-ability",
        { key: option.id, "data-ability": option.id, onclick: () => this.#choose(option) },
        icon("eye"),
        h("bdi.clip", option.label),
      );
    const everyone = prompt?.kind === "attack" && draft.picks[0];
    return h(
      ".sk-controls",
      !aiming &&
        prompt?.options.some(unseen) &&
        h(".row.sk-abilities", prompt.options.filter(unseen).map(ability)),
      promptForm(table, { option: elsewhere, item: (item) => this.#onBoard(item) }),
      everyone &&
        everyone.from.length > 1 &&
        h("button", { onclick: () => this.#pickAll(everyone) }, t("All", "全选")),
      aiming && h("button", { onclick: () => this.cancel() }, icon("close"), t("Cancel", "取消")),
    );
  }

  /** @param {string} card */
  #uses(card) {
    const { prompt } = this.table;
    if (!prompt || !BY_CARD.includes(prompt.kind)) return [];
    return prompt.options.filter(({ cards }) => cards?.includes(card));
  }

  /** The only enemy is picked already. A card is not, or a tap on it would unpick it. @param {Option | null} option */
  #choose(option) {
    const { draft } = this.table;
    draft.choose(option?.id ?? null);
    for (const pick of draft.picks) {
      const isForced = pick.min === pick.from.length && !pick.ordered;
      if (isForced && !pick.from.some(({ card }) => card)) this.#pickAll(pick);
    }
  }

  /** @param {Pick} pick */
  #pickAll(pick) {
    const { draft } = this.table;
    for (const { id } of pick.from) if (!draft.picked(pick).includes(id)) draft.toggle(pick, id);
  }

  /** One tap cannot say which of two picks is meant, nor show their order. @param {Item} item */
  #onBoard({ id, card, seat }) {
    const picks = this.table.draft.picks.filter(({ from }) => from.some((each) => each.id === id));
    if (picks.length > 1 || picks[0].ordered) return false;
    // A zone or a face-down card also names a seat, but its id is a path.
    return card ? this.shown.has(card) : seat !== undefined && !id.includes(".");
  }
}
