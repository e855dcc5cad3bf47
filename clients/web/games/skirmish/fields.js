/** Skirmish's part of the form for a new table. */

import {
  fileButton,
  h,
  icon,
  iconButton,
  labelled,
  listed,
  plural,
  Refusal,
  t,
  toggle,
} from "../../kit.js";
import { said, serverCatalog } from "./catalog.js";
import { draftedSet, packed, placed, readFile, SECTIONS } from "./sets.js";

/** @import {Field, Json} from "../../kit.js" */

/** @param {Field} field */
function rules({ title, value = [], set, values, notes }) {
  notes.catalog ??= serverCatalog();
  /** @type {{id: string, name: string, text?: string}[]} */
  const known = [
    ...(notes.catalog.read()?.rules ?? []).map((/** @type {string} */ id) => ({
      id,
      ...notes.catalog.ability(id),
    })),
    ...(values.cards?.rules ?? []).map((/** @type {Json} */ { id, name }) => ({
      id,
      name: said(name),
    })),
  ];
  const boxes = known.map(({ id, name, text }) => {
    const others = value.filter((/** @type {string} */ other) => other !== id);
    return toggle(name, value.includes(id), (on) => set(on ? [...others, id] : others), text);
  });
  return labelled(title, h(".stack", boxes), null, "fieldset");
}

/** @param {Field} field */
function cards({ title, set, values, notes }) {
  const value = values.cards;
  /** @param {File} file @param {boolean} [isDraft] Its line numbers mean nothing. */
  async function take(file, isDraft = false) {
    const told = (/** @type {Json} */ fault) => placed(isDraft ? { ...fault, line: 0 } : fault);
    const { name } = file;
    try {
      const { set: read, faults, warnings } = await readFile(file);
      if (faults.length) {
        const more = faults.length - 1;
        const rest = more ? t(` (${more} more to fix)`, `（另有 ${more} 处）`) : "";
        throw new Refusal("bad_set", told(faults[0]) + rest);
      }
      set(packed(read));
      notes.warnings = warnings.map(told);
      const [cards, decks] = [read.cards?.length ?? 0, read.decks?.length ?? 0];
      notes.summary = t(
        `${name}: ${plural(cards, "card")}, ${plural(decks, "deck")}`,
        `${name}：${cards} 张牌，${decks} 副套牌`,
      );
      notes.fault = "";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notes.fault = `${name}: ${error.message}`;
    }
  }

  function remove() {
    const own = (value.rules ?? []).map((/** @type {Json} */ { id }) => id);
    values.rules = values.rules?.filter((/** @type {string} */ id) => !own.includes(id));
    set(undefined);
  }

  const drafted = draftedSet();
  const mine = t("My set", "我的牌组");
  const control = value
    ? [h("span.grow", notes.summary), iconButton("close", t("Remove", "移除"), { onclick: remove })]
    : [
        fileButton(t("Choose a file", "选择文件"), ".yaml,.yml,.json,.txt,.csv", take),
        drafted &&
          h(
            "button",
            {
              type: "button",
              onclick: () => take(new File([JSON.stringify(drafted)], mine), true),
            },
            icon("brush"),
            mine,
          ),
      ];
  const help = [
    t("Its decks are offered with the usual ones. ", "其中的套牌会与内置套牌一同供选。"),
    h("a", { href: "#/editor" }, t("Open the card editor", "打开卡牌编辑器")),
  ];
  const fault = notes.fault && h("p.fault", { role: "alert" }, notes.fault);
  const entries = SECTIONS.flatMap((section) => value?.[section] ?? []);
  const contents = value && [
    h("small.muted.sk-contents", listed(entries.map(({ name }) => said(name)))),
    notes.warnings.map((/** @type {string} */ text) =>
      h("p.sk-warning", icon("warning"), " ", text),
    ),
  ];
  return labelled(title, [h(".row", control), contents, fault], help, "fieldset");
}

const hidden = () => null;

export const fields = { rules, cards, decks: hidden, trial: hidden, trial_seat: hidden };
