/** The form for the open entry. */

import { said } from "../games/skirmish/catalog.js";
import { idOf, SECTIONS } from "../games/skirmish/sets.js";
import { h, t } from "../kit.js";
import { addButton, rawInput } from "./controls.js";
import { deckList } from "./deck.js";
import { refersTo } from "./references.js";
import { asList, isRecord } from "./schema.js";
import { FIRST_SET, STARTERS } from "./starters.js";

/**
 * @import {Json} from "../kit.js"
 * @import {Slot} from "./controls.js"
 * @import {Form} from "./form.js"
 * @import {Editor} from "./context.js"
 */

/** @param {Editor} editor @param {Form} form */
export function entryForm(editor, form) {
  const { session, cardSchema } = editor;
  const { section } = session.place;
  const schema = cardSchema.entry(section);
  /** @type {Slot} */
  const slot = {
    value: session.entry,
    set: (entry) => session.put(settled(editor, entry)),
    path: session.path,
    title: "",
  };
  if (!isRecord(slot.value)) return [rawInput(slot), form.faults(slot.path)];
  const card = slot.value;

  /** @type {string[]} */
  const drawn = [];
  const field = (/** @type {string} */ key, removable = false) => {
    drawn.push(key);
    return form.suggestions.within(card, () => form.field(schema, slot, key, removable));
  };

  function cardFields() {
    const numbers = ["power", "toughness"].filter((key) => card.type === "creature" || key in card);
    const play = cardSchema.resolved(schema.properties.play);
    const start = () => slot.set({ ...card, play: cardSchema.blank(play) });
    drawn.push("power", "toughness", "play", "effects");
    return [
      h(
        ".ed-numbers",
        ["type", "cost", ...numbers].map((key) => field(key)),
      ),
      field("subtypes"),
      field("keywords"),
      h(".ed-chapter", card.play ? field("play", true) : addButton(said(play.title), start)),
      (card.type !== "spell" || card.effects) && h(".ed-chapter", field("effects")),
    ];
  }

  function deckFields() {
    drawn.push("cards");
    return [field("summary"), deckList(editor, slot, form.faults(`${slot.path}.cards`))];
  }

  const name = field("name");
  const own = (section === "cards" && cardFields()) || (section === "decks" && deckFields());
  const id = h(".ed-chapter", field("id"));
  const help = t("Other cards and decks name it by its id.", "其他卡牌和套牌通过此 id 引用它。");
  return [
    name,
    own,
    form.fields(schema, slot, drawn),
    id,
    h("small.muted", help),
    form.faults(slot.path),
  ];
}

/** What follows from an edit: numbers come and go with the type, and the id follows the name. @param {Editor} editor @param {Json} edited */
function settled({ session, builtIn }, edited) {
  const before = session.entry;
  if (!isRecord(before) || !isRecord(edited)) return edited;
  const entry = { ...edited };
  if (entry.type !== before.type) {
    for (const key of ["power", "toughness"]) {
      entry[key] = entry.type === "creature" ? (entry[key] ?? 1) : undefined;
    }
  }
  /** @param {Json} set @returns {Json[]} */
  const entriesOf = (set) => SECTIONS.flatMap((section) => asList(set[section]));
  const stock = builtIn.sets.flatMap((/** @type {Json} */ { set }) => entriesOf(set));
  const given = [...stock, ...FIRST_SET.cards, ...Object.values(STARTERS)];
  if (given.some(({ name }) => isCopyOf(before.name, name))) {
    entry.name = ownName(entry.name, before.name);
  }
  const english = (/** @type {Json} */ { name }) => String(name?.en ?? name ?? "");
  const follows = entry.id === before.id && before.id === idOf(english(before));
  const own = entriesOf(session.set);
  // A half-typed name may pass through another entry's id, and references to that one do not count.
  const isShared = [...stock, ...own].some((other) => other !== before && other?.id === before.id);
  const isNamed = !isShared && own.some((other) => refersTo(other, before.id));
  if (follows && !isNamed) entry.id = idOf(english(entry));
  return entry;
}

/** Whether a name is still, in both languages, the one that it was copied from. @param {Json} name @param {Json} model */
function isCopyOf(name, model) {
  const plain = (/** @type {unknown} */ text) => String(text).replace(/ \d+$/, "");
  return Boolean(name?.zh) && plain(name.en) === model.en && plain(name.zh) === model.zh;
}

/** A copied name gives way in both languages as soon as one is changed. @param {Json} name @param {Json} copied */
function ownName(name, copied) {
  if (name.en !== copied.en) return { en: name.en };
  return name.zh === copied.zh ? name : { en: name.zh ?? "", zh: name.zh };
}
