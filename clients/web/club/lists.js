/** What the leaderboard and a player's page share. */

import { h } from "../core/dom.js";
import { link } from "../core/link.js";
import { describe } from "../core/lobby.js";
import { duration, t } from "../core/text.js";

/** @import {Ranking} from "../core/club.js" */

/** Every game that the server has, by id. */
export async function servedGames() {
  await link.ready();
  const games = await Promise.all((link.welcome?.games ?? []).map(describe));
  return new Map(games.map((game) => [game.id, game]));
}

/** A rating with its range, or a best time. @param {Ranking} ranking */
export function merit({ rating, low, ms }) {
  if (rating === undefined) return h("b", duration(ms ?? 0));
  return [h("b", Math.round(rating)), h("small.muted", ` ±${Math.round(rating - (low ?? 0))}`)];
}

/** @param {unknown} next @param {() => Promise<unknown>} onclick */
export function moreButton(next, onclick) {
  return next !== undefined && h("button", { onclick }, t("Show more", "显示更多"));
}
