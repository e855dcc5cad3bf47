/**
 * A form for any piece of a set, made from its schema.
 *
 * A form is made anew for each draw. Inner fields are made first and claim their faults, so each
 * fault shows once, at the innermost field on its path.
 */

import { said } from "../games/skirmish/catalog.js";
import { h, icon, iconButton, t } from "../kit.js";
import {
  addButton,
  adder,
  dropdown,
  inner,
  labelInput,
  numberInput,
  OTHER,
  rawInput,
  removeButton,
  textInput,
} from "./controls.js";
import { asList, isRecord } from "./schema.js";
import { recipes } from "./starters.js";
import { Suggestions } from "./suggestions.js";

/**
 * @import {Child, Json} from "../kit.js"
 * @import {Entry, Slot} from "./controls.js"
 * @import {CardSchema} from "./schema.js"
 */

/** An effect reads best with its conditions first, and these at its end. */
const LAST = ["targets", "do", "then", "else"];

/** @param {string} path @param {string} outer */
export function isWithin(path, outer) {
  return path === outer || path.startsWith(`${outer}.`) || path.startsWith(`${outer}[`);
}

export class Form {
  /**
   * @param {CardSchema} cardSchema @param {Json[]} faults
   * @param {Set<string>} typed The paths at which a name is being typed, and not chosen.
   */
  constructor(cardSchema, faults, typed) {
    this.cardSchema = cardSchema;
    this.unclaimed = new Set(faults);
    this.typed = typed;
    this.suggestions = new Suggestions(cardSchema);
  }

  /** The faults here that no inner field has shown. @param {string} path */
  faults(path) {
    const own = [...this.unclaimed].filter((fault) => isWithin(fault.path, path));
    for (const fault of own) this.unclaimed.delete(fault);
    return own.map(({ message, warns }) =>
      h(
        warns ? "p.ed-fault.ed-warning" : "p.fault.ed-fault",
        icon("warning"),
        h("span", said(message)),
      ),
    );
  }

  /** One property of an object, under its title. @param {Json} owner @param {Slot} slot @param {string} key */
  field(owner, slot, key, removable = !owner.required?.includes(key)) {
    const known = Object.hasOwn(owner.properties, key);
    const schema = known ? this.cardSchema.resolved(owner.properties[key]) : {};
    const own = inner(slot, key, this.cardSchema.title(owner, key));
    const control = this.control(schema, own);
    const isCollection = schema["x-list"] || schema.additionalProperties;
    const many = schema["x-list"] && !this.cardSchema.resolved(schema["x-list"])["x-names"];
    return h(
      ".ed-field",
      { key, "data-path": own.path, class: { many }, role: "group", "aria-label": own.title },
      h("span.ed-title.one-row.muted", { title: said(schema.description) || null }, own.title),
      h(".ed-control", control, this.faults(own.path)),
      removable && !isCollection && removeButton(own),
    );
  }

  /** The fields that an object has or needs, and buttons for the rest. @param {Json} schema @param {Slot} slot @param {string[]} [apart] Drawn elsewhere. */
  fields(schema, slot, apart = []) {
    const head = schema["x-head"] ? [schema["x-head"]] : [];
    const all = [...head, ...Object.keys(schema.properties), ...Object.keys(slot.value)];
    const keys = [...new Set(all)]
      .filter((key) => !apart.includes(key))
      .sort((a, b) => LAST.indexOf(a) - LAST.indexOf(b));
    const shown = keys.filter((key) => key in slot.value || schema.required?.includes(key));
    const absent = keys
      .filter((key) => !shown.includes(key))
      .map((id) => {
        const property = this.cardSchema.resolved(schema.properties[id]);
        return { id, name: this.cardSchema.title(schema, id), property };
      });
    const add = (/** @type {string} */ key) =>
      inner(slot, key, "").set(this.cardSchema.blank(schema.properties[key]));
    const usual = absent.filter(({ property }) => !property["x-advanced"]);
    const rare = absent.filter(({ property }) => property["x-advanced"]);
    return [
      this.suggestions.within(slot.value, () => shown.map((key) => this.field(schema, slot, key))),
      absent.length > 0 &&
        h(
          ".ed-extras",
          usual.map(({ id, name, property }) =>
            addButton(name, () => add(id), said(property.description) || undefined),
          ),
          adder(t("More", "更多"), rare, add),
        ),
    ];
  }

  /** @param {Json} given @param {Slot} slot @returns {Child} */
  control(given, slot) {
    const schema = this.cardSchema.resolved(given);
    const { value, set, title } = slot;
    const record = { ...slot, value: value ?? {} };
    if (schema["x-sort"]) return this.#sort(schema, slot);
    if (schema["x-list"] || schema.type === "array") return this.#list(schema, slot);
    if (schema.is === "Label") return labelInput(slot);
    if (schema.properties && isRecord(record.value)) return this.fields(schema, record);
    if (schema.additionalProperties && isRecord(record.value))
      return mapControl(this, schema, record);
    if (typeof value === "object") return rawInput(slot);
    if (schema.enum) {
      const entries = schema.enum.map((/** @type {string} */ id) => ({
        id,
        name: said(schema["x-labels"]?.[id]) || id,
      }));
      return dropdown(title, entries, String(value ?? ""), set);
    }
    if (schema["x-names"]) return this.name(this.cardSchema.names(schema["x-names"]), slot);
    if (schema.type === "integer") return numberInput(slot, schema);
    if (schema.type === "string") return textInput(slot, { maxlength: schema.maxLength });
    if (schema.type !== "boolean") return rawInput(slot);
    const onchange = () => set(!value);
    return h("input", { type: "checkbox", checked: Boolean(value), "aria-label": title, onchange });
  }

  /** A known name, or any that is typed. @param {Entry[]} names @param {Slot} slot @param {Entry[]} [more] @param {(id: string) => void} [choose] */
  name(names, slot, more = [], choose = slot.set) {
    const value = String(slot.value ?? "");
    const typing = this.typed.has(slot.path) || !names.some(({ id }) => id === value);
    const other = { id: OTHER, name: t("Type a name…", "输入名称…"), group: names.at(-1)?.group };
    const set = (/** @type {string} */ id) => {
      this.typed[id === OTHER ? "add" : "delete"](slot.path);
      if (id !== OTHER) choose(id);
    };
    const write = (/** @type {string} */ text) => {
      this.typed.add(slot.path);
      slot.set(text);
    };
    return h(
      ".ed-pair",
      dropdown(slot.title, [...names, other, ...more], typing ? OTHER : value, set),
      typing && textInput({ ...slot, set: write }),
    );
  }

  /** What can stand for a sort: its kinds of part, and any paths. @param {Json} sort */
  #candidates(sort) {
    const plain = new Map([
      ["integer", t("A number", "数字")],
      ["boolean", t("Yes or no", "是或否")],
    ]);
    const members = this.cardSchema.members(sort);
    const kinds = members
      .filter((member) => !member["x-short"] && member.is !== "Path")
      .map((schema) => ({
        id: ` ${schema["x-head"] ?? schema.type}`,
        name: plain.get(schema.type) ?? said(schema.title),
        schema,
      }));
    const hasPaths = members.some(({ is }) => is === "Path");
    return { kinds, paths: hasPaths ? this.suggestions.paths(sort["x-sort"]) : [] };
  }

  /** Which part it is, and then that part's own fields. @param {Json} sort @param {Slot} slot @returns {Child} */
  #sort(sort, slot) {
    const { cardSchema } = this;
    const member = cardSchema.memberFor(sort, slot.value);
    const { kinds, paths } = this.#candidates(sort);
    const choose = (/** @type {string} */ id) => {
      const chosen = kinds.find((kind) => kind.id === id)?.schema;
      if (chosen) slot.set(recast(slot.value, chosen, cardSchema));
      else slot.set(id);
    };
    if (member?.is === "Path") return this.name(paths, slot, kinds, choose);
    if (member?.["x-short"]) return this.#list(member, slot);
    const current = kinds.find(
      ({ schema }) => schema.is === member?.is && schema.type === member?.type,
    );
    const picker = dropdown(slot.title, [...kinds, ...paths], current?.id ?? "", choose);
    if (!member) return h(".ed-pair", picker, slot.value !== undefined && rawInput(slot));
    if (!member["x-head"]) return h(".ed-literal.one-row", this.control(member, slot), picker);
    return h(
      ".ed-part",
      { "data-sort": sort["x-sort"], "data-part": member["x-head"] },
      h(".ed-head", { title: said(member.description) || null }, picker),
      this.fields(member, slot),
    );
  }

  /** @param {Json} schema @param {Slot} slot @returns {Child} */
  #list(schema, slot) {
    const item = this.cardSchema.resolved(schema["x-list"] ?? schema.items);
    const values = asList(slot.value);
    const put = (/** @type {unknown[]} */ list) => slot.set(list.length ? list : undefined);
    const rows = values.map((value, index) => {
      const own = {
        value,
        title: said(item.title) || slot.title,
        path: `${slot.path}[${index}]`,
        set: (/** @type {unknown} */ next) =>
          put(next === undefined ? values.toSpliced(index, 1) : values.with(index, next)),
      };
      const raise = () => put(values.with(index, values[index - 1]).with(index - 1, value));
      const control = this.control(item, own);
      return h(
        "li.ed-item",
        { "data-path": own.path, class: { "ed-branch": item.properties } },
        h(".ed-control", control, this.faults(own.path)),
        h(
          ".ed-handles",
          index > 0 &&
            isRecord(value) &&
            iconButton("back", t("Move up", "上移"), { class: "ed-up", onclick: raise }),
          removeButton(own),
        ),
      );
    });
    const add = (/** @type {unknown[]} */ ...more) => put([...values, ...more]);
    return [rows.length > 0 && h("ul.ed-list", rows), this.#adder(item, values, add)];
  }

  /** @param {Json} item @param {unknown[]} values @param {(...values: unknown[]) => void} add */
  #adder(item, values, add) {
    const { cardSchema } = this;
    const label = t("Add", "添加");
    if (item["x-names"]) {
      const names = cardSchema.names(item["x-names"]).filter(({ id }) => !values.includes(id));
      const other = { id: OTHER, name: t("Type a name…", "输入名称…") };
      return adder(label, [...names, other], (id) => add(id === OTHER ? "" : id));
    }
    if (!item["x-sort"])
      return addButton(said(item.title) || label, () => add(cardSchema.blank(item)));
    const { kinds, paths } = this.#candidates(item);
    const sequences = item["x-sort"] === "Operation" ? recipes() : [];
    const entries = [...kinds.slice(0, 2), ...sequences, ...kinds.slice(2), ...paths];
    return adder(said(item.title) || label, entries, (id) => {
      const chosen = kinds.find((kind) => kind.id === id);
      const steps = sequences.find((each) => each.id === id)?.steps;
      add(...(steps ?? [chosen ? cardSchema.blank(chosen.schema) : id]));
    });
  }
}

/** Another part in a part's place keeps its targets and operations. @param {unknown} old @param {Json} schema @param {CardSchema} cardSchema */
function recast(old, schema, cardSchema) {
  const fresh = cardSchema.blank(schema);
  if (!isRecord(old) || !isRecord(fresh)) return fresh;
  const kept = ["targets", "do", "choose", "as"].filter(
    (key) => key in old && key in schema.properties,
  );
  return { ...fresh, ...Object.fromEntries(kept.map((key) => [key, old[key]])) };
}

/**
 * For an object whose keys are themselves chosen: a `with`, a price, a query's facts.
 * @param {Form} form @param {Json} schema @param {Slot} slot @returns {Child}
 */
function mapControl(form, schema, slot) {
  const isTraits = schema.is === "Traits";
  const names = isTraits
    ? form.suggestions.traits()
    : form.cardSchema.names(schema["x-keys"] ?? "fields");
  const entries = Object.entries(slot.value);
  /** @param {string} key */
  const blank = (key) =>
    isTraits
      ? [form.suggestions.values(key)[0]?.id ?? ""]
      : form.cardSchema.blank(schema.additionalProperties);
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
  const known = form.suggestions.values(key);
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
