/** FreeCell, solo and as a race. Every legal move comes from the prompt. */

import {
  avatar,
  confirmFirst,
  copyable,
  duration,
  h,
  icon,
  iconButton,
  labelled,
  menuItem,
  openDialog,
  plural,
  seatNote,
  stopwatch,
  t,
  typing,
} from "../../kit.js";
import { tableau } from "./tableau.js";

/** @import {Board, Field, GameEvent, Json, Table} from "../../kit.js" */

export const styles = new URL("index.css", import.meta.url);

const CARDS = 52;

export const fields = {
  /** @param {Field} field */
  board({ title, schema, set }) {
    const props = {
      rows: 3,
      spellcheck: "false",
      placeholder: "JD KD 2S 4C 3S 6D 6S\n2D KC KS 5C…",
    };
    const control = h("textarea.code", {
      ...props,
      oninput: typing((text) => set(text || undefined)),
    });
    return labelled(title, control, schema.description);
  },
};

/** @param {Table} table @returns {Board} */
export function mount(table) {
  /** Whose board a replay of a whole race shows. */
  let followed = 0;
  /** @returns {Json | undefined} */
  const play = () => table.private.play ?? table.public.play ?? table.secrets?.[followed]?.play;
  const cards = tableau(table, play);

  function clock() {
    const { ms, since } = table.public.clock;
    if (since === undefined) return duration(ms);
    const elapsed = ms + table.now() - since;
    return table.replay || table.held ? duration(elapsed) : stopwatch(Date.now() - elapsed);
  }

  /** @param {number} seat */
  function racer(seat) {
    const { home, conceded } = table.public.progress[seat];
    const note = conceded ? t("Conceded", "已认输") : seatNote(table, seat);
    const choosing = table.secrets && {
      onclick: () => (followed = seat),
      "aria-pressed": seat === followed,
    };
    return h(
      choosing ? "button.racer" : ".racer",
      { class: { mine: seat === table.seat }, ...choosing },
      avatar(seat, table.player(seat)?.bot),
      h("span.clip", h("bdi", table.name(seat)), note && h("small.muted", ` · ${note}`)),
      h("span", h("b", home), h("small.muted", `/${CARDS}`)),
      h("progress", { max: CARDS, value: home, "aria-label": t("Cards home", "已回收") }),
    );
  }

  function draw() {
    const { deal, race, paused } = table.public;
    const moves = play()?.moves;
    const resume = h(
      "button.primary.big",
      { onclick: () => table.answer("resume") },
      icon("play"),
      t("Resume", "继续"),
    );
    return h(
      ".freecell.stack",
      h(
        ".facts-line",
        h("span", deal ? t(`Deal ${deal}`, `第 ${deal} 局`) : t("Pasted board", "自选牌局")),
        moves !== undefined && h("span.moves", t(plural(moves, "move"), `${moves} 步`)),
        h("span.one-row", icon("clock"), clock()),
      ),
      race && h(".racers", { class: { alone: !play() } }, table.seats.map(racer)),
      paused &&
        h(
          ".fc-board.felt.covered",
          h("h2", t("Paused", "已暂停")),
          table.option("resume") && resume,
        ),
      play()?.board && cards.draw(),
    );
  }

  /** @param {"undo" | "pause"} id */
  function tool(id) {
    const label = id === "undo" ? t("Undo", "撤销") : t("Pause", "暂停");
    return iconButton(id, label, {
      disabled: !table.option(id),
      "data-repeats": id === "undo",
      onclick: () => table.answer(id),
    });
  }

  function status() {
    if (!play())
      return t("The racers' cards stay hidden until the replay.", "各人的牌面要到回放时才能看到。");
    if (table.public.paused || play()?.stuck || !table.prompt) return undefined;
    const hinted = table.hint && table.option(table.hint.option);
    if (hinted) return t(`Try: ${hinted.label}`, `试试：${hinted.label}`);
    return t("Drag or tap a card.", "拖动或点击一张牌。");
  }

  function restart() {
    const warning = t("Every move will be taken back.", "所有步骤都将撤销。");
    confirmFirst(t("Restart", "重新开始"), warning, () => table.answer("restart"));
  }

  function menu() {
    const exporting = t("Export this game", "导出本局");
    const keys = t(
      "Keys: type where from, then where to. Columns are 1 to 8, cells a to d, and home is h. U undoes.",
      "键盘：先按起点，再按终点。1 至 8 是牌列，a 至 d 是空当，h 是回收区，u 撤销。",
    );
    const share = () => openDialog(exporting, () => copyable(exporting, written(table.events)));
    return [
      table.option("restart") && menuItem("again", t("Restart", "重新开始"), restart),
      !table.secrets && play()?.board && menuItem("download", exporting, share),
      h(
        "a.button",
        { href: "#/game/freecell" },
        icon("plus"),
        t("Choose another deal", "另选一局"),
      ),
      table.prompt && h("small.muted", keys),
    ];
  }

  function tips() {
    const { moves = 0, board } = play() ?? {};
    if (!table.prompt || !board) return [];
    const held = Object.keys(board.cells).length;
    return [
      moves < 2 && {
        id: "goal",
        text: t(
          "Send every card home to the top right, from ace to king. Tap an uncovered card to move it.",
          "把所有牌按 A 到 K 收进右上角。点一张没被压住的牌即可移动。",
        ),
      },
      held > 2 && {
        id: "cells",
        text: t(
          "Each cell holds one card. The fuller they are, the shorter the run that you can move.",
          "每个空当只放一张牌。空当越满，一次能移动的牌越少。",
        ),
      },
      moves >= 2 && {
        id: "build",
        text: t(
          "Build down in alternating colours, as a red 6 on a black 7. Undo costs nothing.",
          "红黑相间往下接，比如红 6 放在黑 7 上。撤销不限次数。",
        ),
      },
    ];
  }

  return {
    draw,
    tips,
    status,
    menu,
    controls: () => null,
    tools: () => table.prompt && [tool("undo"), !table.public.race && tool("pause")],
    // The log is hidden during a pause, or the game could be studied from it.
    logLine: ({ type }) => (table.public.paused && type !== "paused" ? null : undefined),
    mayTalk: () => false,
    happened: cards.happened,
  };
}

/** The board, and the moves that still stand, in the standard notation. @param {GameEvent[]} events */
function written(events) {
  let board = "";
  /** @type {Json[][]} */
  let turns = [];
  for (const event of events) {
    if (event.type === "dealt") [board, turns] = [event.text, [event.auto]];
    else if (event.type === "moved") turns.push(event.played);
    else if (event.type === "undone") turns.pop();
    else if (event.type === "restarted") turns.length = 1;
  }
  const moves = turns.flat().map(({ notation }) => notation);
  return `${board.trimEnd()}\n\nMoves:\n${moves.join(" ")}`;
}
