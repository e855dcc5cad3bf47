/** The open entry as players will see it, whether it is sound, and the way to try it. */

import { cardFace } from "../games/skirmish/card.js";
import { said } from "../games/skirmish/catalog.js";
import { packed } from "../games/skirmish/sets.js";
import { createTable, h, icon, plural, t } from "../kit.js";
import { curve } from "./deck.js";
import { isWithin } from "./form.js";
import { asList, isRecord } from "./schema.js";

/**
 * @import {Json} from "../kit.js"
 * @import {Editor} from "./context.js"
 */

/** Past this, a face is hard to read, so the text is also given below it. */
const LONG_TEXT = 180;

/** The text is the server's, and may lag a moment. All else is as it was typed. @param {Editor} editor @param {Json} card */
export function printed({ session, catalog }, card) {
  const index = session.entries("cards").indexOf(card);
  const { set, reply } = session.checked;
  const checkedId = asList(set.cards)[index]?.id;
  const { line = "", text = "" } = reply.cards?.[checkedId] ? catalog.kind(checkedId) : {};
  return {
    ...card,
    id: String(card.id ?? ""),
    type: String(card.type),
    name: said(card.name),
    subtypes: asList(card.subtypes),
    keywords: asList(card.keywords),
    line,
    text,
  };
}

/** @param {Editor} editor */
export function preview(editor) {
  const { session, catalog } = editor;
  const { entry, place } = session;
  if (!isRecord(entry)) return null;
  const faults = session.faults.filter(({ path }) => isWithin(path, session.path));
  const card = place.section === "cards" && printed(editor, entry);
  const isDeck = place.section === "decks";
  const text = card ? card.text : !isDeck && catalog.ability(entry.id).text;
  /** The options of a table that shows it off. @type {Json} */
  const trials = {
    cards: { trial: [entry.id] },
    decks: { decks: [entry.id] },
    rules: { rules: [entry.id] },
  };
  const trial = trials[place.section];

  async function play() {
    await session.check();
    if (session.faults.some(({ path }) => isWithin(path, session.path))) return showFault();
    const options = { ...trial, cards: packed(session.excerpt()), trace: true };
    await createTable({ game: "skirmish", seats: 2, bots: 1, private: true, options });
  }

  function verdict() {
    if (session.trouble) return h("p.fault.one-row", icon("warning"), session.trouble);
    /** @param {string} text @param {() => void} onclick */
    const told = (text, onclick) => h("button.plain.ed-faulty", { onclick }, icon("warning"), text);
    const [own, all] = [faults.length, session.faults.length];
    const warned = session.warnings.filter(({ path }) => isWithin(path, session.path)).length;
    if (own) return told(t(plural(own, "fault"), `${own} 处错误`), showFault);
    if (warned) return told(t(plural(warned, "warning"), `${warned} 处警告`), showFault);
    if (!all) return h("p.ed-sound.one-row", icon("check"), t("No faults", "没有错误"));
    const elsewhere = t(`${plural(all, "fault")} elsewhere`, `别处有 ${all} 处错误`);
    return told(elsewhere, () => session.openFirstOf(session.faults));
  }

  return h(
    "aside.ed-preview.stack",
    {
      "aria-label": t("Preview", "预览"),
      "data-checked": String(session.checked.set === session.set),
    },
    card && cardFace(card),
    isDeck && curve(editor, entry),
    h(
      "p.ed-text",
      { role: "status", class: { "ed-repeat": card && card.text.length < LONG_TEXT } },
      text,
    ),
    h(
      ".ed-actions.row",
      verdict(),
      trial && h("button.primary", { onclick: play }, icon("play"), t("Try it", "试玩")),
    ),
    card &&
      h(
        "small.muted",
        t(
          "Against a bot, with this card in your opening hand.",
          "与机器人对战，此牌会在你的起手中。",
        ),
      ),
  );
}

function showFault() {
  const fault =
    document.querySelector(".ed-entry-form .fault") ?? document.querySelector(".ed-warning");
  const control = fault?.parentElement?.querySelector("select, input");
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
  fault?.scrollIntoView({ block: "center" });
}
