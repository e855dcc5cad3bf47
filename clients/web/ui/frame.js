/** What the pages away from a table share: the top bar, and the states with nothing to show. */

import { handle } from "../core/club.js";
import { h } from "../core/dom.js";
import { playerName } from "../core/identity.js";
import { link } from "../core/link.js";
import { Refusal } from "../core/protocol.js";
import { language, setLanguage, t } from "../core/text.js";
import { askName } from "./connection.js";
import { icon } from "./icons.js";

/** @import {Child} from "../core/dom.js" */

/** @param {string} name A file in art/, without its ending. @param {string} [selector] */
export function art(name, selector = "img") {
  return h(selector, { src: `static/art/${name}.svg`, alt: "" });
}

/** A page under the top bar. @param {Child[]} content */
export function framed(...content) {
  const brand = h("a.brand.one-row", { href: "#/" }, art("logo"), t("Teahouse", "茶馆"));
  return [h("header.top.one-row", brand, who(), languageButton()), h("main.sheet.stack", content)];
}

function who() {
  if (handle()) {
    const mine = { href: "#/player", title: t("My page", "我的主页") };
    return h("a.button.plain.who", mine, h("bdi.clip", handle()), icon("person"));
  }
  const signIn = t("Sign in or join", "登录或注册");
  return [
    h(
      "button.plain.who",
      { onclick: askName, title: t("Change your name", "修改昵称") },
      h("bdi.clip", playerName()),
      icon("brush"),
    ),
    h(
      "a.button.plain.round",
      { href: "#/account", "aria-label": signIn, title: signIn },
      icon("person"),
    ),
  ];
}

export function languageButton(selector = "button.plain") {
  const other = language() === "zh" ? "en" : "zh";
  const onclick = () => {
    setLanguage(other);
    // The server words its labels in the language of our `hello`.
    if (link.state !== "idle") link.connect();
    dispatchEvent(new Event("languagechosen"));
  };
  return h(selector, { onclick, lang: other }, t("中文", "English"));
}

export function loading(why = "") {
  const words = why || t("Pouring the tea…", "正在沏茶…");
  return h(".interlude.loading", art("logo"), h("p.muted", words));
}

/** @param {string} message */
export function deadEnd(message) {
  return framed(
    h(
      ".interlude",
      art("logo"),
      h("h1", { role: "alert" }, message),
      h("a.button.primary", { href: "#/" }, t("Back to the lobby", "返回大厅")),
    ),
  );
}

/** The page for one that could not be opened. @param {Error} error */
export function failed(error) {
  if (error instanceof Refusal) return { draw: () => deadEnd(error.sentence) };
  if (error.name !== "AbortError") console.error(error);
  return {
    draw: () =>
      deadEnd(t("This page did not load. Try reloading it.", "页面加载失败，请刷新重试。")),
  };
}

/** A game's rules: paragraphs, `# headings` and `- lists`. @param {string} text */
export function prose(text) {
  const blocks = text.trim().split(/\n\s*\n|\n(?=[-#] )/);
  return h(
    ".prose",
    blocks.map((block) => {
      if (/^#+ /.test(block)) return h("h3", block.replace(/^#+ /, ""));
      return block.startsWith("- ") ? h("p.point", block.slice(2)) : h("p", block);
    }),
  );
}
