/** A game as the lobby shows it. */

import { createTable } from "../core/lobby.js";
import { t } from "../core/text.js";
import { loadModule } from "../table/modules.js";
import { art } from "../ui/frame.js";

/** @import {GameInfo, Json} from "../core/protocol.js" */

/** A game whose module is part of this client has a cover in art/. @param {GameInfo} [game] */
export function cover(game) {
  return art(game?.module?.startsWith("/static/") ? game.id : "tiles", "img.cover");
}

/** @param {GameInfo} game */
export function playerRange({ seats: { min, max } }) {
  const range = min === max ? min : `${min}–${max}`;
  return t(`${range} player${max === 1 ? "" : "s"}`, `${range} 人`);
}

/** @param {GameInfo} game */
export function playLabel({ seats }) {
  return seats.default === 1 ? t("Play", "开始") : t("Play with bots", "和机器人玩");
}

/**
 * Start at once, with bots in the other seats.
 * @param {GameInfo} game @param {{seats: number, options: Json}} [chosen] What a form holds.
 */
export async function playNow(game, chosen) {
  const options = chosen?.options ?? (await loadModule(game)).defaultOptions?.();
  const seats = chosen?.seats ?? game.seats.default;
  await createTable({ game: game.id, seats, bots: seats - 1, private: true, options });
}
