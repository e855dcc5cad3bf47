/** `#/player/ID`: a member's ratings and games. With no id it is one's own page, a guest's too. */

import { handle, moment, signed } from "../core/club.js";
import { h } from "../core/dom.js";
import { link } from "../core/link.js";
import { UNFINISHED } from "../core/protocol.js";
import { duration, language, listed, plural, t } from "../core/text.js";
import { cover } from "../lobby/game-summary.js";
import { framed } from "../ui/frame.js";
import { icon } from "../ui/icons.js";
import { accountTag, personButtons } from "../ui/people.js";
import { graph } from "./graph.js";
import { merit, moreButton, servedGames } from "./lists.js";

/**
 * @import {Ranking, Result, ResultSeat} from "../core/club.js"
 * @import {Page, Route} from "../core/page.js"
 */

export const styles = new URL("club.css", import.meta.url);

/** @param {Route} route @returns {Promise<Page>} */
export async function open({ id }) {
  const games = await servedGames();
  const me = link.welcome?.player ?? "";
  const isGuest = !handle() && [me, ""].includes(id);
  const profile = isGuest ? null : await link.ask({ type: "profile", player: id || me });
  const player = profile?.player ?? me;
  const name = profile?.name ?? link.welcome?.name ?? "";
  /** @type {Result[]} */
  const results = [];
  /** @type {number | undefined} */
  let next;

  async function more() {
    const page = await link.ask({ type: "history", player, before: next });
    results.push(...page.results);
    next = page.next;
  }

  await more();
  const nameOf = (/** @type {string} */ game) => games.get(game)?.name ?? game;

  /** @param {Ranking} ranking */
  function card(ranking) {
    const { game, rank, games: played, wins, ms, graph: points = [] } = ranking;
    const href = `#/leaderboard/${game}${profile?.account === "bot" ? "?bots" : ""}`;
    const [counts, worded, label] =
      ms === undefined
        ? [
            t(`${plural(played, "game")}, ${plural(wins, "win")}`, `${played} 局 ${wins} 胜`),
            (/** @type {number} */ rating) => String(Math.round(rating)),
            t("Rating after each game", "每局之后的积分"),
          ]
        : [t(`${wins} solved`, `完成 ${wins} 局`), duration, t("Time of each game", "每局用时")];
    return h(
      "section.paper.panel.stack.ranking",
      h("header.row", h("h2.grow", nameOf(game)), h("p.merit", merit(ranking))),
      graph(points, worded, label),
      h("p.muted", h("a", { href }, t(`Rank ${rank}`, `第 ${rank} 名`)), ` · ${counts}`),
    );
  }

  /** @param {Result} result */
  function row(result) {
    const { table, game, seats, ended, ms } = result;
    const seat = seats.findIndex((each) => each.player === player);
    const { won, change } = seats[seat];
    const others = listed(seats.filter((_, index) => index !== seat).map((each) => each.name));
    const replay = `#/replay/${table}?seat=${seat}`;
    return h(
      "li.one-row.wood",
      { key: table },
      cover(games.get(game)),
      h(
        ".grow",
        h(
          ".row",
          h("b", nameOf(game)),
          h("span.tag", { class: { won } }, verdict(result, seats[seat])),
          change !== undefined && h("span.tag", signed(change)),
          ms !== undefined && won && h("span.tag", duration(ms)),
          result.private && h("span.tag", icon("lock"), t("Private", "私密")),
        ),
        h("p.muted", moment(ended), others && [" · ", h("bdi", others)]),
      ),
      result.replay && h("a.button.small", { href: replay }, icon("play"), t("Replay", "回放")),
    );
  }

  function heading() {
    const since = new Date(profile?.since * 1000).toLocaleDateString(language(), {
      dateStyle: "long",
    });
    const about = profile
      ? t(`Here since ${since}`, `${since}加入`)
      : t("Only this browser knows these games as yours.", "只有这个浏览器记得这些对局是你的。");
    const own = profile ? t("Account", "账号") : t("Sign in or join", "登录或注册");
    return h(
      "header.row",
      h(
        ".grow.who-is",
        h("h1", h("bdi", name)),
        h("p.row.muted", accountTag(profile?.account), about),
      ),
      player === me ? h("a.button", { href: "#/account" }, own) : personButtons({ player, name }),
    );
  }

  const draw = () =>
    framed(
      heading(),
      profile?.rankings.length > 0 && h(".panels", profile?.rankings.map(card)),
      h(
        "section.stack",
        h("h2", t("Games", "对局")),
        results.length
          ? h("ul.tables.history", results.map(row))
          : h("p.muted", t("No finished games yet.", "还没有完成的对局。")),
        moreButton(next, more),
      ),
    );
  return { draw, title: () => name };
}

/** @param {Result} result @param {ResultSeat} seat */
function verdict({ reason, seats, rated }, { won, left }) {
  if (won) return t("Won", "胜");
  // A result does not say whether they conceded or only left.
  if (left) return t("Gave up", "弃局");
  if (UNFINISHED.includes(reason) && !rated) return t("Unfinished", "未完成");
  return seats.length > 1 && !seats.some((each) => each.won) ? t("Draw", "平") : t("Lost", "负");
}
