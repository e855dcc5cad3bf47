/** A character at the table: general, HP, hand, equipment, delayed tricks and role. */

import { avatar, h, icon, plural, seatNote, t } from "../../kit.js";
import { emblem, figure } from "./card.js";
import { seatThing } from "./choice.js";
import { badges, idleSkills, overlays } from "./conditions.js";
import { explainSeat, roleTag } from "./explain.js";
import { banner, term } from "./names.js";
import { portrait } from "./portrait.js";

/**
 * @import {Json} from "../../kit.js"
 * @import {Entry} from "./names.js"
 * @import {Scene} from "./scene.js"
 */

export const SLOTS = ["weapon", "armor", "defensive_horse", "offensive_horse"];
const MOST_BEADS = 5;
const BEAD = "M6 .5a4.5 4.5 0 014.5 4.5c0 4-4 7-8 6.5Q5 10.5 5.3 9.4A4.5 4.5 0 016 .5z";

/** @param {number} hp @param {number} most */
export function health(hp, most) {
  const bead = (/** @type {number} */ index) =>
    h("svg", { viewBox: "0 0 12 12", class: { lost: index >= hp } }, h("path", { d: BEAD }));
  const level = hp <= 1 ? "low" : hp * 2 <= most ? "middling" : "high";
  return h(
    "span.sgs-hp.one-row",
    { class: level, role: "img", "aria-label": t(`${hp} of ${most} HP`, `体力 ${hp}/${most}`) },
    most > MOST_BEADS || hp < 0 ? [bead(0), `${hp}/${most}`] : [...Array(most).keys()].map(bead),
  );
}

/** @param {Entry} general */
export function seal({ kingdom }) {
  return kingdom && h("span.sgs-seal", { title: term(kingdom) }, banner(kingdom));
}

/**
 * What a piece of equipment shows in its row. A name with no `room` is shortened.
 * @param {Scene} scene @param {string} card @param {number} room In letters.
 */
export function gearLine({ names }, card, room) {
  const { kind, pip } = names.card(card);
  const name = kind.name.length > room ? names.short(kind.id) : kind.name;
  return [emblem(kind), h("span.clip.grow", name), h("b", figure(kind)), pip];
}

/** @param {Scene} scene @param {number} seat */
export function character(scene, seat) {
  const { table, names, choice } = scene;
  const { active, waiting } = table.public;
  const state = table.public.seats[seat];
  const general = names.generalAt(seat);
  const { props, tick } = scene.tappable(seatThing(seat), () => explainSeat(scene, seat));
  const aiming = choice.progress?.lacking?.seats;
  const { left, stand_in: stoodIn } = table.player(seat) ?? {};
  const name = names.who(seat);
  const playing = !table.ended;
  const look = {
    active: playing && seat === active,
    dead: state.dead,
    dying: state.dying && !state.dead,
    beyond: aiming && props["aria-pressed"] === undefined && seat !== table.seat,
  };
  return h(
    "button.sgs-seat",
    { ...props, key: seat, class: look, "data-seat": seat, "data-kingdom": general?.kingdom },
    h(
      "span.head",
      general && seal(general),
      h("bdi.clip", { class: { general: name === general?.name, long: name.length > 3 } }, name),
    ),
    h(
      "span.picture",
      general ? portrait(general) : avatar(seat, table.player(seat)?.bot),
      overlays(state),
      h(
        "span.badges.row",
        role(scene, seat),
        delayedTricks(scene, state),
        badges(names, state),
        seat !== scene.near && idleSkills(names, state),
        (left || stoodIn) && h("span.sgs-absent", seatNote(table, seat)),
      ),
      seat !== scene.near && [openHand(scene, seat), gear(scene, state.equipment ?? {})],
      stamp(scene, seat),
    ),
    h(
      "span.foot.one-row",
      general && !state.dead && [health(state.hp, state.max_hp), handSize(state.hand)],
    ),
    h(
      "span.person.one-row",
      { class: { awaited: playing && waiting?.seat === seat } },
      playing && waiting?.seat === seat && icon("clock"),
      (aiming && distance(scene, seat)) || h("bdi.clip", table.name(seat)),
    ),
    tick,
  );
}

/** @param {number} count */
function handSize(count) {
  const label = t(`${plural(count, "card")} in hand`, `手牌 ${count} 张`);
  return h("span.sgs-count", { role: "img", "aria-label": label, title: label }, count);
}

/** @param {Scene} scene @param {number} seat */
function role(scene, seat) {
  const [known, guessed] = [scene.role(seat), scene.guesses[seat]];
  if (known) return roleTag(known);
  return guessed && h("span.guessed", roleTag(guessed, "?"));
}

/** @param {Scene} scene @param {Json} state */
function delayedTricks({ names }, { judgement = [] }) {
  const delayed = judgement.map((/** @type {Json} */ { kind }) => {
    const trick = names.kind(kind);
    const props = { key: kind, "data-kind": kind, title: trick.name, "aria-label": trick.name };
    return h("span.sgs-delayed", { ...props, role: "img" }, emblem(trick));
  });
  return h("span.tricks", delayed);
}

/** @param {Scene} scene @param {Record<string, string>} equipment */
function gear(scene, equipment) {
  const rows = SLOTS.filter((slot) => equipment[slot]).map((slot) => {
    const card = equipment[slot];
    const { name, text } = scene.names.card(card).kind;
    const props = { key: card, class: slot, title: `${name}\n${text}` };
    return h("span.sgs-gear.one-row", props, gearLine(scene, card, 9));
  });
  return h("span.worn.row", rows);
}

/** In a replay that shows everything. @param {Scene} scene @param {number} seat */
function openHand(scene, seat) {
  /** @type {string[] | undefined} */
  const hand = scene.secrets(seat)?.hand;
  const chip = (/** @type {string} */ card) => {
    const { kind, label } = scene.names.card(card);
    return h("span", { title: label, "data-kind": kind.id }, emblem(kind));
  };
  return hand && h("span.sgs-peek.row", hand.map(chip));
}

/** @param {Scene} scene @param {number} seat */
function stamp({ table }, seat) {
  const { dead, dying } = table.public.seats[seat];
  if (table.ended?.winners.includes(seat)) return h("span.sgs-stamp.won", t("Winner", "胜利"));
  if (dead) return h("span.sgs-stamp", t("Dead", "阵亡"));
  return dying && h("span.sgs-stamp", t("Dying", "濒死"));
}

/** @param {Scene} scene @param {number} seat */
function distance({ table }, seat) {
  const steps = table.public.active === table.seat && table.public.reach?.distances[seat];
  return steps && h("span.sgs-distance", t(`${steps} away`, `距离 ${steps}`));
}
