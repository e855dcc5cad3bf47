/** `#/replay/ID?seat=N|all&step=N`: a finished game, on the same board as it was played. */

import { h, redraw, typing } from "../core/dom.js";
import { fetchJson } from "../core/http.js";
import { describe, sharedUrl } from "../core/lobby.js";
import { Refusal } from "../core/protocol.js";
import { t } from "../core/text.js";
import { loadModule } from "../table/modules.js";
import { Shell } from "../table/shell.js";
import { copyable } from "../ui/files.js";
import { iconButton } from "../ui/icons.js";
import { openDialog } from "../ui/overlays.js";
import { Recording } from "./recording.js";

/**
 * @import {GameInfo, Json} from "../core/protocol.js"
 * @import {Page, Route} from "../core/page.js"
 */

export const styles = new URL("replay.css", import.meta.url);

const SHORTEST_STEP_MS = 700;
const LONGEST_STEP_MS = 2000;
// Safari refuses more than about ten changes of address in a second.
const ADDRESS_MS = 200;
const SPEEDS = [1, 2, 4];

/** @param {Json} replay @returns {GameInfo} */
function unserved({ game, seats }) {
  return {
    id: game,
    name: game,
    seats: { min: seats, max: seats, default: seats },
    rules: "",
    options: {},
  };
}

/** @param {Route} route @returns {Promise<Page>} */
export async function open({ id, query, signal }) {
  const viewpoint = query.get("seat") ?? "";
  const replay = await fetchJson(
    `replay/${id}${viewpoint && `?seat=${encodeURIComponent(viewpoint)}`}`,
  );
  const table = new Recording(replay, signal);
  if (!table.moments.length)
    throw new Refusal("not_started", t("This game never began.", "这局游戏没有开始过。"));
  // Other seats have other steps, so a change of seat keeps the time.
  const from = Number(query.get("at") ?? -1);
  table.wind(Number(query.get("step")) || table.moments.findLastIndex(({ at }) => at <= from));
  // The server may no longer offer the game that this replay is of.
  const game = await describe(replay.game).catch(() => unserved(replay));
  const shell = new Shell(table, game, await loadModule(game));
  let speed = 1;
  let player = 0;
  let addressTimer = 0;
  const here = () =>
    `#/replay/${id}?${new URLSearchParams({ seat: viewpoint, step: String(table.position) })}`;

  /** @param {number} position */
  function wind(position) {
    const stepped = position === table.position + 1 && position <= table.last;
    table.wind(position);
    shell.board.happened(stepped ? table.moments[position].events : []);
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => history.replaceState(null, "", here()), ADDRESS_MS);
    redraw();
  }

  function share() {
    const title = t("A link to this step", "这一步的链接");
    const secrets = t(
      "It shows what you see here, secrets too.",
      "对方会看到你现在看到的一切，包括秘密。",
    );
    openDialog(title, () => [
      copyable(title, sharedUrl(here())),
      viewpoint && h("small.muted", secrets),
    ]);
  }

  function stop() {
    clearTimeout(player);
    player = 0;
  }

  function play() {
    wind(table.position === table.last ? 0 : table.position + 1);
    const [now, next] = table.moments.slice(table.position, table.position + 2);
    if (!next) return stop();
    const pause = Math.min(LONGEST_STEP_MS, Math.max(SHORTEST_STEP_MS, next.at - now.at));
    player = setTimeout(play, pause / speed);
  }

  /** @param {number} position */
  function seek(position) {
    stop();
    wind(position);
  }

  /** @param {KeyboardEvent} event */
  function onKey({ key, target }) {
    if (target instanceof Element && target.closest("input, select, dialog")) return;
    if (key === "ArrowLeft") seek(table.position - 1);
    if (key === "ArrowRight") seek(table.position + 1);
  }

  addEventListener("keydown", onKey, { signal });
  signal.addEventListener("abort", () => {
    stop();
    clearTimeout(addressTimer);
  });

  function viewpoints() {
    const onchange = typing((seat) => {
      const query = new URLSearchParams({ seat, at: String(table.clockMs) });
      location.replace(`#/replay/${id}?${query}`);
    });
    return h(
      "select",
      { value: viewpoint, onchange, "aria-label": t("Seen by", "视角") },
      h("option", { value: "all" }, t("Everything", "全知视角")),
      h("option", { value: "" }, t("A watcher", "旁观者")),
      table.seats.map((seat) =>
        h("option", { value: String(seat) }, `${seat + 1} · ${table.name(seat)}`),
      ),
    );
  }

  function actionBar() {
    const { position, last } = table;
    const faster = () => (speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length]);
    /** @param {import("../ui/icons.js").IconName} name @param {string} label @param {number} to */
    const jump = (name, label, to) => iconButton(name, label, { onclick: () => seek(to) });
    return h(
      "section.action-bar.paper.transport",
      table.ended && h("p.outcome", table.ended.label),
      h("input.bare", {
        type: "range",
        max: last,
        value: String(position),
        "aria-label": t("Step", "进度"),
        oninput: typing((to) => seek(Number(to))),
      }),
      h("output.muted", `${position} / ${last}`),
      h(
        ".row",
        jump("first", t("To the start", "回到开头"), 0),
        jump("back", t("Step back", "上一步"), position - 1),
        player
          ? iconButton("pause", t("Pause", "暂停"), { onclick: stop, class: "main" })
          : iconButton("play", t("Play", "播放"), { onclick: play, class: "main" }),
        jump("next", t("Step forward", "下一步"), position + 1),
        jump("last", t("To the end", "跳到结尾"), last),
        h("button.plain.round", { onclick: faster, title: t("Speed", "速度") }, `${speed}×`),
        iconButton("copy", t("Share this step", "分享这一步"), { onclick: share }),
      ),
    );
  }

  return {
    title: () => `${t("Replay", "回放")} · ${game.name}`,
    draw: () => shell.draw({ tags: h(".viewpoint", viewpoints()), actionBar: actionBar() }),
  };
}
