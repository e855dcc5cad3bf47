/**
 * The 52 cards. Each stays one element for the whole game, placed by CSS variables, so every
 * move, undo and replay step is animated by a transition.
 */

import { animate, h, icon, listed, suit, suitName, t } from "../../kit.js";
import { Gestures } from "./gestures.js";
import { landing, layOut, RANKS, readMove, SUITS } from "./piles.js";

/**
 * @import {GameEvent, Json, Table} from "../../kit.js"
 * @import {Piles} from "./piles.js"
 */

const DEAL_STEP_MS = 16;
const AUTO_STEP_MS = 110;
const IN_FLIGHT = 100;

/** @param {Table} table @param {() => Json | undefined} play */
export function tableau(table, play) {
  /** @type {Piles} */
  let piles = new Map();
  /** When each card of the latest move sets off. @type {Map<string, number>} */
  let flights = new Map();
  const gestures = new Gestures(table, () => piles);

  /** @param {GameEvent[]} events */
  function happened(events) {
    /** @type {Json[]} */
    const played = events.flatMap((event) => (event.type === "moved" ? event.played : []));
    flights = new Map(
      played.flatMap(({ cards }, turn) =>
        cards.map((/** @type {string} */ card) => [card, turn * AUTO_STEP_MS]),
      ),
    );
  }

  /** @param {string} place @param {boolean} target */
  function pile(place, target) {
    const cards = piles.get(place) ?? [];
    const shown = place[0] === "f" ? cards.slice(-1) : cards;
    const props = {
      "data-place": place,
      "aria-label": `${placeName(place)}: ${listed(shown.map(cardName)) || t("empty", "空")}`,
      class: { column: place[0] === "t", target },
      style: position(place, 0, 0),
      disabled: !table.prompt,
      onclick: () => gestures.point(place),
    };
    return h("button.pile", props, place[0] === "f" ? suit(place[1]) : h("span.key", key(place)));
  }

  /** @param {string} name @param {string} place @param {string[]} targets */
  function card(name, place, targets) {
    const cards = piles.get(place) ?? [];
    const row = cards.indexOf(name);
    const count = cards.length - row;
    const hint = readMove(table.hint?.option ?? "");
    const held = gestures.held?.from === place && count <= (gestures.held.count ?? 1);
    const props = {
      key: name,
      "data-card": name,
      "data-place": place,
      "aria-hidden": true,
      class: {
        red: "DH".includes(name[1]),
        held,
        buried: count > 1 && place[0] === "t",
        target: count === 1 && targets.includes(place),
        hinted: hint?.from === place && count <= hint.count,
      },
      style: {
        ...position(place, row, cards.length),
        "z-index": row + 1 + (held ? 2 * IN_FLIGHT : flights.has(name) ? IN_FLIGHT : 0),
        "--wait": `${flights.get(name) ?? 0}ms`,
      },
      onpointerdown: (/** @type {PointerEvent} */ event) => gestures.lift(event, place, count),
      created: (/** @type {Element} */ element) => deal(element, place, row),
    };
    const court = "JQK".includes(name[0]);
    return h(
      ".card",
      props,
      h("span.index.one-row", rankName(name), suit(name[1])),
      h("span.pip.centred", { class: { court } }, court && icon("crown"), suit(name[1])),
    );
  }

  /** @param {Element} element @param {string} place @param {number} row */
  function deal(element, place, row) {
    if (play()?.moves !== 0 || place[0] !== "t") return;
    const from = { transform: "translate(calc(50cqw - 50%), 110cqh) rotate(-30deg)", offset: 0 };
    const delay = (row * 8 + Number(place[1])) * DEAL_STEP_MS;
    animate(element, [from], { delay, duration: 420, fill: "backwards" });
  }

  function draw() {
    const sent = readMove(table.pending?.option ?? "");
    if (sent) flights = new Map();
    piles = layOut(play()?.board, sent);
    queueMicrotask(() => gestures.catchUp());
    for (const name of (sent && piles.get(sent.to)?.slice(-sent.count)) || []) flights.set(name, 0);
    const hint = table.pending ? null : readMove(table.hint?.option ?? "");
    const targets = hint && !gestures.held ? [landing(piles, hint)] : gestures.targets();
    const places = new Map(
      [...piles].flatMap(([place, cards]) => cards.map((name) => [name, place])),
    );
    const deck = SUITS.flatMap((letter) => RANKS.map((rank) => rank + letter));
    return h(
      ".fc-board.felt",
      h(
        ".spread",

        [...piles].map(([place, cards]) => pile(place, !cards.length && targets.includes(place))),
        deck.map((name) => card(name, places.get(name) ?? "", targets)),
      ),
    );
  }

  return { draw, happened };
}

/** @param {string} place @param {number} row @param {number} size */
function position([kind, which], row, size) {
  const column = kind === "t";
  return {
    "--across": kind === "f" ? 4 + SUITS.indexOf(which) : which,
    "--below": Number(column),
    "--row": column ? row : 0,
    "--gaps": Math.max(1, size - 1),
  };
}

/** @param {string} card */
function rankName([rank]) {
  return rank === "T" ? "10" : rank;
}

/** @param {string} card */
function cardName(card) {
  return t(`${rankName(card)} of ${suitName(card[1])}`, suitName(card[1]) + rankName(card));
}

/** @param {string} place */
function placeName([kind, which]) {
  if (kind === "f") return t(`Home, ${suitName(which)}`, `回收区${suitName(which)}`);
  const name = key(kind + which);
  return kind === "c" ? t(`Cell ${name}`, `空当 ${name}`) : t(`Column ${name}`, `第 ${name} 列`);
}

/** A cell's or a column's name in the log, and its key. @param {string} place */
function key([kind, which]) {
  return (kind === "c" ? "abcd" : "12345678")[Number(which)];
}
