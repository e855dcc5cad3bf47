/** Sanguosha's part of the form for a new table. */

import { h, humanised, labelled, t, toggle } from "../../kit.js";

/** @import {Field} from "../../kit.js" */

/** @param {Field} field */
function packages({ schema, title, value = [], set }) {
  const known = new Map([
    [
      "tricks",
      [
        t("Tricks", "锦囊牌"),
        t("Duel, Snatch, Nullification and more.", "决斗、顺手牵羊、无懈可击等。"),
      ],
    ],
    [
      "equipment",
      [t("Equipment", "装备牌"), t("Weapons, armor and horses.", "武器、防具和坐骑。")],
    ],
    ["ex", [t("EX cards", "EX 牌"), t("Four more cards.", "另加四张牌。")]],
    [
      "generals",
      [
        t("Standard generals", "标准版武将"),
        t("25 heroes, in place of plain soldiers.", "25 名武将，不选则都是白板士兵。"),
      ],
    ],
  ]);
  /** @type {string[]} */
  const offered = schema.items.enum.filter((/** @type {string} */ id) => id !== "core");
  const boxes = offered.map((id) => {
    const [name, help] = known.get(id) ?? [humanised(id)];
    const others = value.filter((/** @type {string} */ other) => other !== id);
    return toggle(name, value.includes(id), (on) => set(on ? [...others, id] : others), help);
  });
  return labelled(title, [h("small.muted", schema.description), boxes], null, "fieldset");
}

export const fields = { packages, sources: () => null };
