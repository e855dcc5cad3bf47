/** Who this browser plays as, and where it has sat. */

import { recall, remember } from "./storage.js";
import { t } from "./text.js";

/** @typedef {{table: string, game: string, at: number, finished?: boolean, won?: boolean}} Visit */

const MOST_VISITS = 30;

/** The name that it has as a guest. A newcomer is given a random one, so that they can play at once. */
export function playerName() {
  const name = recall("name", "") || randomName();
  remember("name", name);
  return name;
}

function randomName() {
  const moods = t(
    "Merry Quiet Lucky Sly Bold Dozy Swift Wise",
    "快乐 安静 幸运 机灵 勇敢 瞌睡 敏捷 聪明",
  );
  const beasts = t(
    "Crane Panda Otter Fox Carp Tiger Lark Hare",
    "仙鹤 熊猫 水獭 狐狸 锦鲤 老虎 云雀 兔子",
  );
  const one = (/** @type {string} */ words) => words.split(" ")[Math.floor(Math.random() * 8)];
  return [one(moods), one(beasts)].join(t(" ", ""));
}

/**
 * Note whom the server has welcomed. Returns whether a member has become a guest.
 * @param {{player: string, account?: string}} welcome
 */
export function noteWelcome({ player, account }) {
  const last = recall("player", { player, member: false });
  // A page takes a seat at any table that it remembers, and those were someone else's.
  if (last.player !== player) remember("visits", []);
  remember("player", { player, member: Boolean(account) });
  return last.member && !account;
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
