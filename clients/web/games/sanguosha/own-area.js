/** The viewer's own area: general, equipment, skills and hand. */

import { h, icon, t } from "../../kit.js";
import { cardBack, cardFace } from "./card.js";
import { cardThing } from "./choice.js";
import { idleness } from "./conditions.js";
import { explainSkill, tappableCard } from "./explain.js";
import { term } from "./names.js";
import { character, gearLine, SLOTS } from "./seat.js";

/**
 * @import {Entry} from "./names.js"
 * @import {Scene} from "./scene.js"
 */

/** @param {Scene} scene */
export function ownArea(scene) {
  return h(
    "section.sgs-near",
    character(scene, scene.near),
    equipment(scene),
    skills(scene),
    hand(scene),
  );
}

/** @param {Scene} scene */
function equipment(scene) {
  const worn = scene.table.public.seats[scene.near].equipment ?? {};
  const rows = SLOTS.filter((slot) => scene.names.hasSubtype(slot)).map((slot) => {
    const card = worn[slot];
    if (!card) return h(".sgs-gear.empty.one-row", term(slot));
    const { props, tick } = tappableCard(scene, card);
    const named = { key: card, "data-card": card, title: scene.names.card(card).kind.text };
    return h("button.sgs-gear.one-row", { ...props, ...named }, gearLine(scene, card, 11), tick);
  });
  return (
    rows.length > 0 &&
    h(".sgs-equipment", { role: "group", "aria-label": t("Equipment", "装备") }, rows)
  );
}

/** The general's skills, and any other that the prompt offers, such as a weapon's. @param {Scene} scene */
function skills({ table, names, choice, near, press }) {
  const { modes } = choice;
  const own = names.skillsAt(near);
  const lent = [...modes.values()].flatMap(({ skill }) =>
    skill && !own.some(({ id }) => id === skill) ? names.skill(skill) : [],
  );
  const chip = (/** @type {Entry} */ skill) => {
    const idle = idleness(table.public.seats[near], skill.id);
    const explain = () => explainSkill({ ...names.usable(skill.id), idle });
    const [usable, chosen] = [modes.has(skill.id), choice.mode === skill.id];
    const props = {
      key: skill.id,
      class: { idle },
      title: skill.text,
      "data-skill": skill.id,
      "aria-pressed": usable ? chosen : undefined,
      onclick: usable ? () => choice.toggle(skill.id) : explain,
      ...press.on(explain),
    };
    const sign = chosen ? "check" : skill.lord ? "crown" : skill.locked && "lock";
    return h("button.sgs-skill", props, sign && icon(sign), skill.name);
  };
  const label = t("Skills", "技能");
  return h(".sgs-skills", { role: "group", "aria-label": label }, [...own, ...lent].map(chip));
}

/** @param {Scene} scene */
function hand(scene) {
  const { table, names, near, choice } = scene;
  /** @type {string[] | undefined} */
  const held = scene.secrets(near)?.hand;
  const cards = held?.map((card) => {
    const { props, as, tick } = tappableCard(scene, card);
    const spentAs = tick ? choice.progress?.option.as : as;
    const face = cardFace(names, { card, kind: spentAs }, props, tick);
    return h(".slot", { key: card, "data-glide": card }, face);
  });
  const backs = () =>
    [...Array(table.public.seats[near].hand).keys()].map(() => h(".slot", cardBack()));
  const choosing = table.prompt?.kind === "play" || held?.some((it) => choice.offer(cardThing(it)));
  const props = { class: { choosing }, role: "group", "aria-label": t("Hand", "手牌") };
  return h(".sgs-hand", props, cards ?? backs());
}
