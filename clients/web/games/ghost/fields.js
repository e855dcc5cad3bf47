/** Catch the Ghost's part of the form for a new table. */

import {
  callTool,
  choice,
  fileButton,
  h,
  iconButton,
  labelled,
  plural,
  Refusal,
  t,
} from "../../kit.js";

/** @import {Field} from "../../kit.js" */

/** A long list would not fit in one message, and the server draws only one pair. */
const MOST_SENT = 200;

/** @param {Field} field */
function language({ title, value, set, values }) {
  return (
    !values.pairs &&
    choice(
      title,
      [
        ["en", "English"],
        ["zh", "中文"],
      ],
      value,
      set,
    )
  );
}

/** @param {Field} field */
function pairs({ title, value, set, notes }) {
  /** @param {File} file */
  async function upload(file) {
    try {
      const { pairs: read } = await callTool("ghost", "pairs", file);
      set(sample(read));
      const count = read.length;
      notes.summary = t(
        `${plural(count, "pair")} from ${file.name}`,
        `${file.name}，共 ${count} 对`,
      );
      notes.fault = "";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notes.fault = `${file.name}: ${error.message}`;
    }
  }

  const remove = iconButton("close", t("Remove", "移除"), { onclick: () => set(undefined) });
  const control = [
    value
      ? h(".row", h("span.grow", notes.summary), remove)
      : fileButton(t("Choose a CSV file", "选择 CSV 文件"), ".csv,.tsv,.txt", upload),
    notes.fault && h("p.fault", { role: "alert" }, notes.fault),
  ];
  const help = t(
    "Two related words on each row, from any spreadsheet.",
    "每行两个相近的词，可由任何表格软件导出。",
  );
  return labelled(title, control, help, "fieldset");
}

/** @param {string[][]} all */
function sample(all) {
  const drawn = all.map((pair) => ({ pair, lot: Math.random() })).sort((a, b) => a.lot - b.lot);
  return drawn.slice(0, MOST_SENT).map(({ pair }) => pair);
}

export const fields = { language, pairs, played: () => null };
