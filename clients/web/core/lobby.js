/** What any page may ask of the server's lobby. */

import { noteVisit } from "./identity.js";
import { link } from "./link.js";
import { Refusal } from "./protocol.js";
import { language } from "./text.js";

/** @import {GameInfo, Json} from "./protocol.js" */

/** @type {Map<string, GameInfo>} */
const described = new Map();

/** Describe a game, waiting out any time offline. @param {string} game @returns {Promise<GameInfo>} */
export async function describe(game) {
  const key = `${language()} ${game}`;
  while (!described.has(key)) {
    await link.ready();
    try {
      described.set(key, /** @type {GameInfo} */ (await link.ask({ type: "describe", game })));
    } catch (error) {
      if (!(error instanceof Refusal && (error.code === "offline" || error.retryMs))) throw error;
      await new Promise((resolve) => setTimeout(resolve, error.retryMs));
    }
  }
  return /** @type {GameInfo} */ (described.get(key));
}

/** Create a table and sit down at it. @param {Json & {game: string}} settings As for `create`. */
export async function createTable(settings) {
  // Someone who is alone with bots keeps nobody waiting, so needs no clock.
  const patient = settings.bots === settings.seats - 1 || undefined;
  const { table } = await link.ask({ patient, ...settings, type: "create" });
  sitDown(table, settings.game);
}

/** Sit down with whoever else is waiting for this game. @param {string} game */
export async function quickMatch(game) {
  const { table } = await link.ask({ type: "match", game });
  sitDown(table, game);
}

/** Go to a table's page, which joins the tables that we have visited. @param {string} table @param {string} game */
export function sitDown(table, game) {
  noteVisit({ table, game });
  location.hash = `#/table/${table}`;
}

/** A page's address as other people can reach it. @param {string} hash */
export function sharedUrl(hash) {
  const base = link.welcome?.invite_url ?? location.origin + location.pathname;
  return `${base.replace(/\/$/, "")}/${hash}`;
}
