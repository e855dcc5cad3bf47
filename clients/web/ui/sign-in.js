/** The forms by which a guest signs in, or becomes a member. */

import { h } from "../core/dom.js";
import { playerName } from "../core/identity.js";
import { link } from "../core/link.js";
import { t } from "../core/text.js";
import { shortForm } from "./form.js";
import { closeDialog, openDialog } from "./overlays.js";

export function handleField() {
  const typed = { autocomplete: "username", autocapitalize: "none", spellcheck: "false" };
  return { name: "name", label: t("Handle", "用户名"), ...typed };
}

/** @param {string} name @param {string} label */
export function passwordField(name = "password", label = t("Password", "密码")) {
  return { name, label, type: "password", maxlength: 200, autocomplete: "current-password" };
}

/** @param {string} name @param {string} label */
export function newPasswordField(name, label) {
  const help = t("At least 8 characters.", "至少 8 个字符。");
  return { ...passwordField(name, label), autocomplete: "new-password", minlength: 8, help };
}

/** @param {() => unknown} [done] */
export function signInForm(done) {
  const form = shortForm([handleField(), passwordField()], t("Sign in", "登录"), (proof) =>
    link.signIn(proof).then(done),
  );
  const forgot = t(
    "Forgotten it? Ask the operator for a reset link.",
    "忘记密码？请向管理员索取重置链接。",
  );
  const lost = t(
    "Signing in gives up the seats that you have as a guest.",
    "登录后，你以游客身份占的座位将无法找回。",
  );
  return () => form(h("small.muted", forgot), Boolean(link.welcome?.tables.length) && h("p", lost));
}

/** @param {() => unknown} [done] */
export function claimForm(done) {
  const fields = [
    { ...handleField(), value: playerName() },
    newPasswordField("password", t("Choose a password", "设置密码")),
  ];
  return shortForm(fields, t("Become a member", "注册"), async ({ name, password }) => {
    await link.ask({ type: "claim", handle: name, password });
    link.connect();
    await link.ready();
    done?.();
  });
}

/** Either form, without leaving the page. */
export function askToSignIn() {
  const forms = [signInForm(closeDialog), claimForm(closeDialog)];
  const titles = [t("I have an account", "已有账号"), t("I am new", "我是新人")];
  let chosen = 0;
  const tab = (/** @type {string} */ title, /** @type {number} */ index) =>
    h("button", { "aria-pressed": index === chosen, onclick: () => (chosen = index) }, title);
  openDialog(t("Members", "会员"), () => [
    h(".segments", titles.map(tab)),
    h("div", { key: chosen }, forms[chosen]()),
  ]);
}
