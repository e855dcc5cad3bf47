/** The set being edited: kept in this browser, undoable, and checked by the server as it changes. */

import { draftedSet, keepDraft, SECTIONS } from "../games/skirmish/sets.js";
import { callTool, Refusal, recall, redraw, remember } from "../kit.js";
import { asList, isRecord } from "./schema.js";

/**
 * @import {Json} from "../kit.js"
 * @typedef {{section: string, index: number}} Place
 */

/** Long enough that even steady typing stays under the server's rate limit. */
const CHECK_MS = 300;
const RETRY_MS = 3000;
const SAME_EDIT_MS = 1000;
const MOST_UNDONE = 100;

/** Owns the set, its undo history and the latest report on it. */
export class Session {
  /** Never changed in place, so that undoing is going back to an old one. @type {Json} */
  set;
  /** @type {Place} */
  place = recall("editor.place", { section: "cards", index: 0 });
  /** The server's latest report, and the set that it is about. @type {{set: Json, reply: Json}} */
  checked = { set: {}, reply: { faults: [] } };
  /** Why the set cannot be checked just now. */
  trouble = "";
  saved = true;
  /** @type {{set: Json, place: Place}[]} */
  past = [];
  /** @type {{set: Json, place: Place}[]} */
  future = [];
  #timer = 0;
  #typed = { field: /** @type {Element | null} */ (null), at: 0 };

  /** @param {Json} first For a newcomer. @param {AbortSignal} signal */
  constructor(first, signal) {
    this.set = draftedSet() ?? first;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    // Take in another tab's edits, or the next edit here would wipe them out.
    const follow = () => {
      this.set = draftedSet() ?? this.set;
      this.#checkSoon(CHECK_MS);
      redraw();
    };
    addEventListener("storage", follow, { signal });
  }

  /** @param {string} section @returns {any[]} */
  entries(section) {
    return asList(this.set[section]);
  }

  get entry() {
    return this.entries(this.place.section)[this.place.index];
  }

  get path() {
    return `${this.place.section}[${this.place.index}]`;
  }

  /** @returns {Json[]} */
  get faults() {
    return this.checked.reply.faults;
  }

  /** What does not keep the set from being played. @returns {Json[]} */
  get warnings() {
    const { warnings = [] } = this.checked.reply;
    return warnings.map((/** @type {Json} */ warning) => ({ ...warning, warns: true }));
  }

  /** Open the first entry that has one of these faults. @param {Json[]} faults */
  openFirstOf(faults) {
    const found = faults.map(({ path }) => /^(\w+)\[(\d+)\]/.exec(path)).find(Boolean);
    if (found) this.open({ section: found[1], index: Number(found[2]) });
  }

  /** @param {Place} place */
  open(place) {
    this.place = place;
    remember("editor.place", place);
  }

  /** @param {Json} set */
  change(set) {
    const field = document.activeElement;
    const typing = field instanceof HTMLInputElement && field.type !== "checkbox";
    if (!typing || field !== this.#typed.field || Date.now() - this.#typed.at > SAME_EDIT_MS) {
      this.past = [...this.past.slice(-MOST_UNDONE), { set: this.set, place: this.place }];
    }
    this.#typed = { field, at: Date.now() };
    this.future = [];
    // Through JSON, which drops the keys that were set to `undefined`.
    this.#become(JSON.parse(JSON.stringify(set)));
  }

  /** Replace the open entry, or with `undefined` delete it. @param {Json | undefined} entry */
  put(entry) {
    const { section, index } = this.place;
    const all = this.entries(section);
    const rest = entry === undefined ? all.toSpliced(index, 1) : all.with(index, entry);
    this.change({ ...this.set, [section]: rest.length ? rest : undefined });
    if (index < rest.length) return;
    this.open(rest.length ? { section, index: index - 1 } : { section: "cards", index: 0 });
  }

  /** @param {string} section @param {Json} entry */
  add(section, entry) {
    const all = this.entries(section);
    this.change({ ...this.set, [section]: [...all, entry] });
    this.open({ section, index: all.length });
  }

  /**
   * Add another set's entries, and return their paths. Each replaces any here with its id.
   * @param {Json} other
   */
  merge(other) {
    const set = { ...this.set, ...other };
    const paths = Object.keys(other);
    for (const section of SECTIONS.filter((each) => each in other)) {
      const ids = asList(other[section]).map((entry) => entry?.id);
      const kept = this.entries(section).filter((entry) => !entry?.id || !ids.includes(entry.id));
      set[section] = [...kept, ...asList(other[section])];
      paths.push(...ids.map((_, index) => `${section}[${kept.length + index}]`));
    }
    this.change(set);
    this.openFirstOf(paths.map((path) => ({ path })));
    return paths;
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  async check() {
    clearTimeout(this.#timer);
    const { set } = this;
    try {
      const reply = await callTool("skirmish", "check", JSON.stringify(set));
      if (set === this.set) [this.checked, this.trouble] = [{ set, reply }, ""];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.trouble = error.message;
      if (["offline", "http_429", "http_503"].includes(error.code)) this.#checkSoon(RETRY_MS);
    }
    redraw();
  }

  /** The open entry and all that it names, however indirectly: enough to play it. */
  excerpt() {
    const wanted = new Set([this.entry]);
    const all = SECTIONS.flatMap((section) => this.entries(section)).filter(isRecord);
    for (const entry of wanted) {
      for (const other of all) if (mentions(entry, other.id)) wanted.add(other);
    }
    const sections = SECTIONS.map((section) => [
      section,
      this.entries(section).filter((entry) => wanted.has(entry)),
    ]);
    return Object.fromEntries(sections.filter(([, entries]) => entries.length));
  }

  /** @param {{set: Json, place: Place}[]} from @param {{set: Json, place: Place}[]} to */
  #travel(from, to) {
    const then = from.pop();
    if (!then) return;
    to.push({ set: this.set, place: this.place });
    this.#become(then.set);
    this.open(then.place);
  }

  /** @param {Json} set */
  #become(set) {
    this.set = set;
    this.saved = keepDraft(set);
    this.#checkSoon(CHECK_MS);
  }

  /** @param {number} ms */
  #checkSoon(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.check(), ms);
  }
}

/** @param {Json} entry @param {string} id */
function mentions(entry, id) {
  const text = JSON.stringify({ ...entry, id: undefined, name: undefined });
  return Boolean(id) && text.includes(JSON.stringify(id));
}
