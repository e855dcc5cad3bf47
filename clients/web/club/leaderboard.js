/** `#/leaderboard/GAME`: a game's best members, or with `?bots` its best bots. */

import { h } from "../core/dom.js";
import { link } from "../core/link.js";
import { t } from "../core/text.js";
import { framed } from "../ui/frame.js";
import { merit, moreButton, servedGames } from "./lists.js";

/**
 * @import {Ranking} from "../core/club.js"
 * @import {Page, Route} from "../core/page.js"
 */

export const styles = new URL("club.css", import.meta.url);

/**
 * The first of these games in which anyone is ranked, or else the very first, with its top page.
 * @param {string[]} games @param {boolean} bots
 */
async function firstRanked(games, bots) {
  const asked = [];
  for (const game of games) {
    const top = await link.ask({ type: "leaderboard", game, bots });
    if (top.rankings.length) return { game, top };
    asked.push({ game, top });
  }
  return asked[0];
}

/** @param {Route} route @returns {Promise<Page>} */
export async function open({ id, query }) {
  const games = [...(await servedGames()).values()];
  const offered = games.filter(
    (each) => each.id === id || !link.welcome?.unlisted?.includes(each.id),
  );
  const bots = query.has("bots");
  const listed = (offered.length ? offered : games).map((each) => each.id);
  const { game, top } = await firstRanked(id ? [id] : listed, bots);
  /** @type {Ranking[]} */
  const rankings = top.rankings;
  let { timed, next } = top;

  async function more() {
    const page = await link.ask({ type: "leaderboard", game, bots, skip: next });
    rankings.push(...page.rankings);
    ({ timed, next } = page);
  }

  /** @param {string} label @param {string} to @param {boolean} forBots */
  function tab(label, to, forBots) {
    const href = `#/leaderboard/${to}${forBots ? "?bots" : ""}`;
    const current = to === game && forBots === bots ? "page" : undefined;
    return h("a.button.chip", { href, "aria-current": current }, label);
  }

  /** @param {Ranking} ranking */
  function row(ranking) {
    const { rank, player, name, games: played, wins } = ranking;
    return h(
      "tr",
      { key: player, class: { mine: player === link.welcome?.player } },
      h("td", rank),
      h("th", { scope: "row" }, h("a", { href: `#/player/${player}` }, h("bdi", name))),
      h("td", merit(ranking)),
      !timed && h("td", played),
      h("td", wins),
    );
  }

  function board() {
    const headings = timed
      ? [t("Best time", "最佳用时"), t("Solved", "完成")]
      : [t("Rating", "积分"), t("Games", "局数"), t("Wins", "胜局")];
    const head = ["#", t("Player", "玩家"), ...headings].map((text) =>
      h("th", { scope: "col" }, text),
    );
    const order = t(
      "Ordered by the low end of each range, which narrows with every game.",
      "按积分范围的下限排名；对局越多，范围越窄。",
    );
    return [
      h("table.rankings", h("thead", h("tr", head)), h("tbody", rankings.map(row))),
      moreButton(next, more),
      !timed && h("small.muted", order),
    ];
  }

  const empty = () => [
    h("p", t("Nobody is ranked here yet.", "还没有人上榜。")),
    h(
      "a.button.primary",
      { href: `#/game/${game}?rated` },
      t("Open a rated table", "开一张计分桌"),
    ),
  ];
  const title = () => t("Leaderboard", "排行榜");
  const draw = () =>
    framed(
      h("h1", title()),
      h(
        "nav.row.tabs",
        h(
          ".row",
          offered.map((each) => tab(each.name, each.id, bots)),
        ),
        h(".row", tab(t("People", "真人"), game, false), tab(t("Bots", "机器人"), game, true)),
      ),
      h("section.paper.panel.stack", rankings.length ? board() : empty()),
    );
  return { draw, title };
}
