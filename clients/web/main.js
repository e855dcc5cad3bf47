/** Shows the page that the address names. */

import { h, loadStyles, mount, redraw } from "./core/dom.js";
import { link } from "./core/link.js";
import { Refusal } from "./core/protocol.js";
import { language, t } from "./core/text.js";
import { connectionNotice } from "./ui/connection.js";
import { failed, loading } from "./ui/frame.js";
import { closeDialog, overlays, report, toast } from "./ui/overlays.js";

/**
 * @import {Page, Route} from "./core/page.js"
 * @typedef {{open: (route: Route) => Page | Promise<Page>, styles?: URL}} PageModule
 */

/** By the first part of the address: `#/table/ID` is `table`. */
const PAGES = new Map([
  ["", "./lobby/home.js"],
  ["game", "./lobby/game.js"],
  ["table", "./table/page.js"],
  ["replay", "./replay/page.js"],
  ["account", "./club/account.js"],
  ["player", "./club/player.js"],
  ["leaderboard", "./club/leaderboard.js"],
  ["reset", "./club/reset.js"],
  ["enter", "./club/enter.js"],
  ["operator", "./operator/page.js"],
  ["editor", "./editor/page.js"],
]);

/** @type {Page} */
let page = { draw: loading };
let visit = new AbortController();
let visitCount = 0;

async function navigate() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  document.documentElement.lang = language() === "zh" ? "zh-Hans" : "en";
  closeDialog();
  show({ draw: loading });
  const opened = await open(signal).catch(failed);
  if (!signal.aborted) show(opened);
}

/** @param {AbortSignal} signal */
async function open(signal) {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const [name, id = "", ...rest] = path.split("/");
  const file = PAGES.get(name);
  if (!file) throw new Refusal("no_such_page", t("There is no such page.", "没有这个页面。"));
  // Wait for the server, since a browser never retries an import that has failed.
  if (link.state === "offline") await link.ready();
  /** @type {PageModule} */
  const module = await import(file);
  if (module.styles) await loadStyles(module.styles);
  signal.throwIfAborted();
  return module.open({ id, rest, query: new URLSearchParams(query), signal });
}

/** @param {Page} next */
function show(next) {
  page = next;
  visitCount += 1;
  scrollTo(0, 0);
  redraw();
}

function draw() {
  const title = [page.title?.(), t("Teahouse", "茶馆")].filter(Boolean).join(" · ");
  if (document.title !== title) document.title = title;
  return [connectionNotice(), h(".page", { key: visitCount }, page.draw()), overlays()];
}

link.addEventListener("signedout", () =>
  toast(t("You have been signed out.", "你已退出登录。"), true),
);
addEventListener("hashchange", navigate);
addEventListener("languagechosen", navigate);
addEventListener("unhandledrejection", (event) => report(event.reason) && event.preventDefault());
mount(/** @type {Element} */ (document.getElementById("app")), draw);
navigate();
