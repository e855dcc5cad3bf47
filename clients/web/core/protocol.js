/** The shapes of protocol 1, as docs/protocol.md gives them. */

export const PROTOCOL = 1;

/** The reasons in `ended` which mean that the game did not reach its end. */
export const UNFINISHED = ["abandoned", "expired", "closed", "interrupted", "error", "too_long"];

/**
 * @typedef {Record<string, any>} Json
 * @typedef {Json & {type: string, label?: string}} GameEvent
 * @typedef {Record<string, string | number | string[]>} Inputs
 * @typedef {{option: string, inputs: Inputs}} Answer
 * @typedef {{id: string, label: string, seat?: number, card?: string, cell?: string, group?: string}} Item
 * @typedef {{name: string, label?: string, min: number, max: number}} Bounded
 * @typedef {Bounded & {kind: "pick", from: Item[], ordered?: boolean, sets?: string[][]}} Pick
 * @typedef {Bounded & {kind: "text"}} Text
 * @typedef {Bounded & {kind: "number", step: number}} NumberInput
 * @typedef {{name: string, bot?: boolean, stand_in?: boolean, left?: boolean, away?: boolean}} Occupant
 * @typedef {Occupant & {account?: "member" | "bot"}} Player
 */

/**
 * @typedef {object} Option
 * @property {string} id
 * @property {string} label
 * @property {(Pick | Text | NumberInput)[]} inputs
 * @property {string[]} [cards]
 * @property {string} [skill]
 * @property {string} [as]
 * @property {string} [cell]
 * @property {boolean} [interrupt]
 */

/**
 * @typedef {object} Prompt
 * @property {number} id
 * @property {string} kind
 * @property {string} label
 * @property {Option[]} options
 * @property {string} default
 * @property {number | null} ms_left
 * @property {boolean} [optional]
 * @property {Json} [about]
 */

/**
 * @typedef {object} TableView
 * @property {string} game
 * @property {"waiting" | "running" | "finished"} status
 * @property {number} seats
 * @property {number} min_seats
 * @property {Record<string, Player>} players
 * @property {boolean} private
 * @property {boolean} seeded
 * @property {boolean} hints
 * @property {number} [host]
 * @property {string} [rematch]
 * @property {number} [version]
 * @property {boolean} [held]
 * @property {Record<string, {ms: number, since?: number}>} [clocks]
 * @property {boolean} [rated]
 * @property {Record<string, string>} [ids]
 * @property {number[]} [reserved]
 * @property {{en: string, zh: string}[]} [settings]
 * @property {string[]} [awaited]
 */

/**
 * @typedef {object} Layout How to draw a view, or one value in it.
 * @property {string} [title]
 * @property {string} [help]
 * @property {string} [draw]
 * @property {Record<string, Layout>} [fields]
 * @property {Layout} [each]
 */

/**
 * @typedef {object} GameInfo
 * @property {string} id
 * @property {string} name
 * @property {{min: number, max: number, default: number}} seats
 * @property {string} rules
 * @property {Json} options
 * @property {string} [summary]
 * @property {string} [module]
 * @property {{public: Layout, private: Layout}} [layout]
 * @property {("concede" | "leave")[]} [exits]
 * @property {Record<string, string>} [tips] By the kind of prompt.
 */

/**
 * @typedef {object} Welcome
 * @property {string} token
 * @property {string[]} games
 * @property {string[]} tables
 * @property {string[]} [unlisted]
 * @property {string} [invite_url]
 * @property {string} player
 * @property {string} name
 * @property {"member" | "bot"} [account]
 * @property {boolean} [has_password]
 * @property {{player: string, name: string}[]} [mutes]
 */

/**
 * @typedef {object} Listing
 * @property {string} table
 * @property {string} game
 * @property {TableView["status"]} status
 * @property {number} seats
 * @property {number} free
 * @property {boolean} [seeded]
 * @property {string[]} [names]
 * @property {boolean} [rated]
 * @property {number} [reserved]
 */

const PATH = /^([a-z_][\w.[\]]*)(?:: |：)/;

/** The server said no, or could not be reached (`offline`). The message is for people. */
export class Refusal extends Error {
  /** @param {string} code @param {string} message @param {number} [retryMs] */
  constructor(code, message, retryMs) {
    super(message);
    this.code = code;
    this.retryMs = retryMs;
  }

  /** The request's field that is at fault, such as `options.deal`, or nothing. */
  get path() {
    return this.message.match(PATH)?.[1] ?? "";
  }

  /** The message without that path, which means nothing to a player. */
  get sentence() {
    const cause = this.message.replace(PATH, "");
    return cause.charAt(0).toUpperCase() + cause.slice(1);
  }
}

/**
 * Apply a JSON Merge Patch. The target is left as it was, so keeping old views costs no copying.
 * @param {any} target @param {any} patch @returns {any}
 */
export function merged(target, patch) {
  if (!isObject(patch)) return patch;
  const entries = new Map(isObject(target) ? Object.entries(target) : []);
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) entries.delete(key);
    else entries.set(key, merged(entries.get(key), value));
  }
  return Object.fromEntries(entries);
}

/** @param {unknown} value @returns {value is Json} */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
