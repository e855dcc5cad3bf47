/** Who this browser plays as, and where it has sat. There are no accounts. */

import { recall, remember } from "./storage.js";
import { t } from "./text.js";

/** @typedef {{table: string, game: string, at: number, finished?: boolean, won?: boolean}} Visit */

const MOST_VISITS = 30;

/** The player's name. A newcomer is given a random one, so that they can play at once. */
export function playerName() {
  const name = recall("name", "") || randomName();
  remember("name", name);
  return name;
}

function randomName() {
  const moods = t(
    "Merry Quiet Lucky Sly Bold Sleepy Nimble Wise",
    "快乐 安静 幸运 机灵 勇敢 瞌睡 敏捷 聪明",
  );
  const beasts = t(
    "Crane Panda Otter Fox Carp Tiger Magpie Hare",
    "仙鹤 熊猫 水獭 狐狸 锦鲤 老虎 喜鹊 兔子",
  );
  const one = (/** @type {string} */ words) => words.split(" ")[Math.floor(Math.random() * 8)];
  return [one(moods), one(beasts)].join(t(" ", ""));
}

/** The tables where this browser has a seat, the latest first. @returns {Visit[]} */
export function visits() {
  return recall("visits", []);
}

/** @param {Omit<Visit, "at">} visit */
export function noteVisit(visit) {
  const others = visits().filter(({ table }) => table !== visit.table);
  remember("visits", [{ ...visit, at: Date.now() }, ...others].slice(0, MOST_VISITS));
}

/** @param {string} gone */
export function forgetVisit(gone) {
  remember(
    "visits",
    visits().filter(({ table }) => table !== gone),
  );
}
