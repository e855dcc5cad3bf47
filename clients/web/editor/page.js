/** `#/editor`: design Skirmish cards and decks. The server words them and finds their faults. */

import { Catalog, said } from "../games/skirmish/catalog.js";
import { SECTIONS } from "../games/skirmish/sets.js";
import { callTool, fileButton, framed, h, icon, iconButton, t, toast } from "../kit.js";
import { entryForm } from "./entry-form.js";
import { addEntry, entryList, exportSet } from "./entry-list.js";
import { Form } from "./form.js";
import { importFile, importReport } from "./importing.js";
import { preview } from "./preview.js";
import { CardSchema, isRecord } from "./schema.js";
import { Session } from "./session.js";
import { entryName, FIRST_SET } from "./starters.js";

/**
 * @import {Json} from "../kit.js"
 * @import {Editor} from "./context.js"
 * @import {Page, Route} from "../core/page.js"
 */

export const styles = new URL("editor.css", import.meta.url);

/** @param {Route} route @returns {Promise<Page>} */
export async function open({ signal }) {
  const session = new Session(FIRST_SET, signal);
  const [schema, builtIn] = await Promise.all([
    callTool("skirmish", "schema", ""),
    callTool("skirmish", "sets", ""),
    session.check(),
  ]);
  const cardSchema = new CardSchema(schema, () => session.set);
  const catalog = layered(builtIn, session);
  /** @type {Editor} */
  const editor = {
    session,
    cardSchema,
    builtIn,
    catalog,
    search: { text: "", held: false },
    report: null,
  };
  /** @type {Set<string>} */
  const typed = new Set();

  function toolbar() {
    const undo = { disabled: !session.past.length, onclick: () => session.undo() };
    const redo = {
      disabled: !session.future.length,
      onclick: () => session.redo(),
      class: "ed-redo",
    };
    return h(
      "header.ed-toolbar.one-row",
      h("h1", t("Card editor", "卡牌编辑器")),
      iconButton("undo", t("Undo", "撤销"), undo),
      iconButton("undo", t("Redo", "重做"), redo),
      h(
        ".ed-files",
        fileButton(t("Import", "导入"), ".yaml,.yml,.json,.txt,.csv", (file) =>
          importFile(editor, file),
        ),
        h(
          "button",
          { onclick: () => exportSet("cards", session.set) },
          icon("download"),
          t("Export", "导出"),
        ),
      ),
    );
  }

  function entryBar() {
    const { entry, place } = session;
    const remove = () => {
      session.put(undefined);
      toast(t("Deleted. Undo brings it back.", "已删除，可以撤销。"));
    };
    return h(
      "header.row",
      h("h2.grow", entryName(place.section)),
      isRecord(entry) && [
        iconButton("copy", t("Duplicate", "复制一份"), {
          onclick: () => addEntry(editor, place.section, entry),
        }),
        iconButton("download", t("Export this alone", "单独导出"), {
          onclick: () => exportSet(entry.id || place.section, session.excerpt()),
        }),
      ],
      h("button.plain.small", { onclick: remove }, t("Delete", "删除")),
    );
  }

  /** Faults that belong to no entry, and so to no form. */
  function notices() {
    const stray = session.faults.filter(({ path }) => !/^\w+\[/.test(path));
    const drop = (/** @type {string} */ key) => () =>
      session.change({ ...session.set, [key]: undefined });
    const unsaved = t(
      "This browser is not keeping your draft. Export it before you leave.",
      "浏览器无法保存草稿，离开前请先导出。",
    );
    return [
      importReport(editor),
      !session.saved && h("p.fault.ed-fault", { role: "alert" }, icon("warning"), unsaved),
      stray.map(({ path, message }) =>
        h(
          "p.fault.ed-fault",
          icon("warning"),
          path && `${path}: `,
          said(message),
          Object.hasOwn(session.set, path) &&
            !SECTIONS.includes(path) &&
            h("button.small", { onclick: drop(path) }, t("Remove", "移除")),
        ),
      ),
    ];
  }

  function draw() {
    const form = new Form(cardSchema, [...session.faults, ...session.warnings], typed);
    const empty = t("Make a new card, or start from an example.", "新建一张卡牌，或从示例开始。");
    return framed(
      h(
        ".ed-page",
        toolbar(),
        h(".ed-notices", notices()),
        entryList(editor),
        preview(editor),
        session.entry === undefined
          ? h("p.ed-entry-form.wood.panel.muted", empty)
          : h(
              "section.ed-entry-form.paper.panel",
              { key: session.path },
              entryBar(),
              entryForm(editor, form),
            ),
      ),
    );
  }

  return { draw, title: () => t("Card editor", "卡牌编辑器") };
}

/** @param {Json} builtIn @param {Session} session */
function layered(builtIn, session) {
  /** @type {WeakMap<Json, Json>} */
  const merged = new WeakMap();
  return new Catalog(() => {
    const { reply } = session.checked;
    if (!merged.has(reply)) {
      const both = (/** @type {string} */ key) => [key, { ...builtIn[key], ...reply[key] }];
      merged.set(reply, Object.fromEntries(["cards", "abilities"].map(both)));
    }
    return merged.get(reply);
  });
}
