/** The people at a table: their chat, the list of them, and what a rated game did to the player. */

import { isMuted, signed } from "../core/club.js";
import { h, redraw } from "../core/dom.js";
import { link } from "../core/link.js";
import { duration, t } from "../core/text.js";
import { avatar } from "../ui/avatar.js";
import { icon } from "../ui/icons.js";
import { openDialog } from "../ui/overlays.js";
import { accountTag, memberMark, personButtons } from "../ui/people.js";

/**
 * @import {Account, ChatLine, Person, Result} from "../core/club.js"
 * @import {Table} from "./table.js"
 */

/** @param {ChatLine} line */
export function chatLine({ seat, name, text, account }) {
  const face = seat === undefined ? h("span.watcher", icon("eye")) : avatar(seat);
  return h(
    ".speech",
    face,
    h("p", h("b", h("bdi", name), memberMark(account)), " ", h("bdi", text)),
  );
}

/** Whether we played in a game that is over, even if we conceded or left. @param {Table} table */
export function tookPart({ info }) {
  const players = Object.values(info.ids ?? {});
  return info.status === "finished" && players.includes(link.welcome?.player ?? "");
}

/** What to show in the field for talk, since it says who will hear. @param {Table} table */
export function talkHint(table) {
  return table.seat === null && !tookPart(table)
    ? t("Talk to other watchers…", "和其他旁观者聊聊…")
    : t("Say something…", "说点什么…");
}

/** The waiting room's lines. @param {Table} table */
export function chatLog(table) {
  const lines = table.chat.filter(({ player }) => !isMuted(player));
  const drawn = (/** @type {HTMLElement} */ list) => {
    if (list.dataset.last !== String(lines.at(-1)?.id)) list.scrollTop = list.scrollHeight;
    list.dataset.last = String(lines.at(-1)?.id);
  };
  const props = { role: "log", tabindex: 0, "aria-label": t("Talk", "聊天"), drawn };
  return h(
    ".chat.stack",
    props,
    lines.map((line) => h("div", { key: line.id }, chatLine(line))),
  );
}

/** @param {Table} table */
export function showPeople(table) {
  const none = t("Nobody else is here.", "这里还没有别人。");
  openDialog(t("People", "在场的人"), () => {
    const rows = others(table).map(personRow);
    return rows.length ? h("ul.stack.people", rows) : h("p.muted", none);
  });
}

/** Those with a seat, and any watcher who has spoken. @param {Table} table */
function others(table) {
  /** @type {Map<string, Person & {account?: Account}>} */
  const people = new Map();
  for (const [seat, player] of Object.entries(table.info.ids ?? {}))
    people.set(player, { ...table.info.players[seat], player });
  for (const line of table.chat) if (!people.has(line.player)) people.set(line.player, line);
  people.delete(link.welcome?.player ?? "");
  return [...people.values()];
}

/** @param {Person & {account?: Account}} person */
function personRow(person) {
  const { player, name, account } = person;
  const named = h("bdi", name);
  return h(
    "li.row",
    { key: player },
    h(
      ".grow.row",
      h("b", account ? h("a", { href: `#/player/${player}` }, named) : named),
      accountTag(account),
    ),
    personButtons(person),
  );
}

/** A tag with the player's new rating or time. Make it once, and call it at each draw. @param {Table} table */
export function ratingTag(table) {
  let [text, asked] = ["", false];

  async function ask() {
    asked = true;
    const reply = await link.ask({ type: "history", game: table.info.game }).catch(() => null);
    /** @type {Result | undefined} */
    const result = reply?.results.find((/** @type {Result} */ each) => each.table === table.id);
    const { rating, change = 0, won } = result?.seats[table.seat ?? 0] ?? {};
    if (rating !== undefined) text = `${Math.round(rating)} (${signed(change)})`;
    else if (won && result?.ms !== undefined) text = duration(result.ms);
    redraw();
  }

  return () => {
    if (!asked && table.info.rated && table.ended && table.seat !== null) ask();
    return text && h("a.tag.new-rating", { href: `#/leaderboard/${table.info.game}` }, text);
  };
}
