/** What cards, keywords, counters and decks are called and say, in the reader's language. */

import { callTool, humanised, language, redraw } from "../../kit.js";

/**
 * @import {Json, Table} from "../../kit.js"
 * @typedef {{id: string, name: string, summary: string, cards: Record<string, number>}} Deck
 */

/**
 * What is printed on a card.
 * @typedef {object} Kind
 * @property {string} id
 * @property {string} name
 * @property {string} type
 * @property {string} line
 * @property {string} text
 * @property {number} [cost]
 * @property {number} [power]
 * @property {number} [toughness]
 * @property {string[]} [subtypes]
 * @property {string[]} [keywords]
 */

/** A label of the form `{en, zh}`, or a bare string. @param {any} label @returns {string} */
export function said(label) {
  const words = typeof label === "object" ? label?.[language()] || label?.en || label?.zh : label;
  return String(words ?? "");
}

/** @param {Json | undefined} entries @param {string} id @returns {Json | undefined} */
const entry = (entries, id) => (entries && Object.hasOwn(entries, id) ? entries[id] : undefined);

export class Catalog {
  /** @param {() => Json | undefined} read Gives `{cards, abilities, decks}`, once they are known. */
  constructor(read) {
    this.read = read;
  }

  /** @param {string} id @returns {Kind} */
  kind(id) {
    const { name = humanised(id), line, text, ...printed } = entry(this.read()?.cards, id) ?? {};
    return { type: "", ...printed, id, name: said(name), line: said(line), text: said(text) };
  }

  /** A keyword, counter or special rule. @param {string} id */
  ability(id) {
    const { name = id, text } = entry(this.read()?.abilities, id) ?? {};
    return { name: said(name), text: said(text) };
  }

  /** A card or an ability. @param {string} id */
  anything(id) {
    return entry(this.read()?.cards, id) ? this.kind(id) : this.ability(id);
  }

  /** @param {string} id @returns {Deck} */
  deck(id) {
    const { name = id, summary, cards = {} } = entry(this.read()?.decks, id) ?? {};
    return { id, name: said(name), summary: said(summary), cards };
  }

  /** @param {"cards" | "abilities" | "decks"} sort */
  ids(sort) {
    return Object.keys(this.read()?.[sort] ?? {});
  }
}

/** The cards of one game. @param {Table} table */
export function tableCatalog(table) {
  /** @type {Json | undefined} */
  let found;
  return new Catalog(() => (found ??= table.events.find(({ type }) => type === "catalog")));
}

/** All that the server has. It is fetched when first read, and is empty until it comes. */
export function serverCatalog() {
  /** @type {Json | undefined} */
  let sets;
  async function load() {
    sets = {};
    sets = await callTool("skirmish", "sets", "");
    redraw();
  }
  return new Catalog(() => {
    if (!sets) load();
    return sets;
  });
}
