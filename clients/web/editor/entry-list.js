/** The set's entries, and the ways to get more: new, or copied from an example. */

import { cardFace } from "../games/skirmish/card.js";
import { said } from "../games/skirmish/catalog.js";
import { picture } from "../games/skirmish/picture.js";
import { SECTIONS } from "../games/skirmish/sets.js";
import { callTool, closeDialog, download, h, icon, openDialog, t } from "../kit.js";
import { adder } from "./controls.js";
import { searchBox, searched } from "./deck.js";
import { isWithin } from "./form.js";
import { printed } from "./preview.js";
import { asList, isRecord } from "./schema.js";
import { distinct, entryName, STARTERS } from "./starters.js";

/**
 * @import {Json} from "../kit.js"
 * @import {Editor} from "./context.js"
 */

/** Add an entry, taking no id that this set or the server's has. @param {Editor} editor @param {string} section @param {Json} entry */
export function addEntry({ session, builtIn }, section, entry) {
  const sets = [session.set, ...builtIn.sets.map((/** @type {Json} */ { set }) => set)];
  const all = sets.flatMap((set) => SECTIONS.flatMap((each) => asList(set[each])));
  session.add(
    section,
    distinct(entry, (id) => all.some((other) => other?.id === id)),
  );
}

/** @param {Editor} editor */
export function entryList(editor) {
  const { session, cardSchema } = editor;

  /** @param {string} section @param {any} entry @param {number} index */
  function tab(section, entry, index) {
    const path = `${section}[${index}]`;
    const faulty = session.faults.some((fault) => isWithin(fault.path, path));
    const warned = session.warnings.some((warning) => isWithin(warning.path, path));
    const label = faulty ? t("has faults", "有错误") : t("has warnings", "有警告");
    return h(
      "button.ed-tab.plain",
      {
        "aria-current": path === session.path,
        onclick: () => session.open({ section, index }),
        drawn: path === session.path && reveal,
      },
      section === "cards" && isRecord(entry) && picture(printed(editor, entry)),
      h("bdi.clip", said(entry?.name) || t("(No name)", "（未命名）")),
      (faulty || warned) &&
        h(
          faulty ? "span.fault" : "span.ed-warned",
          { role: "img", "aria-label": label },
          icon("warning"),
        ),
    );
  }

  const sections = SECTIONS.filter((section) => session.entries(section).length);
  return h(
    "nav.ed-entry-list.stack",
    { "aria-label": t("Your set", "你的牌组") },
    h(
      ".ed-new",
      adder(
        t("New", "新建"),
        SECTIONS.map((id) => ({ id, name: entryName(id) })),
        (section) => addEntry(editor, section, STARTERS[section]),
      ),
      h("button", { onclick: () => openExamples(editor) }, icon("book"), t("Examples", "示例")),
    ),
    h(
      ".ed-tabs.stack",
      sections.map((section) => [
        h("h3", said(cardSchema.section(section).title)),
        session.entries(section).map((entry, index) => tab(section, entry, index)),
      ]),
    ),
  );
}

/** Bring a newly opened tab into its list's sight, without scrolling the page. @param {HTMLElement} tab */
function reveal(tab) {
  const list = /** @type {HTMLElement} */ (tab.parentElement);
  const place = String([...list.children].indexOf(tab));
  if (list.dataset.revealed === place) return;
  list.dataset.revealed = place;
  const [inner, outer] = [tab.getBoundingClientRect(), list.getBoundingClientRect()];
  list.scrollBy(
    Math.max(0, inner.right - outer.right) || Math.min(0, inner.left - outer.left),
    Math.max(0, inner.bottom - outer.bottom) || Math.min(0, inner.top - outer.top),
  );
}

/** @param {Editor} editor */
function openExamples(editor) {
  /** @param {string} section @returns {Json[]} */
  const shipped = (section) =>
    editor.builtIn.sets.flatMap((/** @type {Json} */ { set }) => set[section] ?? []);
  /** @param {string} section @param {Json | undefined} entry */
  const copy = (section, entry) => () => {
    closeDialog();
    editor.search.text = "";
    if (entry) addEntry(editor, section, entry);
  };
  const cards = new Map(shipped("cards").map((card) => [card.id, card]));
  editor.search.text = "";
  openDialog(t("Start from a copy of…", "复制一份作为起点"), () => [
    searchBox(editor),
    h(
      ".row",
      h("span.muted", t("A deck:", "套牌：")),
      shipped("decks").map((deck) =>
        h("button.chip", { onclick: copy("decks", deck) }, said(deck.name)),
      ),
    ),
    h(
      "ul.sk-spread.ed-examples",
      searched(editor, [...cards.keys()]).map((kind) =>
        h(
          "li",
          { key: kind.id },
          h(
            "button.bare",
            { "data-kind": kind.id, onclick: copy("cards", cards.get(kind.id)) },
            cardFace(kind),
          ),
        ),
      ),
    ),
  ]);
}

/** @param {string} name @param {Json} set */
export async function exportSet(name, set) {
  const { text } = await callTool("skirmish", "export", JSON.stringify(set));
  download(`${name}.yaml`, text);
}
