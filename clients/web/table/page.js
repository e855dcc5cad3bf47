/** `#/table/ID`: the waiting room, and then the game. It is also what an invitation opens. */

import { h, redraw } from "../core/dom.js";
import { describe } from "../core/lobby.js";
import { t } from "../core/text.js";
import { deadEnd, failed, loading } from "../ui/frame.js";
import { confirmFirst, openDialog } from "../ui/overlays.js";
import { actionBar, callTo, petals } from "./action-bar.js";
import { alertSetting } from "./alert.js";
import { ratingTag, showPeople, talkHint } from "./company.js";
import { LiveTable } from "./live.js";
import { talkBox } from "./log.js";
import { loadModule } from "./modules.js";
import { menuItem, Shell } from "./shell.js";
import { notice, Tips, tipsSetting } from "./tips.js";
import { invitation, tableTags, waitingRoom } from "./waiting.js";

/** @import {Page, Route} from "../core/page.js" */

/** @param {Route} route @returns {Page} */
export function open({ id, query, signal }) {
  const table = new LiveTable(id, signal);
  /** @type {Page} */
  let page = { draw: () => loading(table.delay) };
  load(table, query.has("watch"))
    .catch(failed)
    .then((loaded) => {
      page = loaded;
      redraw();
    });
  return {
    title: () => page.title?.() ?? "",
    draw: () => (table.gone ? deadEnd(table.gone) : page.draw()),
  };
}

/** @param {LiveTable} table @param {boolean} toWatch @returns {Promise<Page>} */
async function load(table, toWatch) {
  await table.follow();
  if (toWatch) table.late = false;
  const game = await describe(table.info.game);
  const shell = new Shell(table, game, await loadModule(game));
  const waiting = waitingRoom(table, game);
  const tips = new Tips(table, game, shell.board);
  const talk = talkBox(table, "log");
  const newRating = ratingTag(table);
  const playing = () => table.seat !== null && !table.ended && !table.held;
  const begun = () => table.events.some(({ type }) => type === "started");
  table.onEvents = (events) => begun() && shell.board.happened(events);

  function mayTalk() {
    return table.seat === null || table.ended || (playing() && shell.board.mayTalk() !== false);
  }

  function menu() {
    const final = t(
      "This is final. To come back later, just go to the lobby: your seat is kept.",
      "此操作无法撤销。若想稍后继续，直接返回大厅即可，座位会保留。",
    );
    const cost = table.info.rated ? t(" It counts as a loss.", "本局将记为负。") : "";
    const item = (/** @type {"leave" | "concede"} */ type, /** @type {string} */ label) =>
      menuItem("leave", label, () => confirmFirst(label, final + cost, () => table[type]()));
    const out = shell.board.isOut();
    const watch = t("Invite a watcher", "邀请旁观");
    return [
      menuItem("person", t("People", "在场的人"), () => showPeople(table)),
      menuItem("people", watch, () => openDialog(watch, () => invitation(table.id))),
      table.seat !== null && [alertSetting(), tipsSetting()],
      playing() &&
        out &&
        (cost
          ? item("leave", t("Leave", "离开"))
          : menuItem("leave", t("Leave", "离开"), () => table.leave())),
      playing() &&
        !out && [
          game.exits?.includes("concede") && item("concede", t("Concede", "认输")),
          game.exits?.includes("leave") &&
            table.info.seats > 1 &&
            item("leave", t("Leave my seat to a bot", "离开，交给机器人")),
        ],
    ];
  }

  function draw() {
    if (table.info.status === "waiting") return waiting();
    if (!begun()) return deadEnd(table.ended?.label ?? "");
    return shell.draw({
      tags: [
        table.seat === null && h("span.tag", t("Watching", "旁观")),
        tableTags(table),
        newRating(),
      ],
      tip: table.late ? tooLate(table) : tips.draw(),
      actionBar: actionBar(table, shell.board),
      talk: mayTalk() && talk(talkHint(table)),
      over: table.ended?.winners.includes(table.seat) && petals(),
      menu,
    });
  }

  function title() {
    if (table.held) return `${t("On hold", "已搁置")} · ${game.name}`;
    return (table.asked ? `● ${callTo(table.asked)} · ` : "") + game.name;
  }

  return { draw, title };
}

/** @param {LiveTable} table */
function tooLate(table) {
  const text = table.ended
    ? t("This game is already over.", "这局游戏已经结束。")
    : t("The game began without you, so you are watching.", "你入座前游戏已经开始，现在只能旁观。");
  return notice("late", text, () => (table.late = false));
}
