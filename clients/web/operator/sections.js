/** The operator's lists, other than the tables. Each is read from one route. */

import { moment } from "../core/club.js";
import { h, typing } from "../core/dom.js";
import { listed, t } from "../core/text.js";
import { download } from "../ui/files.js";
import { icon } from "../ui/icons.js";
import { confirmFirst, toast } from "../ui/overlays.js";
import { accountTag } from "../ui/people.js";
import { act, lookAtText } from "./admin.js";
import { banAddress, invite, manage } from "./measures.js";
import { paging } from "./paging.js";

/**
 * @import {Child} from "../core/dom.js"
 * @import {Json} from "../core/protocol.js"
 * @typedef {{id: string, title: string, path: () => string, draw: (reply: Json) => Child}} Section
 */

/** @param {() => unknown} refresh @returns {Section[]} */
export function sections(refresh) {
  return [reports(refresh), members(refresh), sanctions(refresh), record(refresh), results()];
}

/** @param {Json[]} items @param {(item: Json) => Child} row @param {string} none */
function list(items, row, none) {
  return items.length ? h("ul.stack", items.map(row)) : h("p.muted", none);
}

/** @param {unknown} key @param {Child} about @param {Child[]} buttons */
function item(key, about, ...buttons) {
  return h("li.item.wood.row", { key }, h(".grow", about), buttons);
}

/** @param {string} label @param {() => unknown} onclick */
function small(label, onclick) {
  return h("button.small", { onclick }, label);
}

/** @param {() => unknown} refresh @returns {Section} */
function reports(refresh) {
  let closed = false;
  const pages = paging("before", refresh);
  const flip = () => {
    pages.rewind();
    closed = !closed;
    return refresh();
  };
  const row = (/** @type {Json} */ { number, at, player, reporter, reason, lines, table }) =>
    item(
      number,
      [
        h("b", h("bdi", player.name)),
        h("p", h("bdi", reason)),
        lines.length > 0 &&
          h(
            "blockquote",
            lines.map((/** @type {string} */ line) => h("p", h("bdi", line))),
          ),
        h(
          "small.muted",
          [t("Reported by ", "举报人："), h("bdi", reporter.name), ` · ${moment(at)}`],
          table && [" · ", h("a", { href: `#/table/${table}?watch` }, t("Table", "牌桌"))],
        ),
      ],
      small(t("Manage", "处理"), () => manage(player, false, refresh)),
      !closed && small(t("Dealt with", "结案"), () => act(`reports/${number}/close`).then(refresh)),
    );
  return {
    id: "reports",
    title: t("Reports", "举报"),
    path: () => `reports?closed=${closed}&${pages.query()}`,
    draw: (reply) => [
      h(
        ".row",
        small(
          closed ? t("Show open ones", "查看待处理") : t("Show closed ones", "查看已结案"),
          flip,
        ),
      ),
      pages.draw(reply.reports, (shown) => list(shown, row, t("No reports.", "没有举报。"))),
    ],
  };
}

/** @param {() => unknown} refresh @returns {Section} */
function members(refresh) {
  let search = "";
  const pages = paging("offset", refresh);
  const find = t("Find a handle", "查找用户名");
  const oninput = typing((text) => {
    pages.rewind();
    search = text.trim();
    return refresh();
  });
  const row = (/** @type {Json} */ { player, handle, account, subject, since }) =>
    item(
      player,
      [
        h(".row", h("a", { href: `#/player/${player}` }, h("bdi", handle)), accountTag(account)),
        h("small.muted", moment(since), subject && [" · ", h("bdi", subject)]),
      ],
      small(t("Manage", "处理"), () => manage({ player, name: handle }, true, refresh)),
    );
  return {
    id: "members",
    title: t("Members", "会员"),
    path: () => `players?${new URLSearchParams({ search })}&${pages.query()}`,
    draw: (reply) => [
      h(
        ".row",
        h("input.grow", {
          type: "search",
          placeholder: find,
          "aria-label": find,
          maxlength: 200,
          oninput,
        }),
        h("button", { onclick: () => invite(refresh) }, icon("plus"), t("Invite", "邀请")),
      ),
      pages.draw(reply.players, (shown) => list(shown, row, t("No members.", "没有会员。"))),
    ],
  };
}

/** @param {() => unknown} refresh @returns {Section} */
function sanctions(refresh) {
  const row = (/** @type {Json} */ sanction) => {
    const { subject, kind, until, reason } = sanction;
    const path = `${subject.startsWith("address-") ? "addresses" : "players"}/${subject}/un${kind}`;
    return item(
      subject + kind,
      [
        h(".row", h("b", whom(sanction)), h("span.tag", worded(kind))),
        h("small.muted", end(until), reason && [" · ", h("bdi", reason)]),
      ],
      small(t("Lift", "解除"), () => act(path).then(refresh)),
    );
  };
  return {
    id: "bans",
    title: t("Bans", "封禁"),
    path: () => "sanctions",
    draw: (reply) => [
      h(
        ".row",
        small(t("Ban an address", "封禁地址"), () => banAddress(refresh)),
      ),
      list(reply.sanctions, row, t("Nobody is banned or muted.", "没有人被封禁或禁言。")),
    ],
  };
}

/** @param {() => unknown} refresh @returns {Section} */
function record(refresh) {
  const pages = paging("before", refresh);
  const none = t("Nothing has been done yet.", "还没有任何操作。");
  const row = (/** @type {Json} */ action) =>
    item(action.number, [
      h("p", h("b", h("bdi", action.by)), ` · ${worded(action.action)} `, whom(action)),
      h(
        "small.muted",
        listed(
          [moment(action.at), action.until && end(action.until), action.reason].filter(Boolean),
        ),
      ),
    ]);
  return {
    id: "record",
    title: t("Record", "操作记录"),
    path: () => `actions?${pages.query()}`,
    draw: (reply) => pages.draw(reply.actions, (shown) => list(shown, row, none)),
  };
}

/** @returns {Section} */
function results() {
  // Reading the text has dropped the mark by which Excel knows UTF-8.
  const save = async () => download("results.csv", `\ufeff${await lookAtText("results.csv")}`);
  const again = t("Compute ratings again", "重算积分");
  const warning = t(
    "The leaderboards are emptied, and fill up again from the results.",
    "排行榜会先清空，再按战绩重新生成。",
  );
  const rerate = () =>
    confirmFirst(again, warning, () =>
      act("ratings/rebuild").then(() => toast(t("Begun.", "已开始。"))),
    );
  return {
    id: "results",
    title: t("Results", "战绩"),
    path: () => "webhook",
    draw: ({ waiting }) => [
      h(
        ".row",
        h("button", { onclick: save }, icon("download"), t("Download as CSV", "下载 CSV")),
        h("button", { onclick: rerate }, icon("again"), again),
      ),
      waiting > 0 &&
        h(
          "p",
          t(
            `Results that the webhook has yet to accept: ${waiting}`,
            `Webhook 尚未接收的战绩：${waiting}`,
          ),
        ),
    ],
  };
}

/** @param {Json} about */
function whom({ subject, handle }) {
  if (handle) return h("bdi", handle);
  return h("span.code", subject.replace(/^(address-)?(\w{12})\w+$/, "$1$2"));
}

/** @param {number | null} until */
function end(until) {
  return until ? t(`Until ${moment(until)}`, `至 ${moment(until)}`) : t("For good", "永久");
}

/** The server's English name for an action, which may end in a number. @param {string} action */
function worded(action) {
  const chinese = new Map([
    ["ban", "封禁"],
    ["unban", "解除封禁"],
    ["mute", "禁言"],
    ["unmute", "解除禁言"],
    ["invite", "邀请"],
    ["reset", "生成重置链接"],
    ["sign-out", "强制退出登录"],
    ["erase", "抹除"],
    ["close", "关闭"],
    ["release", "恢复"],
    ["kick seat", "踢出座位"],
    ["close report", "举报结案"],
    ["rebuild ratings", "重算积分"],
  ]);
  return t(
    action,
    action.replace(/^\D*[^\d ]/, (words) => chinese.get(words) ?? words),
  );
}
