/** The form for the open entry. */

import { said } from "../games/skirmish/catalog.js";
import { h, t } from "../kit.js";
import { addButton, rawInput } from "./controls.js";
import { deckList } from "./deck.js";
import { isRecord } from "./schema.js";
import { mentions, SECTIONS } from "./session.js";
import { idOf } from "./starters.js";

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
function settled({ session }, edited) {
  const before = session.entry;
  if (!isRecord(before) || !isRecord(edited)) return edited;
  const entry = { ...edited };
  if (entry.type !== before.type) {
    for (const key of ["power", "toughness"]) {
      entry[key] = entry.type === "creature" ? (entry[key] ?? 1) : undefined;
    }
  }
  const english = (/** @type {Json} */ { name }) => String(name?.en ?? name ?? "");
  const follows = entry.id === before.id && before.id === idOf(english(before));
  const all = SECTIONS.flatMap((section) => session.entries(section));
  if (follows && !all.some((other) => mentions(other, before.id))) entry.id = idOf(english(entry));
  return entry;
}
