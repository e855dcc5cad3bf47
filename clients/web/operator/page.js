/** `#/operator`: the live tables, the server's health, and moderation, behind the admin token. */

import { h, redraw, submitting, typing } from "../core/dom.js";
import { Refusal } from "../core/protocol.js";
import { remember } from "../core/storage.js";
import { t } from "../core/text.js";
import { framed, loading } from "../ui/frame.js";
import { icon, iconButton } from "../ui/icons.js";
import { confirmFirst } from "../ui/overlays.js";
import { labelled } from "../ui/schema-form.js";
import { act, look, operator } from "./admin.js";
import { manage } from "./measures.js";
import { sections } from "./sections.js";

/**
 * @import {Json} from "../core/protocol.js"
 * @import {Page, Route} from "../core/page.js"
 */

export const styles = new URL("operator.css", import.meta.url);

const REFRESH_MS = 2000;
const MOST_ROWS = 100;

/** @param {Route} route @returns {Page} */
export function open({ id, signal }) {
  /** @type {Json | null} */
  let status = null;
  let [fault, typed, filter] = ["", "", ""];
  const all = sections(refresh);
  const section = all.find((each) => each.id === id);
  const path = () => section?.path() ?? "status";

  async function refresh() {
    if (!operator.token || document.hidden) return;
    try {
      const asked = path();
      const reply = await look(asked);
      // The answer to an earlier search may come after that to a later one.
      if (asked === path()) [status, fault] = [reply, ""];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fault = error.sentence;
      if (error.code === "http_401") fault = t("That is not the admin token.", "管理令牌不对。");
      if (["http_401", "http_403"].includes(error.code)) [operator.token, status] = ["", null];
    }
    redraw();
  }

  refresh();
  const refresher = setInterval(refresh, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(refresher));

  /** @param {string} verb @param {string} warning @param {string} path */
  const command = (verb, warning, path) => () =>
    confirmFirst(verb, warning, () => act(path).then(refresh));

  function signIn() {
    const enter = () => {
      // A header cannot carry other characters, and `fetch` would only say that it failed.
      operator.token = typed.trim().replace(/[^ -~]/g, "?");
      remember("operator", operator.name);
      return refresh();
    };
    const field = { type: "password", required: true, oninput: typing((text) => (typed = text)) };
    const name = {
      maxlength: 100,
      value: operator.name,
      oninput: typing((text) => (operator.name = text)),
    };
    const help = t(
      "What the server was given as --admin-token.",
      "即启动服务器时的 --admin-token。",
    );
    return h(
      "form.paper.panel.stack.sign-in",
      { onsubmit: submitting(enter) },
      h("h1", t("Operator", "管理")),
      labelled(t("Admin token", "管理令牌"), h("input", field), help),
      labelled(t("Your name, for the record", "你的名字（用于操作记录）"), h("input", name)),
      fault && h("p.fault", { role: "alert" }, fault),
      h("button.primary", t("Sign in", "登录")),
    );
  }

  /** @param {Json} table @param {Json} player */
  function playerChip({ table, status, ids }, { seat, name, bot, connected }) {
    const kick = t(`Kick ${name}`, `踢出 ${name}`);
    const warning = t("The seat is lost for good.", "该玩家将永久失去座位。");
    const onclick = command(kick, warning, `tables/${table}/kick?seat=${seat}`);
    const note = bot ? t("bot", "机器人") : !connected && t("offline", "离线");
    return h(
      "li.tag",
      { class: { muted: bot } },
      bot
        ? h("bdi", name)
        : h(
            "button.bare",
            { onclick: () => manage({ player: ids[seat], name }, false, refresh) },
            h("bdi", name),
          ),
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
      tabs(),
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

  function tabs() {
    const tab = (/** @type {{id: string, title: string}} */ to) => {
      const current = to.id === (section?.id ?? "") ? "page" : undefined;
      return h("a.button.chip", { href: `#/operator/${to.id}`, "aria-current": current }, to.title);
    };
    return [
      h("nav.row.sections", [{ id: "", title: t("Tables", "牌桌") }, ...all].map(tab)),
      fault && h("p.fault", { role: "alert" }, fault),
    ];
  }

  function content() {
    if (!status) return operator.token && !fault ? loading() : signIn();
    if (!section) return dashboard(status);
    return [
      h("header.row", h("h1", t("Operator", "管理"))),
      tabs(),
      h(".stack", section.draw(status)),
    ];
  }

  return {
    title: () => t("Operator", "管理"),
    draw: () => framed(content()),
  };
}
