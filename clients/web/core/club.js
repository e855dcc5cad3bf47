/** The shapes of the club's messages, and what every page needs to know of the player's account. */

import { link } from "./link.js";
import { language } from "./text.js";

/**
 * @typedef {"member" | "bot"} Account
 * @typedef {{player: string, name: string}} Person
 * @typedef {Person & {text: string, seat?: number, account?: Account}} ChatLine
 * @typedef {{player: string | null, name: string, won: boolean, left?: boolean}} Seated
 * @typedef {Seated & {rating?: number, change?: number}} ResultSeat
 */

/**
 * @typedef {object} Result
 * @property {string} table
 * @property {string} game
 * @property {string} reason
 * @property {ResultSeat[]} seats
 * @property {boolean} private
 * @property {number} ended
 * @property {boolean} replay
 * @property {Account} [rated]
 * @property {number} [ms]
 */

/**
 * @typedef {object} Ranking
 * @property {string} player
 * @property {string} name
 * @property {string} game
 * @property {number} rank
 * @property {number} games
 * @property {number} wins
 * @property {number} [rating]
 * @property {number} [low]
 * @property {number} [ms]
 * @property {number[][]} [graph]
 */

/** The member's handle, or nothing for a guest. */
export function handle() {
  return link.welcome?.account ? link.welcome.name : "";
}

/** @param {string | undefined} player */
export function isMuted(player) {
  return Boolean(link.welcome?.mutes?.some((each) => each.player === player));
}

/** @param {string} player @param {boolean} muted */
export async function setMuted(player, muted) {
  const { mutes } = await link.ask({ type: "mute", player, muted });
  if (link.welcome) link.welcome.mutes = mutes;
}

/** @param {number} seconds Since 1970. */
export function moment(seconds) {
  const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  return new Date(seconds * 1000).toLocaleString(language(), style);
}

/** "+12" or "−7". @param {number} change */
export function signed(change) {
  return `${change < 0 ? "−" : "+"}${Math.abs(Math.round(change))}`;
}
