/** Forms for the objects whose keys are themselves chosen: a `with`, a price, a query's facts. */

import { h, t } from "../kit.js";
import { addButton, adder, inner, removeButton } from "./controls.js";
import { asList } from "./language.js";

/**
 * @import {Child, Json} from "../kit.js"
 * @import {Slot} from "./controls.js"
 * @import {Form} from "./form.js"
 */

/** @param {Form} form @param {Json} schema @param {Slot} slot @returns {Child} */
export function mapControl(form, schema, slot) {
  const isTraits = schema.is === "Traits";
  const names = isTraits ? form.hints.traits() : form.language.names(schema["x-keys"] ?? "fields");
  const entries = Object.entries(slot.value);
  /** @param {string} key */
  const blank = (key) =>
    isTraits
      ? [form.hints.values(key)[0]?.id ?? ""]
      : form.language.blank(schema.additionalProperties);
  const rows = entries.map(([key, value], index) => {
    const own = inner(slot, key, names.find(({ id }) => id === key)?.name ?? key);
    /** @param {string} next @param {unknown} kept */
    const rename = (next, kept) => {
      if (!(next in slot.value)) slot.set(Object.fromEntries(entries.with(index, [next, kept])));
    };
    const name = form.name(
      names,
      {
        value: key,
        set: (next) => rename(next, value),
        path: `${slot.path}#${index}`,
        title: slot.title,
      },
      [],
      (next) => rename(next, isTraits ? blank(next) : value),
    );
    const control = isTraits
      ? valuesControl(form, key, own)
      : form.control(schema.additionalProperties, own);
    return h(
      "li.ed-item",
      h(
        ".ed-control",
        h(".ed-match", name, isTraits && h("span.muted", t("is", "为")), h(".ed-control", control)),
        form.faults(own.path),
      ),
      removeButton({ ...own, set: () => (entries.length > 1 ? own : slot).set(undefined) }),
    );
  });
  const unused = names.filter(({ id }) => !(id in slot.value));
  return [
    rows.length > 0 && h("ul.ed-list", rows),
    adder(t("Add", "添加"), unused, (key) => inner(slot, key, "").set(blank(key))),
  ];
}

/** The values that will do for one trait. @param {Form} form @param {string} key @param {Slot} slot */
function valuesControl(form, key, slot) {
  const known = form.hints.values(key);
  const values = asList(slot.value);
  const or = t("or", "或");
  const none = { id: " none", name: t("(Remove)", "（移除）") };
  const pickers = values.map((value, index) => {
    const set = (/** @type {string} */ text) =>
      slot.set(text === none.id ? values.toSpliced(index, 1) : values.with(index, literal(text)));
    const own = { ...slot, value, set, path: `${slot.path}[${index}]` };
    return form.name(known, own, values.length > 1 ? [none] : []);
  });
  const unused = known.find(({ id }) => !values.includes(id))?.id ?? "";
  return h(
    ".ed-values",
    pickers,
    addButton(or, () => slot.set([...values, literal(unused)])),
  );
}

/** A typed trait is a number or a truth value if it is spelt as one. @param {string} text */
function literal(text) {
  return /^(true|false|0|-?[1-9]\d{0,8})$/.test(text) ? JSON.parse(text) : text;
}
