/** Fields for a game's options, made from their JSON Schema. The server does the checking. */

import { h, typing } from "../core/dom.js";
import { humanised, t } from "../core/text.js";
import { icon } from "./icons.js";

/**
 * @import {Child} from "../core/dom.js"
 * @import {Json} from "../core/protocol.js"
 */

/**
 * @typedef {object} Field
 * @property {Json} schema
 * @property {string} title
 * @property {any} value What was entered, or else the default.
 * @property {(value: unknown) => void} set `undefined` leaves the option to the server.
 * @property {Json} values All the options entered so far.
 * @property {Json} notes For the field's own use, for as long as the form is open.
 */

const FEW_CHOICES = 4;
const LONG_TEXT = 200;

/**
 * Make it once, and call it at each draw. It changes `values` as the player does.
 * @param {Json} root @param {Json} values @param {Record<string, (field: Field) => Child>} [own]
 */
export function schemaForm(root, values, own = {}) {
  /** @type {Map<string, Json>} */
  const notes = new Map();

  /** @param {Json} schema @returns {Json} */
  const resolved = (schema) =>
    schema.$ref ? { ...root.$defs[schema.$ref.split("/").pop()], ...schema } : schema;

  return () =>
    Object.entries(root.properties ?? {}).map(([name, property]) => {
      const schema = resolved(property);
      if (!notes.has(name)) notes.set(name, {});
      const field = {
        schema: schema.items ? { ...schema, items: resolved(schema.items) } : schema,
        title: schema.title ?? humanised(name),
        value: values[name] ?? schema.default,
        set: (/** @type {unknown} */ value) => (values[name] = value),
        values,
        notes: notes.get(name) ?? {},
      };
      return (Object.hasOwn(own, name) ? own[name] : plainField)(field);
    });
}

/** @param {Field} field @returns {Child} */
function plainField(field) {
  const { schema, title, value, set } = field;
  const named = (/** @type {unknown[]} */ all) =>
    all.map((each) => /** @type {[unknown, string]} */ ([each, humanised(String(each))]));
  if (schema.type === "boolean") return toggle(title, Boolean(value), set, schema.description);
  if (schema.enum) return choice(title, named(schema.enum), value, set, schema.description);
  if (schema.items?.enum && !schema.prefixItems) return severalField(field);
  if (["integer", "number"].includes(schema.type)) return numberField(field);
  if (schema.type !== "string") return jsonField(field);
  const props = { value: value ?? "", maxlength: schema.maxLength, oninput: typing(set) };
  const control = h(schema.maxLength > LONG_TEXT ? "textarea" : "input", props);
  return labelled(title, control, schema.description);
}

/** @param {Field} field */
function numberField({ schema, title, set }) {
  const oninput = typing((text) => set(text === "" ? undefined : Number(text)));
  const input = h("input", {
    type: "number",
    min: schema.minimum,
    max: schema.maximum,
    step: schema.type === "integer" ? 1 : "any",
    placeholder: schema.default,
    oninput,
  });
  return labelled(title, input, schema.description);
}

/** @param {Field} field */
function severalField({ schema, title, value = [], set }) {
  const chip = (/** @type {string} */ each) => {
    const on = value.includes(each);
    const others = value.filter((/** @type {string} */ other) => other !== each);
    const onclick = () => set(on ? others : [...others, each]);
    const props = { type: "button", "aria-pressed": on, onclick };
    return h("button.chip", props, on && icon("check"), humanised(String(each)));
  };
  return labelled(title, h(".row", schema.items.enum.map(chip)), schema.description, "fieldset");
}

/** For a shape that no simple control fits. @param {Field} field */
function jsonField({ schema, title, set }) {
  const oninput = (/** @type {{target: HTMLTextAreaElement}} */ { target }) => {
    try {
      set(target.value.trim() ? JSON.parse(target.value) : undefined);
      target.setCustomValidity("");
    } catch {
      target.setCustomValidity(t("This is not valid JSON.", "这不是有效的 JSON。"));
    }
  };
  const placeholder = schema.default === undefined ? "JSON" : JSON.stringify(schema.default);
  const control = h("textarea.code", { rows: 2, spellcheck: "false", placeholder, oninput });
  return labelled(title, control, schema.description);
}

/**
 * @param {string} title @param {Child} control @param {Child} [help]
 * @param {"label" | "fieldset"} [wrapper] A `fieldset` is for several controls.
 */
export function labelled(title, control, help, wrapper = "label") {
  const caption = h(wrapper === "label" ? "span" : "legend", title);
  return h(`${wrapper}.field`, caption, control, help && h("small.muted", help));
}

/** @param {string} title @param {boolean} checked @param {(on: boolean) => unknown} set @param {string} [help] */
export function toggle(title, checked, set, help) {
  const onchange = () => set(!checked);
  const box = h("input", { type: "checkbox", checked, onchange });
  return h("label.toggle", box, h("span", title, help && h("small.muted", help)));
}

/**
 * One of several: side by side if they are few, or else in a list.
 * @template T
 * @param {string} title @param {[T, string][]} choices Each value, with its label.
 * @param {T} value @param {(value: T) => unknown} set @param {string} [help]
 */
export function choice(title, choices, value, set, help) {
  if (choices.length > FEW_CHOICES) {
    const index = String(choices.findIndex(([each]) => each === value));
    const onchange = typing((chosen) => set(choices[Number(chosen)][0]));
    const options = choices.map(([, label], at) => h("option", { value: String(at) }, label));
    return labelled(title, h("select", { value: index, onchange }, options), help);
  }
  const buttons = choices.map(([each, label]) =>
    h(
      "button",
      { type: "button", "aria-pressed": each === value, onclick: () => set(each) },
      label,
    ),
  );
  return labelled(title, h(".segments", buttons), help, "fieldset");
}
