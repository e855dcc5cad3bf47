/** Cards as things on the table: they can be picked, and read at full size. */

import { h, icon, instead, openDialog, t } from "../../kit.js";
import { cardFace, closeUp, spoken } from "./card.js";
import { mark } from "./icons.js";

/**
 * @import {Child, Json, Table} from "../../kit.js"
 * @import {Catalog} from "./catalog.js"
 * @import {Choice} from "./choice.js"
 */

const LENS_WIDTH = 250;
const LENS_HEIGHT = 470;
const LONG_PRESS_MS = 550;

export class Pieces {
  /** The card under the mouse or the focus, and where to enlarge it. @type {{id: string, style: Json} | null} */
  #pointed = null;
  #press = 0;

  /** @param {Table} table @param {Catalog} catalog @param {Choice} choosing */
  constructor(table, catalog, choosing) {
    this.table = table;
    this.catalog = catalog;
    this.choosing = choosing;
  }

  /** @param {Json} card @param {Child} [face] */
  draw(card, face = cardFace(this.catalog.kind(card.kind), card)) {
    const { catalog, choosing } = this;
    const offer = choosing.offer(card.id);
    const fight = this.#fight(card.id);
    const { sides, active } = this.table.public;
    const isActive = sides[active].field.includes(card);
    const idle = card.ready === false ? "resting" : card.fresh && isActive && "fresh";
    const read = () => openDialog(catalog.kind(card.kind).name, () => closeUp(catalog, card));
    const props = {
      key: card.id,
      type: "button",
      class: { resting: card.ready === false, attacking: fight?.attacks },
      "data-card": card.id,
      "data-kind": card.kind,
      "data-glide": card.id,
      "data-offer": offer?.role,
      "aria-pressed": offer?.picked,
      "aria-label": [spoken(catalog, card), fight?.words].filter(Boolean).join(" · "),
      onclick: () => {
        this.#pointed = null;
        (offer?.tap ?? read)();
      },
      ondblclick: () => offer?.role === "source" && choosing.hurry(card.id),
      // Not every phone makes a long press into a `contextmenu`.
      onpointerdown: (/** @type {PointerEvent} */ { pointerType }) => {
        if (pointerType === "touch") this.#press = setTimeout(read, LONG_PRESS_MS);
      },
      onpointerup: () => clearTimeout(this.#press),
      oncontextmenu: instead(read),
      onpointerenter: (/** @type {PointerEvent} */ { pointerType, target }) =>
        pointerType === "mouse" && this.#point(card.id, /** @type {Element} */ (target)),
      onfocus: (/** @type {{target: Element}} */ { target }) =>
        target.matches(":focus-visible") && this.#point(card.id, target),
      onpointerleave: () => {
        clearTimeout(this.#press);
        this.#pointed = null;
      },
      onblur: () => (this.#pointed = null),
    };
    return h(
      "button.sk-piece.bare",
      props,
      face,
      counters(catalog, card),
      idle && !fight && h("span.sk-badge.rest", mark(idle)),
      fight && h("span.sk-badge.fight", mark(fight.attacks ? "power" : "toughness"), fight.pair),
      offer?.picked && h("span.sk-tick", icon("check")),
    );
  }

  /** @param {Json[]} cards All that are on show. */
  lens(cards) {
    const card = cards.find(({ id }) => id === this.#pointed?.id);
    const props = { style: this.#pointed?.style, key: card?.id, "aria-hidden": true };
    return card && h(".sk-lens", props, closeUp(this.catalog, card));
  }

  /** @param {string} id @param {Element} element */
  #point(id, element) {
    const board = element.closest(".sk-game")?.getBoundingClientRect();
    if (!board || board.width < 3 * LENS_WIDTH) return;
    const { left, right, top } = element.getBoundingClientRect();
    const x = right + LENS_WIDTH + 28 < board.right ? right + 16 : left - LENS_WIDTH - 16;
    const y = Math.max(10, Math.min(top - board.top - 60, board.height - LENS_HEIGHT));
    this.#pointed = { id, style: { left: `${x - board.left}px`, top: `${y}px` } };
  }

  /** An attacker and its blocker bear the same number. @param {string} id */
  #fight(id) {
    const { attackers = [], blocks = {} } = this.table.public.battle ?? {};
    const attacks = attackers.includes(id);
    const attacker = attacks ? id : Object.keys(blocks).find((each) => blocks[each] === id);
    if (!attacker) return null;
    const pair = attacker in blocks && attackers.indexOf(attacker) + 1;
    return { attacks, pair, words: attacks ? t("attacking", "进攻中") : t("blocking", "阻挡中") };
  }
}

/** @param {Catalog} catalog @param {Json} bearer A card or a player. */
export function counters(catalog, bearer) {
  const held = Object.entries(bearer.counters ?? {}).map(([id, count]) => {
    const { name, text } = catalog.ability(id);
    return h("span.clip", { key: id, title: text }, name, count > 1 && ` ×${count}`);
  });
  return held.length > 0 && h("span.sk-counters.row.centre", held);
}

/** Show some cards, with how many there are of each. @param {Catalog} catalog @param {string} title @param {[string, number][]} copies */
export function openSpread(catalog, title, copies) {
  const cards = copies.map(([kind, count]) =>
    h("li", cardFace(catalog.kind(kind)), count > 1 && h("b.sk-copies", `×${count}`)),
  );
  openDialog(title, () =>
    cards.length ? h("ul.sk-spread", cards) : h("p.muted", t("No cards.", "没有牌。")),
  );
}
