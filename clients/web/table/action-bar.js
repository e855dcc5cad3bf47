/** The strip under the board. It says whose turn it is, and what the player can do. */

import { h } from "../core/dom.js";
import { link } from "../core/link.js";
import { sitDown } from "../core/lobby.js";
import { UNFINISHED } from "../core/protocol.js";
import { t } from "../core/text.js";
import { countdown } from "../ui/clocks.js";
import { icon } from "../ui/icons.js";
import { confirmFirst } from "../ui/overlays.js";
import { tookPart } from "./company.js";
import { promptForm } from "./prompt-form.js";

/**
 * @import {Child} from "../core/dom.js"
 * @import {GameEvent, Prompt} from "../core/protocol.js"
 * @import {LiveTable} from "./live.js"
 * @import {Board} from "./board.js"
 */

/** @param {LiveTable} table @param {Required<Board>} board */
export function actionBar(table, board) {
  const { asked: prompt, ended, seat } = table;
  if (ended) return result(table, ended);
  if (table.held) return onHold(table.held);
  if (seat !== null && table.player(seat)?.stand_in) return standIn();
  const own = prompt || table.draft.option ? board.controls() : null;
  const idle = seat === null ? t("Watching", "旁观中") : t("Waiting", "等待中");
  const status =
    board.status() ?? prompt?.label ?? t("The others are playing.", "其他人正在行动。");
  return h(
    "section.action-bar",
    { class: { "paper turn": prompt }, "data-prompt": prompt?.id, "data-kind": prompt?.kind },
    h(
      ".status.one-row",
      countdown(table.deadline),
      headline(prompt ? (board.heading() ?? callTo(prompt)) : idle, status),
      h(".tools", board.tools(), interrupts(table), hintButton(table)),
    ),
    own === undefined ? promptForm(table) : own,
    (table.refusal || table.delay) && h("p.fault", { role: "alert" }, table.refusal || table.delay),
  );
}

/** What a prompt is headed with. @param {Prompt} prompt */
export function callTo({ optional }) {
  return optional ? t("Respond?", "是否响应？") : t("Your turn", "轮到你了");
}

/** @param {string} title @param {Child} detail */
function headline(title, detail) {
  return h(".headline.grow", { role: "status" }, h("strong", title), h("p", detail));
}

/** They keep one place, whether or not the player is being asked. @param {LiveTable} table */
function interrupts(table) {
  const warning = t("This breaks off the play at once.", "这会立即打断当前的流程。");
  const offered = table.prompt?.options.filter(({ interrupt }) => interrupt) ?? [];
  return offered.map((option) => {
    const { id, label, inputs } = option;
    const chosen = option === table.draft.option;
    const onclick = inputs.length
      ? () => table.draft.choose(chosen ? null : id)
      : () => confirmFirst(label, warning, () => table.option(id) && table.answer(id));
    const props = { key: id, "data-interrupt": id, disabled: Boolean(table.pending), onclick };
    return h("button.small", props, chosen ? t("Cancel", "取消") : label);
  });
}

/** @param {LiveTable} table */
function hintButton(table) {
  const [first, second] = table.asked?.options ?? [];
  if (!table.info.hints || !(second || first?.inputs.length)) return null;
  const props = {
    onclick: () => table.askHint(),
    disabled: table.hinting,
    "aria-busy": table.hinting,
  };
  return h("button.small", props, icon("hint"), t("Hint", "提示"));
}

/** @param {GameEvent} held */
function onHold({ label }) {
  const next = t(
    "It will go on by itself if the operator can mend it. You can leave and come back.",
    "若管理员修复，本局会自动继续。你可以先离开，稍后再回来。",
  );
  return h(
    "section.action-bar.paper.on-hold",
    h(
      ".status.one-row",
      headline(t("On hold", "已搁置"), [label, h("small.muted", next)]),
      h("a.button", { href: "#/" }, t("Lobby", "大厅")),
    ),
  );
}

function standIn() {
  const onclick = () => link.ask({ type: "reclaim" });
  return h(
    "section.action-bar.paper.turn",
    h(
      ".status.one-row",
      headline(
        t("You were away", "托管中"),
        t("A bot is playing for you.", "机器人正在替你行动。"),
      ),
      h("button.primary", { onclick }, t("I'm back", "我回来了")),
    ),
  );
}

/** @param {LiveTable} table @param {GameEvent} ended */
function result(table, ended) {
  const { info, seat } = table;
  const rematch = async () => sitDown((await link.ask({ type: "rematch" })).table, info.game);
  const again = info.rematch ? t("Join the rematch", "加入下一局") : t("Play again", "再来一局");
  const replay = `#/replay/${table.id}?seat=${seat ?? "all"}`;
  return h(
    "section.action-bar.paper.result",
    h(
      ".status.one-row",
      headline(verdict(table, ended), [ended.label, scores(table, ended)]),
      h(
        ".options",
        seat === null && !tookPart(table)
          ? onwards(table)
          : h("button.primary", { onclick: rematch }, icon("again"), again),
        h("a.button", { href: replay }, icon("play"), t("Replay", "回放")),
        h("a.button", { href: "#/" }, t("Lobby", "大厅")),
      ),
    ),
  );
}

/** @param {LiveTable} table @param {GameEvent} ended */
function scores(table, { scores }) {
  const ranked = Object.entries(scores ?? {}).sort(([, a], [, b]) => b - a);
  const tag = (/** @type {[string, number]} */ [seat, score]) =>
    h("span.tag", h("bdi", table.name(Number(seat))), h("b", score));
  return scores && h("span.scores.row", ranked.map(tag));
}

/** Where someone with no seat can go from here. @param {LiveTable} table */
function onwards({ info: { rematch, game } }) {
  return rematch
    ? h("a.button.primary", { href: `#/table/${rematch}?watch` }, t("Next game", "看下一局"))
    : h("a.button.primary", { href: `#/game/${game}` }, t("New table", "开一桌"));
}

/** @param {LiveTable} table @param {GameEvent} ended */
function verdict(table, { winners, reason }) {
  const { seat } = table;
  if (UNFINISHED.includes(reason)) return t("The table has closed", "牌桌已关闭");
  if (seat === null || !winners.length) return t("Game over", "游戏结束");
  if (table.player(seat)?.stand_in) {
    return winners.includes(seat)
      ? t("A bot won for you", "托管的机器人替你赢了")
      : t("A bot lost for you", "托管的机器人替你输了");
  }
  return winners.includes(seat) ? t("You win!", "你赢了！") : t("You lose", "你输了");
}

/** Blossom falls on a winner. */
export function petals() {
  const petal = (/** @type {number} */ index) =>
    h("i", {
      style: { "--across": `${(index * 37) % 100}%`, "--wait": `${(index * 13) % 20}00ms` },
    });
  return h(".petals.popups", [...Array(32).keys()].map(petal));
}
