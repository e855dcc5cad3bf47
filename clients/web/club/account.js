/** `#/account`: a guest's way in, or a member's password, sessions and data. */

import { handle, setMuted } from "../core/club.js";
import { h } from "../core/dom.js";
import { fetchText } from "../core/http.js";
import { link } from "../core/link.js";
import { t } from "../core/text.js";
import { download } from "../ui/files.js";
import { shortForm } from "../ui/form.js";
import { framed } from "../ui/frame.js";
import { icon } from "../ui/icons.js";
import { closeDialog, confirmFirst, openDialog, toast } from "../ui/overlays.js";
import { claimForm, newPasswordField, passwordField, signInForm } from "../ui/sign-in.js";

/**
 * @import {Child} from "../core/dom.js"
 * @import {Page} from "../core/page.js"
 */

export const styles = new URL("club.css", import.meta.url);

/** @returns {Promise<Page>} */
export async function open() {
  await link.ready();
  const toMyPage = () => (location.hash = "#/player");
  const [claim, signIn] = [claimForm(toMyPage), signInForm(toMyPage)];
  const kept = t(
    "You keep your games, can play on any device, and can earn a rating.",
    "注册后，已有的对局都会保留，还能在任何设备上登录、参加计分对局。",
  );
  const forGuest = () => [
    panel(t("Become a member", "注册"), h("p", kept), claim()),
    panel(t("Sign in", "登录"), signIn()),
  ];
  const title = () => t("Account", "账号");
  const draw = () =>
    framed(
      h(
        "header.row",
        h("h1.grow", title()),
        h("a.button", { href: "#/player" }, t("My games", "我的对局")),
      ),
      h(".panels", { key: handle() }, handle() ? forMember() : forGuest(), mutes()),
    );
  return { draw, title };
}

/** @param {string} title @param {Child[]} content */
function panel(title, ...content) {
  return h("section.paper.panel.stack", { "aria-label": title }, h("h2", title), content);
}

function forMember() {
  const everywhere = t("Sign out everywhere", "在所有设备上退出");
  const warning = t("Every device must then sign in again.", "所有设备都需要重新登录。");
  const all = () => confirmFirst(everywhere, warning, () => signOut(true));
  const about = t(
    "Your account, ratings and results, and what you said in each game.",
    "包括你的账号、积分、战绩，以及你在每局中的发言。",
  );
  return [
    panel(
      t("Signing in", "登录"),
      h("p", t("You are signed in as ", "当前账号："), h("b", h("bdi", handle()))),
      link.welcome?.has_password &&
        h("button", { onclick: changePassword }, icon("lock"), t("Change password", "修改密码")),
      h("button", { onclick: () => signOut(false) }, icon("leave"), t("Sign out", "退出登录")),
      h("button", { onclick: all }, everywhere),
    ),
    panel(
      t("Your data", "我的数据"),
      h("p", about),
      h("button", { onclick: exportData }, icon("download"), t("Download", "下载")),
      h("button", { onclick: erase }, icon("warning"), t("Erase my account", "注销账号")),
    ),
  ];
}

function mutes() {
  const rows = (link.welcome?.mutes ?? []).map(({ player, name }) =>
    h(
      "li.row",
      { key: player },
      h("bdi.grow.clip", name),
      h("button.small", { onclick: () => setMuted(player, false) }, t("Unmute", "取消屏蔽")),
    ),
  );
  return rows.length > 0 && panel(t("Muted", "已屏蔽"), h("ul.stack", rows));
}

/** @param {boolean} everywhere */
async function signOut(everywhere) {
  await link.ask({ type: "sign_out", everywhere });
  link.forget();
}

function changePassword() {
  const title = t("Change password", "修改密码");
  const fields = [
    passwordField("old", t("Old password", "旧密码")),
    newPasswordField("new", t("New password", "新密码")),
  ];
  const form = shortForm(fields, title, async (passwords) => {
    link.keep((await link.ask({ type: "change_password", ...passwords })).token);
    closeDialog();
    toast(t("Changed. Every other device is signed out.", "密码已修改，其他设备均已退出。"));
  });
  openDialog(title, form);
}

async function exportData() {
  const headers = { authorization: `Bearer ${link.welcome?.token}` };
  download("teahouse.json", await fetchText("export", { headers }));
}

function erase() {
  const title = t("Erase my account", "注销账号");
  const fields = link.welcome?.has_password ? [passwordField()] : [];
  const form = shortForm(fields, t("Erase for good", "永久注销"), async ({ password }) => {
    await link.ask({ type: "erase", password });
    link.forget();
    closeDialog();
    toast(t("Your account has been erased.", "账号已注销。"));
  });
  const warning = t(
    "Your name, talk and ratings leave every list and replay, and bots take your seats. This cannot be undone.",
    "你的名字、发言和积分将从所有列表和回放中抹去，座位交给机器人。此操作无法撤销。",
  );
  openDialog(title, () => [h("p", warning), form()]);
}
