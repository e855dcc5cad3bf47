/** The middle of the table: the piles, the cards just played, and cards laid out to choose from. */

import { animate, h, listed, t } from "../../kit.js";
import { phaseList } from "../../table/card-table.js";
import { offset, seatElement } from "./animations.js";
import { cardBack, cardFace } from "./card.js";
import { cardThing } from "./choice.js";
import { challenger } from "./claims.js";
import {
  explainCard,
  explainDiscards,
  explainPile,
  explainSeat,
  roleTag,
  skillText,
  tappableCard,
} from "./explain.js";
import { ROLES, term } from "./names.js";

/**
 * @import {Item} from "../../core/protocol.js"
 * @import {Child, GameEvent, Json} from "../../kit.js"
 * @import {Scene} from "./scene.js"
 * @typedef {{card?: string, kind?: string, seat?: number, deed: Child, verdict?: string, claimed?: boolean}} Play
 */

const PHASES = ["start", "judgement", "draw", "play", "discard", "end"];
const MOST_PLAYS = 5;
const MOST_EVENTS = 120;

/** @param {Scene} scene */
export function middle(scene) {
  const laid = scene.choice.naming ? kindTray(scene) : tray(scene);
  return h(".sgs-middle", piles(scene), laid || trail(scene), tip(scene) || phases(scene));
}

/** @param {Scene} scene */
function piles(scene) {
  const { round, draw_pile: left, discards, piles: shared = {} } = scene.table.public;
  return h(
    ".sgs-piles.row.centre.muted",
    round > 0 && h("b", t(`Round ${round}`, `第 ${round} 轮`)),
    h("span.deck", t("Deck ", "牌堆 "), h("b", left)),
    h(
      "button.plain",
      { onclick: () => explainDiscards(scene) },
      t("Discards", "弃牌"),
      h("b", Object.keys(discards).length),
    ),
    Object.entries(shared).map(([id, { size }]) =>
      h(
        "button.plain",
        { onclick: () => explainPile(scene, id) },
        scene.names.pile(id),
        h("b", size),
      ),
    ),
    living(scene),
  );
}

/** How many of each role have not died. @param {Scene} scene */
function living({ table }) {
  const { roles, seats } = table.public;
  const fallen = Object.values(seats).filter(({ dead }) => dead);
  const tags = ROLES.slice(1)
    .filter((role) => roles?.[role])
    .map((role) => {
      const left = roles[role] - fallen.filter((state) => state.role === role).length;
      return roleTag(role, ` ${left}`);
    });
  return h(".living", { title: t("Still alive", "存活身份") }, tags);
}

/** @param {Scene} scene */
function phases({ table }) {
  const { phase } = table.public;
  const named = PHASES.map((id) => [id, term(id)]);
  return phaseList(phase && !table.ended ? named : [], phase);
}

/** The text of what the player is about to use, or is being asked about. @param {Scene} scene */
function tip({ table, names, choice }) {
  const { option } = choice.progress ?? {};
  const { skill, kind, contest } = table.prompt?.about ?? {};
  const card = choice.items.get(choice.taps.at(-1) ?? "")?.card;
  const picksCards = !table.prompt?.optional && table.prompt?.kind !== "play";
  if (card && picksCards && !contest)
    return h("p.sgs-tip.one-row", skillText(names.card(card).kind));
  const id = table.prompt?.optional
    ? (skill ?? kind)
    : (option?.skill ?? option?.as ?? skill ?? kind);
  const about = id && (id === option?.skill ? names.usable(id) : names.skill(id));
  return about?.text && h("p.sgs-tip.one-row", skillText(about));
}

/** The cards that an event puts on the table. @param {Scene} scene @param {GameEvent} event @returns {Play[]} */
function playsOf(scene, event) {
  const { names } = scene;
  const { type, seat, kind, cards = [], targets = [], skill } = event;
  /** @param {Omit<Play, "card">} play */
  const each = (play) => cards.map((/** @type {string} */ card) => ({ ...play, card }));
  if (type === "contested") {
    const verdict = event.won ? t("Wins", "赢") : t("No win", "没赢");
    return event.seats.map((/** @type {number} */ each, /** @type {number} */ n) => ({
      seat: each,
      card: cards[n],
      deed: n ? "" : names.skill(skill).name,
      verdict: n ? undefined : verdict,
    }));
  }
  if (type === "declared" && "stands" in event) return settled(scene, event);
  if (["card_used", "card_played", "declared"].includes(type)) {
    /** @type {number[]} */
    const others = targets.filter((/** @type {number} */ target) => target !== seat);
    const aimed = others.length > 2 ? t("many", "多人") : listed(others.map((it) => names.who(it)));
    const deed = aimed ? `→ ${aimed}` : skill && names.skill(skill).name;
    if (type === "declared")
      return [{ seat, kind, deed, claimed: true, verdict: t("Claimed", "声称") }];
    return cards.length ? each({ seat, kind, deed }) : [{ seat, kind, deed }];
  }
  if (type === "judged" && !event.final) {
    const deed = names.skill(event.reason).name;
    return [{ seat, card: event.card, deed, verdict: t("Judgement", "判定") }];
  }
  if (type === "revealed") return each({ seat, deed: t("shown", "展示") });
  if (type !== "cards_moved") return [];
  const from = event.origin.seat;
  if (event.reason === "retrial")
    return each({ seat: from, deed: "", verdict: t("Retrial", "改判") });
  if (event.reason === "resolve") return each({ seat: from, deed: t("takes effect", "结算") });
  if (event.to.zone !== "discard_pile" || from === undefined) return [];
  const deed = event.reason === "recast" ? t("recast", "重铸") : t("discarded", "弃置");
  return each({ seat: from, deed });
}

/** How a claim ended, unless it simply went ahead. @param {Scene} scene @param {GameEvent} event @returns {Play[]} */
function settled({ table, names }, event) {
  const { seat, kind, stands } = event;
  const doubter = challenger(table.events, event);
  if (stands && doubter === undefined) return [];
  const who = doubter !== undefined && names.who(doubter);
  const deed = who && t(`challenged by ${who}`, `${who}质疑`);
  return [{ seat, kind, deed, verdict: stands ? t("True", "为真") : t("False", "作废") }];
}

/** The latest cards, newest last. Those of an earlier turn are faint. @param {Scene} scene */
function trail(scene) {
  const { table, names } = scene;
  const { events } = table;
  /** @type {Child[]} */
  const shown = [];
  const nullified = new Set();
  /** The final judgements, by their cards. @type {Map<string, GameEvent>} */
  const judgements = new Map();
  let past = false;
  const first = Math.max(0, events.length - MOST_EVENTS);
  for (let at = events.length - 1; at >= first && shown.length < MOST_PLAYS; at -= 1) {
    const event = events[at];
    past ||= event.type === "turn_began";
    if (event.type === "nullified") nullified.add(event.kind);
    if (event.type === "judged" && "hit" in event) judgements.set(event.card, event);
    const used = event.type === "card_used" && nullified.delete(event.kind);
    // A delayed trick is nullified as it takes effect, long after it was used.
    const delayed = event.reason === "resolve" && nullified.size > 0;
    if (delayed) nullified.clear();
    const voided = delayed || (used && event.targets.length === 1);
    const plays = playsOf(scene, event).map((play, index) => {
      const { seat, deed } = play;
      const decided = play.verdict && outcome(scene, judgements.get(play.card ?? ""));
      const verdict = voided ? t("Nullified", "被抵消") : play.verdict;
      const face = {
        onclick: () => explainCard(names, play),
        tabindex: -1,
        class: { claimed: play.claimed },
      };
      return h(
        ".sgs-play",
        { key: `${at}.${index}`, class: { past }, created: arriving(play) },
        cardFace(names, play, face, verdict && h("span.verdict", verdict)),
        h("span", seat !== undefined && names.mention(seat)),
        h("bdi", decided || deed),
      );
    });
    shown.unshift(...plays);
  }
  return h(".sgs-trail", shown.slice(-MOST_PLAYS));
}

/**
 * What came of a judgement. On the card itself it would seem to be that card's effect.
 * @param {Scene} scene @param {GameEvent | undefined} judgement
 */
function outcome({ names }, judgement) {
  if (!judgement) return "";
  const what = names.skill(judgement.reason).name;
  return judgement.hit ? t(`${what} works`, `${what}生效`) : t(`${what} fails`, `${what}未生效`);
}

/** @param {Play} play */
function arriving({ seat, verdict }) {
  return (/** @type {Element} */ element) => {
    const from = seat === undefined || verdict ? null : seatElement(seat);
    const frames = from
      ? { translate: [offset(from, element), "0 0"], scale: [0.6, 1], opacity: [0.3, 1] }
      : { rotate: ["y 90deg", "y 0deg"] };
    animate(element, frames, { duration: 450 });
  };
}

/** A Harvest, the cards being looked at, or another's cards to pick from. @param {Scene} scene */
function tray(scene) {
  const { table, names, choice } = scene;
  const { shown, seats, waiting } = table.public;
  const viewing = scene.secrets(table.seat ?? waiting?.seat)?.viewing ?? [];
  const mine = [...(table.private.hand ?? []), ...Object.values(seats[scene.near].equipment ?? {})];
  const items = [...choice.items].filter(([thing]) => !thing.startsWith("seat:"));
  /** @type {Map<string, Partial<Item>>} */
  const laid = new Map([...shown, ...viewing].map((card) => [cardThing(card), { card }]));
  for (const [thing, item] of items) if (!mine.includes(item.card)) laid.set(thing, item);
  if (!laid.size) return null;
  const picking = items.some(([thing]) => laid.has(thing));
  const cards = [...laid].map(([thing, { card, seat = 0 }]) => {
    const { props, tick } = card
      ? tappableCard(scene, card)
      : scene.tappable(thing, () => explainSeat(scene, seat));
    const delayed = card && judged(seats, card);
    const hidden = t(`Hand (${seats[seat].hand})`, `手牌（${seats[seat].hand}）`);
    return h(
      ".sgs-play",
      { key: thing },
      card
        ? cardFace(names, delayed || { card }, props, tick)
        : cardBack({ ...props, "aria-label": hidden }, h("b", "?"), tick),
      h("span", card ? whereabouts(scene, card) : hidden),
      card && choice.offer(thing) && readButton(scene, card),
    );
  });
  // Seats must stay in reach while they can be picked, as when Yiji gives cards away.
  const raised = picking && items.length === choice.items.size;
  const look = { raised, many: laid.size > MOST_PLAYS };
  return h(
    ".sgs-tray",
    { class: look },
    raised && h("header.row.centre", h("h2", trayTitle(scene)), living(scene)),
    cards,
    raised && tip(scene),
  );
}

/** The kinds that a skill could make of a card, for the player to name one. @param {Scene} scene */
function kindTray({ names, choice, press }) {
  const skill = names.skill(choice.mode);
  const faces = choice.kinds.map((kind) => {
    const props = {
      "aria-pressed": false,
      onclick: () => choice.name(kind),
      ...press.on(() => explainCard(names, { kind })),
    };
    return h(".sgs-play", { key: kind }, cardFace(names, { kind }, props));
  });
  return h(
    ".sgs-tray.raised.many.kinds",
    h("header.row.centre", h("h2", skill.name)),
    faces,
    h("p.sgs-tip.one-row", skill.text),
  );
}

/** A tap on the card itself would pick it. @param {Scene} scene @param {string} card */
function readButton({ names }, card) {
  const { name } = names.card(card).kind;
  const props = {
    onclick: () => explainCard(names, { card }),
    "aria-label": t(`Read ${name}`, `查看${name}`),
  };
  return h("button.plain.read", props, t("Read", "说明"));
}

/** @param {Scene} scene */
function trayTitle({ table, names }) {
  const { skill, target } = table.prompt?.about ?? {};
  const other = target !== undefined && target !== table.seat;
  return [skill && names.skill(skill).name, other && [" → ", names.mention(target)]];
}

/** @param {Record<string, Json>} seats @param {string} card @returns {Json | undefined} */
function judged(seats, card) {
  return Object.values(seats)
    .flatMap(({ judgement = [] }) => judgement)
    .find((delayed) => delayed.card === card);
}

/** @param {Scene} scene @param {string} card */
function whereabouts({ table, names }, card) {
  const { seats } = table.public;
  const [pile] =
    [table.public, table.private, ...Object.values(seats)]
      .flatMap(({ piles = {} }) => Object.entries(piles))
      .find(([, held]) => (Array.isArray(held) ? held : held.cards)?.includes(card)) ?? [];
  if (pile) return names.pile(pile);
  if (judged(seats, card)) return t("Judgement", "判定区");
  const worn = Object.values(seats).flatMap(({ equipment = {} }) => Object.values(equipment));
  return worn.includes(card) && t("Equipped", "装备区");
}
