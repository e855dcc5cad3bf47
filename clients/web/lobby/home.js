/** `#/`: the games, my own tables, and the tables that are open to all. */

import { h, redraw } from "../core/dom.js";
import { visits } from "../core/identity.js";
import { link } from "../core/link.js";
import { describe } from "../core/lobby.js";
import { language, listed, plural, t } from "../core/text.js";
import { art, framed } from "../ui/frame.js";
import { icon } from "../ui/icons.js";
import { cover, playerRange, playLabel, playNow } from "./game-summary.js";

/**
 * @import {Child} from "../core/dom.js"
 * @import {GameInfo, Listing} from "../core/protocol.js"
 * @import {Page, Route} from "../core/page.js"
 */

const REFRESH_MS = 3000;
const MOST_ROWS = 12;
const FEW_ROWS = 3;

/** @param {Route} route @returns {Promise<Page>} */
export async function open({ signal }) {
  await link.ready();
  const { games: served = [], unlisted = [] } = link.welcome ?? {};
  const games = await Promise.all(served.map(describe));
  const offered = games.filter(({ id }) => !unlisted.includes(id));
  const infoOf = (/** @type {string} */ id) => games.find((game) => game.id === id);
  const nameOf = (/** @type {string} */ id) => infoOf(id)?.name ?? id;
  /** @type {Listing[]} */
  let listings = [];
  let unfolded = false;

  async function refresh() {
    if (document.hidden) return;
    // A failure is ignored: the link shows its own notice, and the next refresh is soon.
    const reply = await link.ask({ type: "list", mine: true }).catch(() => null);
    // Since the welcome, a seat may have been reserved for us, or taken on another device.
    if (reply && link.welcome) link.welcome.tables = reply.mine;
    listings = reply?.tables ?? listings;
    redraw();
  }

  await refresh();
  signal.throwIfAborted();
  const refresher = setInterval(refresh, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(refresher));

  /** @param {string} game @param {Child} detail @param {Child} action */
  const row = (game, detail, action) =>
    h(
      "li.one-row.wood",
      cover(infoOf(game)),
      h(".grow", h("b", nameOf(game)), h("p.muted.clip", detail)),
      action,
    );

  function myTables() {
    const seated = link.welcome?.tables ?? [];
    const known = visits();
    // The server may know of seats that this browser has forgotten.
    const forgotten = seated.filter((id) => !known.some(({ table }) => table === id));
    const current = known.filter(({ table, finished }) => !finished && seated.includes(table));
    const back = (/** @type {string} */ table, label = t("Return", "继续")) =>
      h("a.button.primary.small", { href: `#/table/${table}` }, label);
    const finished = known.filter((visit) => !current.includes(visit)).slice(0, FEW_ROWS);
    return {
      current: [
        ...current.map(({ table, game, at }) => row(game, when(at), back(table))),
        ...forgotten.map((table) => {
          const { game, names, reserved } = listings.find((each) => each.table === table) ?? {};
          if (game && reserved) {
            const kept = t("A seat is reserved for you", "已为你预留座位");
            return row(game, kept, back(table, t("Join", "加入")));
          }
          return row(game ?? t("A table", "牌桌"), names ? listed(names) : table, back(table));
        }),
      ],
      finished: finished.map(({ table, game, at, won }) =>
        row(
          game,
          [won && t("Won · ", "获胜 · "), when(at)],
          h("a.button.small", { href: `#/table/${table}` }, t("Result", "结果")),
        ),
      ),
    };
  }

  /** Solo games pile up, and must not push the games out of sight. @param {Child[]} rows */
  function folded(rows) {
    const shown = unfolded ? rows : rows.slice(0, FEW_ROWS);
    const all = t(`Show all ${rows.length}`, `显示全部 ${rows.length} 桌`);
    return [
      h("ul.tables", shown),
      shown.length < rows.length &&
        h("button.plain.small", { onclick: () => (unfolded = true) }, all),
    ];
  }

  /** @param {Listing} listing */
  function openTable({ table, game, status, free, names = [], seeded, rated, reserved = 0 }) {
    const vacant = free - reserved;
    const waiting = status === "waiting" && vacant > 0;
    const closed = status === "waiting" ? t("Reserved", "已预留") : t("Playing", "进行中");
    const state = waiting ? t(`${plural(vacant, "seat")} free`, `${vacant} 个空位`) : closed;
    const detail = [
      state,
      rated && t("Rated", "计分"),
      seeded && t("Fixed seed", "固定种子"),
      listed(names),
    ].filter(Boolean);
    const action = waiting
      ? h("a.button.primary.small", { href: `#/table/${table}` }, t("Join", "加入"))
      : h("a.button.small", { href: `#/table/${table}?watch` }, icon("eye"), t("Watch", "旁观"));
    return row(game, detail.join(" · "), action);
  }

  function draw() {
    const { current, finished } = myTables();
    const others = listings
      .filter(({ table }) => !link.welcome?.tables.includes(table))
      .filter(({ game, status }) => status !== "finished" && !unlisted.includes(game))
      .sort((a, b) => Number(b.status === "waiting") - Number(a.status === "waiting"));
    const quiet = t("Nobody has opened a table yet. Be the first.", "还没有人开桌，来开第一桌吧。");
    return framed(
      hero(),
      current.length > 0 && section(t("Your tables", "我的牌桌"), folded(current)),
      h("section.game-list", { "aria-label": t("Games", "游戏") }, offered.map(gameCard)),
      section(
        t("Open tables", "公开牌桌"),
        others.length
          ? h("ul.tables", others.slice(0, MOST_ROWS).map(openTable))
          : h("p.muted", quiet),
      ),
      finished.length > 0 && section(t("Your last games", "最近的对局"), h("ul.tables", finished)),
      h(
        "footer.row.centre",
        h("a.button", { href: "#/player" }, icon("person"), t("My games", "我的对局")),
        h("a.button", { href: "#/leaderboard" }, icon("crown"), t("Leaderboard", "排行榜")),
        served.includes("skirmish") &&
          h("a.button", { href: "#/editor" }, icon("brush"), t("Card editor", "卡牌编辑器")),
        h("a.button.plain", { href: "#/operator" }, icon("lock"), t("Operator", "管理")),
      ),
    );
  }

  return { draw };
}

function hero() {
  return h(
    "section.hero",
    h(
      "div",
      h("h1", t("Pull up a chair.", "请坐，玩一局。")),
      h(
        "p",
        t(
          "Play a round with bots, or send your friends a link.",
          "和机器人过过招，或者发个链接叫上朋友。",
        ),
      ),
    ),
    art("teahouse"),
  );
}

/** @param {string} title @param {Child} content */
function section(title, content) {
  return h("section.stack", h("h2", title), content);
}

/** @param {GameInfo} game */
function gameCard(game) {
  const href = `#/game/${game.id}`;
  return h(
    "article.game-card.paper",
    { "data-game": game.id },
    h("a", { href, tabindex: -1, "aria-hidden": true }, cover(game)),
    h(
      ".about",
      h("h2", game.name),
      h(
        "small.muted",
        playerRange(game),
        " · ",
        h("a", { href: `${href}?rules` }, t("How to play", "玩法")),
      ),
      h("p", game.summary),
    ),
    h(
      ".actions",
      h("button.primary", { onclick: () => playNow(game) }, playLabel(game)),
      h("a.button", { href }, t("New table", "开一桌")),
    ),
  );
}

/** @param {number} at */
function when(at) {
  return new Date(at).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
}
