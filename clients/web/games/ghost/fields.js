/** Catch the Ghost's part of the form for a new table. */

import {
  callTool,
  choice,
  fileButton,
  h,
  iconButton,
  labelled,
  listed,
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
function pairs({ title, set, notes }) {
  /** @type {{name: string, pairs: string[][], skipped: string[], struck: Set<string[]>} | undefined} */
  const read = notes.read;

  /** @param {File} file */
  async function upload(file) {
    try {
      const { pairs, skipped = [] } = await callTool("ghost", "pairs", file);
      notes.read = { name: file.name, pairs, skipped, struck: new Set() };
      notes.fault = "";
      set(sample(pairs));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notes.fault = `${file.name}: ${error.message}`;
    }
  }

  function remove() {
    notes.read = undefined;
    set(undefined);
  }

  /** @param {NonNullable<typeof read>} list */
  function preview({ name, pairs, skipped, struck }) {
    const count = pairs.length - struck.size;
    const flip = (/** @type {string[]} */ pair) => () => {
      if (!struck.delete(pair)) struck.add(pair);
      set(sample(pairs.filter((each) => !struck.has(each))));
    };
    const row = (/** @type {string[]} */ pair) => {
      const kept = !struck.has(pair);
      const box = { type: "checkbox", checked: kept, disabled: kept && count === 1 };
      return h(
        "li",
        h(
          "label",
          { class: { struck: !kept } },
          h("input", { ...box, onchange: flip(pair) }),
          pair.map((word) => h("bdi", word)),
        ),
      );
    };
    const summary = t(`${plural(count, "pair")} from ${name}`, `${name}，共 ${count} 对`);
    const titles = listed(skipped.map((text) => `“${text}”`));
    return [
      h(
        ".one-row",
        h("span.grow", summary),
        iconButton("close", t("Remove", "移除"), { onclick: remove }),
      ),
      titles && h("small.muted", t(`Skipped as a title: ${titles}`, `已作为标题跳过：${titles}`)),
      h("ul.word-pairs", { "aria-label": summary }, pairs.map(row)),
    ];
  }

  const control = [
    read
      ? preview(read)
      : fileButton(t("Choose a file", "选择文件"), ".csv,.tsv,.txt,.xlsx", upload),
    notes.fault && h("p.fault", { role: "alert" }, notes.fault),
  ];
  const help = read
    ? t("Untick a pair to leave it out.", "取消勾选即可去掉一对词。")
    : t(
        "Two related words on each row: text, CSV or an Excel workbook.",
        "每行两个相近的词，文本、CSV 或 Excel 工作簿均可。",
      );
  return labelled(title, control, help, "fieldset");
}

/** @param {string[][]} all */
function sample(all) {
  const drawn = all.map((pair) => ({ pair, lot: Math.random() })).sort((a, b) => a.lot - b.lot);
  return drawn.slice(0, MOST_SENT).map(({ pair }) => pair);
}

export const fields = { language, pairs, played: () => null };
