/** What just happened, shown where it happened: blows, numbers, arrivals and deaths. */

import { afterDraw, animate, h } from "../../kit.js";
import { find, Popups, spotOf } from "../../table/card-table.js";
import { cardFace } from "./card.js";

/**
 * @import {Child, GameEvent, Json, Table} from "../../kit.js"
 * @import {Catalog} from "./catalog.js"
 * @import {Spot} from "../../table/card-table.js"
 */

const POPUP_MS = 1700;
const BLOW_MS = 260;
const MOST_EVENTS = 80;
const MOST_SHOWN = 5;
/** Numbers whose change is plain enough without a figure. */
const NO_FIGURE = ["mana", "max_mana", "ready", "settled", "damage"];

/** @param {string} id */
const cardAt = (id) => `[data-card="${CSS.escape(id)}"]`;
/** @param {number} seat */
const seatAt = (seat) => `[data-side="${seat}"] .sk-life`;
/** @param {Json} target */
const targetAt = ({ card, seat }) => (card ? cardAt(card.id) : seatAt(seat));

/** @param {string} selector */
function spotAt(selector) {
  const element = find(selector);
  return element && spotOf(element);
}

export class Animations {
  #popups = new Popups();
  /** The battle as it was last drawn. It is gone from the view by the time that it is fought. @type {Json | undefined} */
  #battle;

  /** @param {Table} table @param {Catalog} catalog */
  constructor(table, catalog) {
    this.table = table;
    this.catalog = catalog;
  }

  draw() {
    this.#battle = this.table.public.battle;
    return h(".sk-popups.popups", { "aria-hidden": true }, [...this.#popups.shown]);
  }

  /** Called before the redraw, while the page still shows the table as it was. @param {GameEvent[]} all */
  happened(all) {
    const events = all.filter(({ type }) => type !== "traced").slice(0, MOST_EVENTS);
    if (!all.length) this.#popups.shown.clear();
    const pieces = [...document.querySelectorAll(".sk-game [data-card]")];
    const before = pieces.map((element) => ({
      id: element.getAttribute("data-card") ?? "",
      kind: element.getAttribute("data-kind") ?? "",
      zone: element.closest("[data-zone]")?.getAttribute("data-zone"),
      spot: spotOf(element),
    }));
    const blows = this.#blows(events);
    afterDraw(() => {
      const gone = before.filter(({ id }) => !find(cardAt(id)));
      /** @param {string} selector */
      const spot = (selector) =>
        spotAt(selector) ?? gone.find(({ id }) => cardAt(id) === selector)?.spot ?? null;
      /** A card has a new id in each zone, so it is known by its kind. @param {string} zone @param {string} kind */
      const left = (zone, kind) => {
        const index = gone.findIndex((each) => each.zone === zone && each.kind === kind);
        return index < 0 ? null : gone.splice(index, 1)[0].spot;
      };
      for (const [from, to] of blows) lunge(find(from), spot(from), spot(to));
      const delay = blows.length ? BLOW_MS : 0;
      this.#numbers(events, spot, delay);
      for (const event of events) {
        if (event.type === "cards_moved") this.#moved(event, left, delay);
        if (event.type === "revealed") this.#holdUp(event.kinds);
        if (event.type === "effect_ran") glow(event);
      }
    });
  }

  /** Each attacker and what it strikes, if that is now. @param {GameEvent[]} events */
  #blows(events) {
    const declared = events.find(({ type }) => type === "attacked");
    const { attackers = [], defender, blocks = {} } = declared ?? this.#battle ?? {};
    if (this.table.public.battle?.attackers.length && !this.table.ended) return [];
    const blocked = events.filter(({ type }) => type === "blocked");
    return /** @type {Json[]} */ (attackers).map((attacker) => {
      const id = attacker.id ?? attacker;
      const blocker = blocks[id] ?? blocked.find((each) => each.attacker.id === id)?.blocker.id;
      return [cardAt(id), blocker ? cardAt(blocker) : seatAt(defender)];
    });
  }

  /** One figure for each thing that changed. @param {GameEvent[]} events @param {(selector: string) => Spot | null} spot @param {number} delay */
  #numbers(events, spot, delay) {
    /** @type {Map<string, Map<string, number>>} */
    const sums = new Map();
    for (const { type, target, name, by, amount } of events) {
      if (type !== "damaged" && type !== "changed") continue;
      const what = type === "damaged" ? "damage" : name;
      if (type === "changed" && NO_FIGURE.includes(name)) continue;
      const own = sums.get(targetAt(target)) ?? new Map();
      sums.set(targetAt(target), own.set(what, (own.get(what) ?? 0) + (by ?? -amount)));
    }
    for (const [selector, own] of sums) {
      const figures = [...own].map(([what, by]) => {
        const sign = `${by < 0 ? "−" : "+"}${Math.abs(by)}`;
        if (what === "damage" || what === "life") return h("b", { class: { hurt: by < 0 } }, sign);
        return h("small", this.catalog.ability(what).name, by !== 1 && ` (${sign})`);
      });
      const look = selector.endsWith(".sk-life") ? "figure beside" : "figure";
      this.#popup(look, spot(selector), figures, delay);
    }
  }

  /** @param {GameEvent} event @param {(zone: string, kind: string) => Spot | null} left @param {number} delay */
  #moved({ origin = "", reason, cards = [] }, left, delay) {
    for (const { id, kind } of cards) {
      const [was, piece] = [left(origin, kind), find(cardAt(id))];
      const face = cardFace(this.catalog.kind(kind));
      if (reason === "cast") this.#holdUp([kind]);
      else if (piece) arrive(piece, was ?? spotAt(`[data-zone="${CSS.escape(origin)}"]`));
      else this.#popup("fallen", was, face, delay);
    }
  }

  /** Hold cards up over the middle of the table. @param {string[]} kinds */
  #holdUp(kinds) {
    const faces = kinds.slice(0, MOST_SHOWN).map((kind) => cardFace(this.catalog.kind(kind)));
    this.#popup("cast", spotAt(".sk-middle"), faces);
  }

  /** @param {string} look @param {Spot | null} spot @param {Child} content */
  #popup(look, spot, content, delay = 0) {
    if (!spot) return;
    const style = {
      left: `${spot.x}px`,
      top: `${spot.y}px`,
      "--width": `${spot.width}px`,
      "--delay": `${delay}ms`,
    };
    const popup = (/** @type {number} */ key) =>
      h(".sk-popup", { key, class: look, style }, content);
    this.#popups.show(popup, POPUP_MS + delay);
  }
}

/** @param {Element | null} piece @param {Spot | null} from @param {Spot | null} to */
function lunge(piece, from, to) {
  if (!from || !to) return;
  const reach = `${(to.x - from.x) * 0.8}px ${(to.y - from.y) * 0.8}px`;
  const frames = { translate: ["0 0", reach, "0 0"], zIndex: [5, 5, 5] };
  animate(piece, frames, { duration: 2 * BLOW_MS, easing: "ease-in-out" });
}

/** @param {Element} piece @param {Spot | null} from */
function arrive(piece, from) {
  const to = spotOf(piece);
  const away = from ? `${from.x - to.x}px ${from.y - to.y}px` : "0 0";
  const frames = { translate: [away, "0 0"], scale: [0.5, 1], opacity: [0.2, 1] };
  animate(piece, frames, { duration: 480 });
}

/** @param {GameEvent} event */
function glow({ seat, ability }) {
  const kind = `[data-kind="${CSS.escape(ability)}"]`;
  const piece = find(`[data-side="${seat}"] ${kind}`) ?? find(`.sk-middle ${kind}`);
  const filter = ["none", "brightness(1.5) drop-shadow(0 0 14px #f3c065)", "none"];
  animate(piece, { filter }, { duration: 900, easing: "ease-in-out" });
}
