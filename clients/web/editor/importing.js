/** Adding a file's entries to the set. Nothing is replaced unasked, and what was read is told. */

import { said } from "../games/skirmish/catalog.js";
import { placed, readFile, SECTIONS } from "../games/skirmish/sets.js";
import {
  closeDialog,
  h,
  icon,
  iconButton,
  listed,
  openDialog,
  plural,
  Refusal,
  t,
} from "../kit.js";
import { renamed } from "./references.js";
import { asList, isRecord } from "./schema.js";
import { distinct } from "./starters.js";

/**
 * @import {Json} from "../kit.js"
 * @import {Editor} from "./context.js"
 * @typedef {{title: string, names: string, lines: string[], faulty: boolean}} Report
 */

const MOST_LINES = 5;

/** @param {Editor} editor @param {File} file */
export async function importFile(editor, file) {
  let read;
  try {
    read = await readFile(file);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const title = t(`${file.name} was not imported.`, `未能导入 ${file.name}。`);
    editor.report = { title, names: "", lines: [error.message], faulty: true };
    return;
  }
  const clashes = clashing(editor, read.set);
  const finish = (/** @type {Json} */ set) => take(editor, file.name, { ...read, set });
  if (!clashes.length) return finish(read.set);

  const choose = (/** @type {Json} */ set) => () => {
    closeDialog();
    return finish(set);
  };
  const names = listed(clashes.map(({ mine }) => said(mine.name) || mine.id));
  openDialog(t(`Import ${file.name}`, `导入 ${file.name}`), () => [
    h(
      "p",
      t(`The file has other versions of: ${names}.`, `文件中有这些条目的另一版本：${names}。`),
    ),
    h(
      ".row.end",
      h("button", { onclick: closeDialog }, t("Cancel", "取消")),
      h("button", { onclick: choose(read.set) }, t("Replace mine", "替换我的")),
      h(
        "button.primary",
        { onclick: choose(apart(editor, read.set, clashes)) },
        t("Keep both", "两者都保留"),
      ),
    ),
  ]);
}

/** What the last import brought. It stays until it is closed. @param {Editor} editor */
export function importReport(editor) {
  if (!editor.report) return null;
  const { title, names, lines, faulty } = editor.report;
  const more = lines.length - MOST_LINES;
  return h(
    "section.ed-report.paper.panel",
    { role: faulty ? "alert" : "status" },
    h(
      ".one-row",
      { class: { fault: faulty } },
      icon(lines.length ? "warning" : "check"),
      h("b.grow", title),
      iconButton("close", t("Close", "关闭"), { onclick: () => (editor.report = null) }),
    ),
    names && h("p.muted.sk-contents", names),
    lines.slice(0, MOST_LINES).map((line) => h("p", line)),
    more > 0 && h("p.muted", t(`And ${more} more.`, `另有 ${more} 处。`)),
  );
}

/** The file's entries that differ from one of ours with the same id. @param {Editor} editor @param {Json} set */
function clashing({ session }, set) {
  return SECTIONS.flatMap((section) =>
    asList(set[section]).flatMap((theirs, index) => {
      const mine = theirs?.id && session.entries(section).find((each) => each?.id === theirs.id);
      return mine && sorted(mine) !== sorted(theirs) ? [{ section, index, mine }] : [];
    }),
  );
}

/** As text in which the order of keys does not count. @param {Json} entry */
function sorted(entry) {
  return JSON.stringify(entry, (_, value) =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort()) : value,
  );
}

/**
 * The file's set, with a free id for each entry that clashes. Its other entries follow.
 * @param {Editor} editor @param {Json} given @param {{section: string, index: number}[]} clashes
 */
function apart({ session, builtIn }, given, clashes) {
  let set = given;
  for (const { section, index } of clashes) {
    const sets = [set, session.set, ...builtIn.sets.map((/** @type {Json} */ each) => each.set)];
    const all = sets.flatMap((each) => SECTIONS.flatMap((name) => asList(each[name])));
    const old = set[section][index];
    const fresh = distinct(old, (id) => all.some((other) => other?.id === id));
    set = renamed({ ...set, [section]: set[section].with(index, fresh) }, old.id, fresh.id, "set");
  }
  return set;
}

/** @param {Editor} editor @param {string} name @param {Json} read The server's reading of the file. */
async function take(editor, name, { set, faults: inFile, warnings }) {
  const { session } = editor;
  const paths = session.merge(set);
  // The file may use entries that only our set has, so its faults are counted in the whole.
  await session.check();
  const isNew = (/** @type {Json} */ { path }) =>
    paths.includes(path.replace(/(\]|(?=\.)).*/, "$1"));
  const faults = session.trouble ? inFile : session.faults.filter(isNew);
  if (!session.trouble) session.openFirstOf(faults);
  const lined = faults.map((/** @type {Json} */ fault) => {
    const same = (/** @type {Json} */ { message, card }) =>
      said(message) === said(fault.message) && (card === fault.card || set.decks?.length);
    return { ...fault, line: inFile.find(same)?.line };
  });
  const [cards, decks] = [asList(set.cards).length, asList(set.decks).length];
  const entries = SECTIONS.flatMap((section) => asList(set[section]));
  const count = faults.length;
  const title = t(
    `Imported ${plural(cards, "card")} and ${plural(decks, "deck")} from ${name}` +
      (count ? `, with ${plural(count, "fault")} to fix.` : "."),
    `已从 ${name} 导入 ${cards} 张牌和 ${decks} 副套牌${count ? `，有 ${count} 处错误待修正` : ""}。`,
  );
  const names = listed(entries.map((entry) => said(entry?.name)).filter(Boolean));
  editor.report = { title, names, lines: [...lined, ...warnings].map(placed), faulty: count > 0 };
}
