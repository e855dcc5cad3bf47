/** The smallest controls of the editor's forms. */

import { h, icon, iconButton, language, t, typing } from "../kit.js";
import { isRecord } from "./schema.js";

/**
 * @import {Json} from "../kit.js"
 * @typedef {{id: string, name: string, group?: string}} Entry
 */

/**
 * A place in the set, and what is there.
 * @typedef {object} Slot
 * @property {any} value
 * @property {(value: any) => void} set `undefined` removes it.
 * @property {string} path As the server's faults give it.
 * @property {string} title
 */

/** No name has a space at its start. */
export const OTHER = " other";

/** @param {Entry[]} entries */
function options(entries) {
  const option = (/** @type {Entry} */ { id, name }) => h("option", { value: id }, name);
  return [...new Set(entries.map(({ group }) => group))].map((label) => {
    const own = entries.filter(({ group }) => group === label).map(option);
    return label ? h("optgroup", { label }, own) : own;
  });
}

/** @param {string} title @param {Entry[]} entries @param {string} value @param {(id: string) => void} set */
export function dropdown(title, entries, value, set) {
  const unknown = !entries.some(({ id }) => id === value);
  return h(
    "select",
    { value, "aria-label": title, onchange: typing(set) },
    unknown && h("option", { value, disabled: true }, value || t("Choose…", "请选择…")),
    options(entries),
  );
}

/** A menu of things to add. @param {string} label @param {Entry[]} entries @param {(id: string) => void} add */
export function adder(label, entries, add) {
  return (
    entries.length > 0 &&
    h(
      "label.button.ed-add",
      icon("plus"),
      label,
      h(
        "select",
        { value: "", "aria-label": label, onchange: typing(add) },
        h("option", { value: "", disabled: true }, label),
        options(entries),
      ),
    )
  );
}

/** @param {string} label @param {() => void} onclick @param {string} [title] */
export function addButton(label, onclick, title) {
  return h("button.ed-add", { type: "button", onclick, title }, icon("plus"), label);
}

/** @param {Slot} slot @param {Json} [props] */
export function textInput({ value, set, title }, props) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return h("input", {
    ...plain,
    value: String(value ?? ""),
    "aria-label": title,
    oninput: typing(set),
    ...props,
  });
}

/** A half-typed number, such as a lone minus, changes nothing. @param {Slot} slot @param {Json} schema */
export function numberInput({ value, set, title }, schema) {
  const shown = String(value ?? schema.default ?? 0);
  return h("input.ed-number", {
    type: "number",
    min: schema.minimum,
    max: schema.maximum,
    "aria-label": title,
    oninput: typing((text) => text !== "" && set(Number(text))),
    onblur: () => {},
    drawn: (/** @type {HTMLInputElement} */ input) => {
      if (input !== document.activeElement) input.value = shown;
    },
  });
}

/** Both languages. English is required, so it follows a Chinese text until it is written. @param {Slot} slot */
export function labelInput(slot) {
  const { en = "", zh = "" } = isRecord(slot.value) ? slot.value : { en: slot.value };
  /** @param {string} english @param {string} chinese */
  const set = (english, chinese) => slot.set({ en: english, ...(chinese && { zh: chinese }) });
  const inputs = [
    textInput(
      { ...slot, value: en, set: (text) => set(text, zh), title: `${slot.title} (English)` },
      { placeholder: "English", lang: "en" },
    ),
    textInput(
      {
        ...slot,
        value: zh,
        set: (text) => set(en === zh ? text : en, text),
        title: `${slot.title} (中文)`,
      },
      { placeholder: "中文", lang: "zh" },
    ),
  ];
  return h(".ed-pair", language() === "zh" ? inputs.reverse() : inputs);
}

/** For a value that fits no form: it is shown and kept, until it is put right. @param {Slot} slot */
export function rawInput({ value, set, title }) {
  const onchange = typing((text) => {
    try {
      set(JSON.parse(text));
    } catch {
      set(text);
    }
  });
  const drawn = (/** @type {HTMLInputElement} */ input) => {
    if (input !== document.activeElement) input.value = JSON.stringify(value) ?? "";
  };
  return h("input.code", { "aria-label": title, onchange, drawn });
}

/** The slot of one key of an object. @param {Slot} slot @param {string} key @param {string} title @returns {Slot} */
export function inner(slot, key, title) {
  const set = (/** @type {unknown} */ value) => slot.set({ ...slot.value, [key]: value });
  return { value: slot.value[key], set, path: `${slot.path}.${key}`, title };
}

/** @param {Slot} slot */
export function removeButton({ title, set }) {
  return iconButton("close", t(`Remove: ${title}`, `移除：${title}`), {
    onclick: () => set(undefined),
  });
}
