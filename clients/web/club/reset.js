/** `#/reset/SECRET/HANDLE`: an operator's link, at which a member chooses a password. */

import { h } from "../core/dom.js";
import { link } from "../core/link.js";
import { t } from "../core/text.js";
import { shortForm } from "../ui/form.js";
import { framed } from "../ui/frame.js";
import { handleField, newPasswordField } from "../ui/sign-in.js";

/** @import {Page, Route} from "../core/page.js" */

export const styles = new URL("club.css", import.meta.url);

/** @param {Route} route @returns {Page} */
export function open({ id, rest }) {
  const title = () => t("Choose a password", "设置密码");
  const name = new URLSearchParams(`name=${rest[0] ?? ""}`).get("name") ?? "";
  const fields = [
    { ...handleField(), value: name },
    newPasswordField("password", t("New password", "新密码")),
  ];
  const form = shortForm(fields, t("Save and sign in", "保存并登录"), async (proof) => {
    await link.signIn({ ...proof, reset: id });
    location.replace("#/");
  });
  return { title, draw: () => framed(h(".paper.panel.stack.narrow", h("h1", title()), form())) };
}
