/** `#/editor`: design Skirmish cards and decks. The server words them and finds their faults. */

import { Catalog, said } from "../games/skirmish/catalog.js";
import { callTool, fileButton, framed, h, icon, iconButton, t, toast } from "../kit.js";
import { Form } from "./form.js";
import { isRecord, Language } from "./language.js";
import { preview } from "./preview.js";
import { SECTIONS, Session } from "./session.js";
import { sheet } from "./sheet.js";
import { addEntry, exportSet, importFile, shelf } from "./shelf.js";
import { entryName, FIRST_SET } from "./starters.js";

/**
 * @import {Json} from "../kit.js"
 * @import {Page, Route} from "../main.js"
 */

/**
 * What every part of the editor works with.
 * @typedef {object} Bench
 * @property {Session} session
 * @property {Language} language
 * @property {Json} house The server's own sets.
 * @property {Catalog} catalog Those, and this set as it was last checked.
 * @property {{text: string, held: boolean}} search
 */

export const styles = new URL("editor.css", import.meta.url);

/** @param {Route} route @returns {Promise<Page>} */
export async function open({ signal }) {
  const session = new Session(FIRST_SET, signal);
  const [schema, house] = await Promise.all([
    callTool("skirmish", "schema", ""),
    callTool("skirmish", "sets", ""),
    session.check(),
  ]);
  const language = new Language(schema, () => session.set);
  const catalog = layered(house, session);
  /** @type {Bench} */
  const bench = { session, language, house, catalog, search: { text: "", held: false } };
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
      "header.ed-toolbar",
      h("h1", t("Card editor", "卡牌编辑器")),
      iconButton("undo", t("Undo", "撤销"), undo),
      iconButton("undo", t("Redo", "重做"), redo),
      h(
        ".ed-files",
        fileButton(t("Import", "导入"), ".yaml,.yml,.json,.txt", (file) => importFile(bench, file)),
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
          onclick: () => addEntry(bench, place.section, entry),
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
    const form = new Form(language, session.faults, typed);
    const empty = t("Make a new card, or start from an example.", "新建一张卡牌，或从示例开始。");
    return framed(
      h(
        ".ed-page",
        toolbar(),
        h(".ed-notices", notices()),
        shelf(bench),
        preview(bench),
        session.entry === undefined
          ? h("p.ed-sheet.wood.panel.muted", empty)
          : h(
              "section.ed-sheet.paper.panel",
              { key: session.path },
              entryBar(),
              sheet(bench, form),
            ),
      ),
    );
  }

  return { draw, title: () => t("Card editor", "卡牌编辑器") };
}

/** @param {Json} house @param {Session} session */
function layered(house, session) {
  /** @type {WeakMap<Json, Json>} */
  const merged = new WeakMap();
  return new Catalog(() => {
    const { reply } = session.checked;
    if (!merged.has(reply)) {
      const both = (/** @type {string} */ key) => [key, { ...house[key], ...reply[key] }];
      merged.set(reply, Object.fromEntries(["cards", "abilities"].map(both)));
    }
    return merged.get(reply);
  });
}
