/** Sanguosha's part of the form for a new table. */

import { choice, h, labelled, t, toggle } from "../../kit.js";

/** @import {Field} from "../../kit.js" */

const EXPANSIONS = ["maneuvering", "wind", "fire"];

/** The id by which a server offers an expansion. A host's package may have taken its own. @param {string[]} offered @param {string} id */
function offeredAs(offered, id) {
  return offered.includes(`teahouse_${id}`) ? `teahouse_${id}` : id;
}

/** @param {Field} field */
function editions({ schema, value = [], set }) {
  /** @type {Record<string, string[]>} */
  const sets = {
    standard: schema.default,
    battle: [...schema.default, ...EXPANSIONS.map((id) => offeredAs(schema.items.enum, id))],
  };
  const key = (/** @type {string[]} */ ids) =>
    ids
      .filter((id) => id !== "core")
      .sort()
      .join();
  return choice(
    t("Edition", "版本"),
    [
      ["standard", t("Standard", "标准版")],
      ["battle", t("Battle", "军争")],
    ],
    Object.keys(sets).find((name) => key(sets[name]) === key(value)),
    (name) => name && set(sets[name]),
    t(
      "Battle adds 52 cards, and the Wind and Fire generals.",
      "军争另加 52 张牌，以及风、火两包武将。",
    ),
  );
}

/** @param {Field} field */
function packages(field) {
  const { schema, title, value = [], set } = field;
  const [battle, wind, fire] = EXPANSIONS.map((id) => offeredAs(schema.items.enum, id));
  const helps = new Map([
    ["tricks", t("Duel, Snatch, Nullification and more.", "决斗、顺手牵羊、无懈可击等。")],
    ["equipment", t("Weapons, armor and horses.", "武器、防具和坐骑。")],
    ["ex", t("Four more cards.", "另加四张牌。")],
    ["generals", t("25 heroes, in place of plain soldiers.", "25 名武将，不选则都是白板士兵。")],
    [battle, t("Fire, thunder, chains and the Analeptic.", "火杀、雷杀、铁索连环、酒等。")],
    [wind, t("Xiao Qiao, Yu Ji and six more.", "小乔、于吉等八名武将。")],
    [fire, t("Pang Tong, Dian Wei and six more.", "庞统、典韦等八名武将。")],
  ]);
  /** @type {string[]} */
  const offered = schema.items.enum.filter((/** @type {string} */ id) => id !== "core");
  const boxes = offered.map((id) => {
    const [name, help] = [schema["x-titles"][id], helps.get(id)];
    const others = value.filter((/** @type {string} */ other) => other !== id);
    return toggle(name, value.includes(id), (on) => set(on ? [...others, id] : others), help);
  });
  return [
    editions(field),
    labelled(title, [h("small.muted", schema.description), boxes], null, "fieldset"),
  ];
}

export const fields = { packages, sources: () => null };
