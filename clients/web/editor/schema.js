/** The card language, as the server's schema describes it. Nothing here knows any one part. */

import { said } from "../games/skirmish/catalog.js";
import { humanised, t } from "../kit.js";

/**
 * @import {Json} from "../kit.js"
 * @typedef {{id: string, name: string}} Name
 */

/** @param {unknown} value @returns {value is Json} */
export function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Wherever a list is expected, one item will do. @param {any} value @returns {any[]} */
export function asList(value) {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

export class CardSchema {
  /** @param {Json} reply Of the `schema` tool. @param {() => Json} ownSet */
  constructor({ schema, names }, ownSet) {
    this.root = schema;
    this.known = names;
    this.ownSet = ownSet;
  }

  /** With its reference followed, and `is` naming what it led to. @param {Json} schema @returns {Json} */
  resolved(schema) {
    if (!schema.$ref) return schema;
    const { $ref, ...own } = schema;
    const is = $ref.split("/").pop();
    return { ...this.resolved(this.root.$defs[is]), ...own, is };
  }

  /** The schema of one entry of a set's `cards`, `decks` or the like. @param {string} section */
  entry(section) {
    return this.resolved(this.section(section)["x-list"]);
  }

  /** @param {string} section */
  section(section) {
    return this.resolved(this.resolved(this.root).properties[section]);
  }

  /** All that can stand for a sort, such as an operation or a value. @param {Json} sort @returns {Json[]} */
  members(sort) {
    return sort.anyOf
      .map((/** @type {Json} */ member) => this.resolved(member))
      .flatMap((/** @type {Json} */ member) => (member["x-sort"] ? this.members(member) : member));
  }

  /** Which member of a sort this value is. @param {Json} sort @param {unknown} value */
  memberFor(sort, value) {
    const members = this.members(sort);
    if (value === null) return undefined;
    if (!isRecord(value)) {
      const type = Array.isArray(value) ? "array" : typeof value;
      return members.find((each) => each.type === type.replace("number", "integer"));
    }
    const fit = (/** @type {Json} */ { properties }) =>
      Object.keys(value).filter((key) => key in properties).length;
    return members
      .filter(({ "x-head": head }) => head && head in value)
      .sort((a, b) => fit(b) - fit(a))[0];
  }

  /** The names of a kind: the set's own, then the server's. @param {string} kind @returns {Name[]} */
  names(kind) {
    const own = asList(this.ownSet()[kind === "wanted" ? "cards" : kind]).filter(isRecord);
    const all = [...own, ...(this.known[kind] ?? [])];
    return all
      .filter(({ id }, index) => id && all.findIndex((other) => other.id === id) === index)
      .map(({ id, name }) => ({ id, name: said(name) || id }));
  }

  /** What the event of an effect's timing has, if it has a timing. @param {Json} effect @returns {Name[]} */
  eventFields(effect) {
    const timings = this.known[effect.before ? "befores" : "timings"];
    const timing = timings.find(
      (/** @type {Json} */ { id }) => id === (effect.before ?? effect.when),
    );
    const named = this.names("fields");
    return (timing?.fields ?? []).map(
      (/** @type {string} */ id) => named.find((each) => each.id === id) ?? { id, name: id },
    );
  }

  /** A value to start from. @param {Json} given @returns {any} */
  blank(given) {
    const schema = this.resolved(given);
    if (schema.examples) return structuredClone(schema.examples[0]);
    if (schema["x-list"]) return [this.blank(schema["x-list"])];
    if (schema["x-sort"]) {
      const members = this.members(schema);
      const number =
        schema["x-sort"] !== "Condition" && members.find(({ type }) => type === "integer");
      const path = schema["x-sort"] === "Selector" && members.find(({ is }) => is === "Path");
      return this.blank(number || path || members.find((each) => each["x-head"]) || {});
    }
    if (schema.is === "Label") return { en: "" };
    if (schema.enum) return schema.enum[0];
    if (schema.type === "boolean") return true;
    if (schema.type === "integer") return Math.max(1, schema.minimum ?? 1);
    if (schema["x-names"]) return this.names(schema["x-names"])[0]?.id ?? "";
    if (schema.type === "string") return "";
    const required = /** @type {string[]} */ (schema.required ?? []);
    return Object.fromEntries(required.map((key) => [key, this.blank(schema.properties[key])]));
  }

  /** A field that would only repeat its part's title says what goes in it. @param {Json} owner @param {string} key */
  title(owner, key) {
    const { title, ...rest } = owner.properties[key] ?? {};
    if (key !== owner["x-head"] || said(title) !== said(owner.title)) {
      return said(title) || humanised(key);
    }
    const held = this.resolved(rest["x-list"] ?? rest);
    if (held["x-sort"] === "Expression") return t("What", "内容");
    return held["x-sort"] === "Value"
      ? t("How much", "数量")
      : said(held.title) || t("Which", "哪个");
  }
}
