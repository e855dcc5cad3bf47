/** What new entries start as, so that nobody faces an empty form. */

import { idOf } from "../games/skirmish/sets.js";
import { t } from "../kit.js";
import { isRecord } from "./schema.js";

/** @import {Json} from "../kit.js" */

/** A newcomer's first card has one of each: a trigger, a target and an operation. */
export const FIRST_SET = {
  cards: [
    {
      id: "kettle_imp",
      name: { en: "Kettle Imp", zh: "茶壶小鬼" },
      type: "creature",
      cost: 2,
      power: 2,
      toughness: 1,
      effects: [
        {
          when: "enter",
          with: { card: ["self"] },
          targets: [{ players: "enemies", choose: 1 }],
          do: [{ damage: 2, to: "target" }],
        },
      ],
    },
  ],
};

/** @type {Record<string, Json>} */
export const STARTERS = {
  cards: {
    name: { en: "New Card", zh: "新卡牌" },
    type: "creature",
    cost: 1,
    power: 1,
    toughness: 1,
  },
  decks: { name: { en: "New Deck", zh: "新套牌" }, cards: {} },
  keywords: { name: { en: "Sturdy", zh: "坚韧" }, effects: [{ modify: "toughness", add: 1 }] },
  counters: {
    name: { en: "Fury", zh: "怒气" },
    effects: [{ modify: "power", add: "counter.amount" }],
  },
  rules: {
    name: { en: "Second Helping", zh: "续杯" },
    effects: [{ when: "upkeep.start", do: [{ draw: 1 }] }],
  },
  subtypes: { name: { en: "Teaware", zh: "茶具" } },
};

/** @param {string} section */
export function entryName(section) {
  /** @type {Record<string, string>} */
  const names = {
    cards: t("Card", "卡牌"),
    decks: t("Deck", "套牌"),
    keywords: t("Keyword", "关键词"),
    counters: t("Counter", "指示物"),
    rules: t("Special rule", "特殊规则"),
    subtypes: t("Subtype", "副类别"),
  };
  return names[section] ?? section;
}

/** Operations that go together, and that nobody would think to build. */
export const recipes = () => [
  {
    id: " look",
    name: t("Look at your top cards, and take one", "查看牌库顶的牌，选一张入手"),
    steps: [
      { move: { cards: ["library"], top: 4 }, to: "viewing" },
      { move: { cards: ["viewing"], choose: 1 }, to: "hand" },
    ],
  },
];

/** An entry under a name and an id that are still free. @param {Json} entry @param {(id: string) => boolean} taken */
export function distinct(entry, taken) {
  const { en, zh } = isRecord(entry.name) ? entry.name : { en: entry.name, zh: "" };
  for (let copy = 1; ; copy += 1) {
    const numbered = (/** @type {string} */ name) =>
      copy > 1 ? `${name.replace(/ \d+$/, "")} ${copy}` : name;
    const name = { en: numbered(String(en ?? "")), ...(zh && { zh: numbered(zh) }) };
    const { id: _, ...rest } = entry;
    if (!taken(idOf(name.en))) return { id: idOf(name.en), ...rest, name };
  }
}
