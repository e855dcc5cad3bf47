/** `#/operator`: the live tables and the server's health, behind the admin token. */

import { h, redraw, submitting, typing } from "../core/dom.js";
import { fetchJson } from "../core/http.js";
import { Refusal } from "../core/protocol.js";
import { t } from "../core/text.js";
import { framed } from "../ui/frame.js";
import { icon, iconButton } from "../ui/icons.js";
import { confirmFirst } from "../ui/overlays.js";
import { labelled } from "../ui/schema-form.js";

/**
 * @import {Json} from "../core/protocol.js"
 * @import {Page, Route} from "../core/page.js"
 */

export const styles = new URL("operator.css", import.meta.url);

const REFRESH_MS = 2000;
const MOST_ROWS = 100;

/** Never stored: it lasts until the page is reloaded. */
let token = "";

/** @param {string} path @param {string} [method] */
function admin(path, method = "GET") {
  return fetchJson(`admin/${path}`, { method, headers: { authorization: `Bearer ${token}` } });
}

/** @param {Route} route @returns {Page} */
export function open({ signal }) {
  /** @type {Json | null} */
  let status = null;
  let [fault, typed, filter] = ["", "", ""];

  async function refresh() {
    if (!token || document.hidden) return;
    try {
      [status, fault] = [await admin("status"), ""];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fault = error.sentence;
      if (error.code === "http_401") fault = t("That is not the admin token.", "管理令牌不对。");
      if (["http_401", "http_403"].includes(error.code)) [token, status] = ["", null];
    }
    redraw();
  }

  refresh();
  const refresher = setInterval(refresh, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(refresher));

  /** @param {string} verb @param {string} warning @param {string} path */
  const command = (verb, warning, path) => () =>
    confirmFirst(verb, warning, () => admin(path, "POST").then(refresh));

  function signIn() {
    const enter = () => {
      // A header cannot carry other characters, and `fetch` would only say that it failed.
      token = typed.trim().replace(/[^ -~]/g, "?");
      return refresh();
    };
    const field = { type: "password", required: true, oninput: typing((text) => (typed = text)) };
    const help = t(
      "What the server was given as --admin-token.",
      "即启动服务器时的 --admin-token。",
    );
    return h(
      "form.paper.panel.stack.sign-in",
      { onsubmit: submitting(enter) },
      h("h1", t("Operator", "管理")),
      labelled(t("Admin token", "管理令牌"), h("input", field), help),
      fault && h("p.fault", { role: "alert" }, fault),
      h("button.primary", t("Sign in", "登录")),
    );
  }

  /** @param {Json} table @param {Json} player */
  function playerChip({ table, status }, { seat, name, bot, connected }) {
    const kick = t(`Kick ${name}`, `踢出 ${name}`);
    const warning = t("The seat is lost for good.", "该玩家将永久失去座位。");
    const onclick = command(kick, warning, `tables/${table}/kick?seat=${seat}`);
    const note = bot ? t("bot", "机器人") : !connected && t("offline", "离线");
    return h(
      "li.tag",
      { class: { muted: bot } },
      h("bdi", name),
      note && h("small.muted", note),
      !bot && status !== "finished" && iconButton("close", kick, { onclick }),
    );
  }

  /** @param {Json} table */
  function tableRow(table) {
    const { table: id, game, watchers, players, held } = table;
    const states = t("waiting running finished", "等待中 进行中 已结束").split(" ");
    const stage = states[["waiting", "running", "finished"].indexOf(table.status)];
    const state = held ? t("on hold", "已搁置") : stage;
    const warning = t("Its game ends at once, with no winner.", "本局立即结束，没有胜者。");
    const close = command(t("Close the table", "关闭牌桌"), warning, `tables/${id}/close`);
    return h(
      "li.live-table.wood",
      { key: id, "data-table": id },
      h(
        "div",
        h("b.one-row", game, table.private && icon("lock")),
        h("a.code", { href: `#/table/${id}?watch` }, id.slice(0, 12)),
        h("small.muted", `${state} · `, t(`${watchers} watching`, `${watchers} 人旁观`)),
      ),
      h(
        "ul.row",
        players.map((/** @type {Json} */ player) => playerChip(table, player)),
      ),
      table.status !== "finished" && h("button.small", { onclick: close }, t("Close", "关闭")),
      held && h("p.fault", t(`On hold, because ${held}.`, `已搁置：${held}`)),
    );
  }

  /** @param {Json} report */
  function dashboard({ tables, connections, loop_lag_ms, commit_ms, step_ms, draining }) {
    const figure = (/** @type {string} */ label, /** @type {string} */ value) =>
      h("div.paper", h("dt.muted", label), h("dd", value));
    const ms = (/** @type {number} */ time) => `${time.toFixed(1)} ms`;
    /** @type {Json[]} */
    const found = tables.filter((/** @type {Json} */ { table, game, players }) =>
      [table, game, ...players.map((/** @type {Json} */ { name }) => name)].some((text) =>
        text.toLowerCase().includes(filter.trim().toLowerCase()),
      ),
    );
    // The list is cut short, and these are the ones that need the operator.
    found.sort((a, b) => Number(Boolean(b.held)) - Number(Boolean(a.held)));
    const find = t("Find a table, game or player", "查找牌桌、游戏或玩家");
    const drain = t("Drain", "停止开桌");
    const warning = t(
      "No new table can be opened until the server restarts.",
      "重启之前不能再开新桌。",
    );
    const none = tables.length
      ? t("No table matches.", "没有符合的牌桌。")
      : t("No tables.", "没有牌桌。");
    const more = found.length - MOST_ROWS;
    return [
      h(
        "header.row",
        h("h1.grow", t("Operator", "管理")),
        draining
          ? h("span.tag", icon("warning"), t("Draining", "已停止开桌"))
          : h("button", { onclick: command(drain, warning, "drain") }, drain),
      ),
      fault && h("p.fault", { role: "alert" }, fault),
      h(
        "dl.figures",
        figure(t("Live tables", "牌桌"), tables.length),
        figure(t("Connections", "连接"), connections),
        figure(t("Step", "单步耗时"), ms(step_ms)),
        figure(t("Commit", "提交耗时"), ms(commit_ms)),
        figure(t("Loop lag", "事件循环延迟"), ms(loop_lag_ms)),
      ),
      h(
        ".stack",
        h("input", {
          type: "search",
          placeholder: find,
          "aria-label": find,
          oninput: typing((text) => (filter = text)),
        }),
        h("ul.stack", found.slice(0, MOST_ROWS).map(tableRow)),
        !found.length && h("p.muted", none),
        more > 0 && h("p.muted", t(`And ${more} more.`, `还有 ${more} 桌。`)),
      ),
    ];
  }

  return {
    title: () => t("Operator", "管理"),
    draw: () => framed(status ? dashboard(status) : signIn()),
  };
}
