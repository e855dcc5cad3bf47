/** Texts on demand: a card, a skill, a character, the discard pile. */

import { choice, h, openDialog, plural, t } from "../../kit.js";
import { cardFace } from "./card.js";
import { cardThing } from "./choice.js";
import { idleness, marksOf } from "./conditions.js";
import { goal, ROLES, term } from "./names.js";
import { portrait } from "./portrait.js";

/**
 * @import {Child, Json} from "../../kit.js"
 * @import {Entry, Names} from "./names.js"
 * @import {Scene} from "./scene.js"
 */

/** @param {Entry} skill */
export function skillText({ name, text, lord, locked, limited, times, idle }) {
  return h(
    "span.sgs-rule",
    h("b", name, times),
    lord && h("span.tag", t("Lord only", "主公技")),
    locked && h("span.tag", t("Always on", "锁定技")),
    limited && h("span.tag", t("Once a game", "限定技")),
    idle && h("span.tag", idle),
    " ",
    text,
  );
}

/** @param {Names} names @param {{card?: string, kind?: string}} what */
function cardText(names, what) {
  const kind = what.kind ? names.kind(what.kind) : names.card(what.card ?? "").kind;
  const range = kind.range && t(` · range ${kind.range}`, ` · 攻击范围 ${kind.range}`);
  const nature = kind.nature && names.nature(kind.nature);
  const damage = nature && t(` · ${nature} damage`, ` · ${nature}伤害`);
  const recast = kind.recast && t(" · may be recast", " · 可重铸");
  const sort = h("small.muted", term(kind.subtype ?? kind.type), range, damage, recast);
  return h(".sgs-about", cardFace(names, what), h(".stack", sort, h("p", kind.text)));
}

/** @param {Names} names @param {{card?: string, kind?: string}} what */
export function explainCard(names, what) {
  const { name } = what.kind ? names.kind(what.kind) : names.card(what.card ?? "").kind;
  openDialog(name, () => cardText(names, what));
}

/** @param {Entry} skill */
export function explainSkill(skill) {
  openDialog(skill.name, () => skillText(skill));
}

/** Cards in a dialog, each of which a tap explains. Make it once, and call it at each draw. @param {Names} names */
function spread(names) {
  let read = "";
  const created = (/** @type {Element} */ text) => text.scrollIntoView({ block: "nearest" });
  const face = (/** @type {string} */ card) => [
    cardFace(
      names,
      { card },
      { onclick: () => (read = read === card ? "" : card), "aria-expanded": read === card },
    ),
    read === card && h("p.sgs-read", { created }, skillText(names.card(card).kind)),
  ];
  return (/** @type {string[]} */ cards) => h(".sgs-spread", cards.map(face));
}

/** @param {Scene} scene */
export function explainDiscards({ table, names }) {
  const pile = spread(names);
  openDialog(t("Discard pile, newest first", "弃牌堆（最新的在前）"), () => {
    const { discards } = table.public;
    const cards = Object.keys(discards).sort((a, b) => discards[b] - discards[a]);
    return cards.length ? pile(cards) : h("p", t("It is empty.", "还没有牌。"));
  });
}

/** A zone that a package has laid on the table. @param {Scene} scene @param {string} id */
export function explainPile({ table, names }, id) {
  const faces = spread(names);
  openDialog(names.pile(id), () => {
    const { size = 0, cards } = table.public.piles?.[id] ?? {};
    return cards ? faces(cards) : faceDownCards(size);
  });
}

/** @param {number} size */
function faceDownCards(size) {
  return h("p", t(`${plural(size, "card")}, face down.`, `${size} 张牌，背面朝上。`));
}

/** @param {Scene} scene @param {number} seat */
export function explainSeat(scene, seat) {
  const { table, names } = scene;
  const general = names.generalAt(seat);
  const faces = spread(names);
  openDialog([general?.name, table.name(seat)].filter(Boolean).join(" · "), () => {
    const state = table.public.seats[seat];
    const { hp, max_hp: most, hand, equipment = {}, judgement = [], piles = {} } = state;
    const skills = names.skillsAt(seat).map((it) => ({ ...it, idle: idleness(state, it.id) }));
    const marks = marksOf(names, state).filter(({ id }) => !skills.some((it) => it.id === id));
    const turned = t(
      "Face down: turns face up in place of the next turn.",
      "已翻面：下个回合不行动，改为翻回正面。",
    );
    const [role, held] = [scene.role(seat), scene.secrets(seat)?.hand];
    const facts = general && [
      ...[general.kingdom, general.gender].filter(Boolean).map(term),
      t(`${hp} of ${most} HP`, `体力 ${hp}/${most}`),
      t(`${plural(hand, "card")} in hand`, `手牌 ${hand} 张`),
    ];
    return [
      general &&
        h(
          ".sgs-about",
          h(".sgs-frame", { "data-kingdom": general.kingdom }, portrait(general)),
          h(".stack", h("small.muted", facts?.join(" · ")), skills.map(skillText)),
        ),
      state.face_down && h("p", turned),
      marks.map(skillText),
      role ? h("p", roleTag(role), " ", goal(role)) : !table.replay && suspicion(scene, seat),
      Object.values(equipment).map((card) => cardText(names, { card })),
      judgement.map((/** @type {Json} */ delayed) => cardText(names, delayed)),
      Object.entries(piles).map(([id, { size, cards }]) => {
        const seen = cards ?? scene.secrets(seat)?.piles?.[id];
        return [h("h3", names.pile(id)), seen ? faces(seen) : faceDownCards(size)];
      }),
      held?.length > 0 && [h("h3", t("Hand", "手牌")), faces(held)],
    ];
  });
}

/** @param {Scene} scene @param {number} seat */
function suspicion(scene, seat) {
  /** @type {[string | undefined, string][]} */
  const roles = ROLES.slice(1).map((role) => [role, term(role)]);
  return choice(
    t("My guess at the role", "标记身份"),
    [[undefined, "?"], ...roles],
    scene.guesses[seat],
    (role) => scene.guess(seat, role),
    t("Only you see it.", "只有你自己看得到。"),
  );
}

/** @param {string} role @param {Child} [more] */
export function roleTag(role, more) {
  return h("span.sgs-role", { "data-role": role }, term(role), more);
}

/** A card that a tap picks, or else explains. @param {Scene} scene @param {string} card */
export function tappableCard(scene, card) {
  return scene.tappable(cardThing(card), () => explainCard(scene.names, { card }));
}
