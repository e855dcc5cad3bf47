/** What to suggest where a name goes. They are only suggestions: the server does the checking. */

import { t } from "../kit.js";
import { asList } from "./schema.js";

/**
 * @import {Json} from "../kit.js"
 * @import {Entry} from "./controls.js"
 * @import {CardSchema} from "./schema.js"
 */

/** The attributes most often matched, each with the kind of name that it holds. */
const TRAITS = new Map([
  ["type", "types"],
  ["subtype", "subtypes"],
  ["keywords", "keywords"],
  ["kind", "cards"],
  ["zone", "zones"],
  ["controller", "people"],
  ["owner", "people"],
  ["token", "truths"],
  ["ready", "truths"],
  ["cost", "amounts"],
  ["power", "amounts"],
  ["toughness", "amounts"],
]);
const PEOPLE = ["self", "you", "enemies", "allies", "others", "group"];
const NUMERIC = /\.(amount|power|toughness|cost|life|mana|size|excess)$/;

export class Suggestions {
  /** The objects round the field that is being made, outermost first. @type {Json[]} */
  #around = [];

  /** @param {CardSchema} cardSchema */
  constructor(cardSchema) {
    this.cardSchema = cardSchema;
  }

  /** @template T @param {Json} object @param {() => T} make */
  within(object, make) {
    this.#around.push(object);
    const made = make();
    this.#around.pop();
    return made;
  }

  /** @param {string} sort @returns {Entry[]} */
  paths(sort) {
    const effect = this.#around.findLast((each) => each.when ?? each.before ?? each.modify);
    const fields = effect ? this.cardSchema.eventFields(effect).map(({ id }) => id) : [];
    const steps = this.#around.flatMap((each) => [each.targets, each.do].flatMap(asList));
    const bound = [...this.#around, ...steps]
      .map((step) => step?.bind ?? step?.as)
      .filter((name) => typeof name === "string");
    const known = this.cardSchema.names("paths").filter(({ id }) => {
      const [root, field] = id.split(".");
      return root !== "event" || (effect && (!field || fields.includes(field)));
    });
    return [...[...new Set(bound)].map((id) => ({ id, name: id })), ...known]
      .filter(({ id }) => sort === "Expression" || NUMERIC.test(id) === (sort === "Value"))
      .map((path) => ({ ...path, group: t("By name", "按名称") }));
  }

  /** What a `with` here can match. @returns {Entry[]} */
  traits() {
    const { cardSchema } = this;
    const owner = this.#around.at(-1) ?? {};
    const named = cardSchema.names("attributes");
    const attributes = [...TRAITS.keys()].flatMap((key) => named.filter(({ id }) => id === key));
    if (!(owner.when ?? owner.before ?? owner.history)) return attributes;
    const fields = owner.history ? cardSchema.names("fields") : cardSchema.eventFields(owner);
    const things = fields.filter(({ id }) => ["card", "target", "source"].includes(id));
    const deeper = things.flatMap((thing) =>
      attributes.map(({ id, name }) => ({
        id: `${thing.id}.${id}`,
        name: t(`${thing.name}'s ${name}`, `${thing.name}的${name}`),
        group: thing.name,
      })),
    );
    return [...fields, ...deeper];
  }

  /** What a trait may be. @param {string} key @returns {Entry[]} */
  values(key) {
    const last = key.split(".").at(-1) ?? "";
    const kind = TRAITS.get(last) ?? { battle: "truths", amount: "amounts" }[last] ?? "people";
    if (kind === "amounts") return [1, 2, 3, 4, 5].map((n) => ({ id: `${n}`, name: `${n}` }));
    if (kind === "truths") {
      return [
        { id: "true", name: t("yes", "是") },
        { id: "false", name: t("no", "否") },
      ];
    }
    if (kind !== "people") return this.cardSchema.names(kind);
    const isPlayer = ["player", "controller", "owner", "defender"].includes(last);
    const people = PEOPLE.slice(isPlayer ? 1 : 0);
    return this.cardSchema.names("paths").filter(({ id }) => people.includes(id));
  }
}
