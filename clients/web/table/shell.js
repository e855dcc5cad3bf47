/** What surrounds every board, live or replayed: the bar above, the action bar below, and the log. */

import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { languageButton, prose } from "../ui/frame.js";
import { icon, iconButton } from "../ui/icons.js";
import { closeDialog, openDialog } from "../ui/overlays.js";
import { Log } from "./log.js";
import { mountBoard } from "./modules.js";

/**
 * @import {Child} from "../core/dom.js"
 * @import {GameInfo} from "../core/protocol.js"
 * @import {IconName} from "../ui/icons.js"
 * @import {GameModule} from "./modules.js"
 * @import {Table} from "./table.js"
 */

/** Owns a table's board and log, and lays out what surrounds them. */
export class Shell {
  /** On a narrow screen the log is a drawer. */
  #drawerOpen = false;

  /** @param {Table} table @param {GameInfo} game @param {GameModule} module */
  constructor(table, game, module) {
    this.table = table;
    this.game = game;
    this.board = mountBoard(module, table);
    this.log = new Log(table, this.board);
  }

  /** @param {{tags?: Child, tip?: Child, actionBar: Child, talk?: Child, menu?: () => Child, over?: Child}} parts */
  draw({ tags, tip, actionBar, talk, menu, over }) {
    const { game, board, log } = this;
    const toggle = () => (this.#drawerOpen = !this.#drawerOpen);
    const openMenu = () =>
      openDialog(game.name, () =>
        h(".stack.menu", rulesButton(game), board.menu(), languageButton("button"), menu?.()),
      );
    const [latest] = log.lines(1);
    return h(
      ".shell",
      { "data-game": game.id, class: { held: this.table.held } },
      h(
        "header.bar.one-row",
        backLink(),
        h("h1.clip", game.name),
        h(".row.grow", tags),
        iconButton("menu", t("Menu", "菜单"), { onclick: openMenu }),
      ),
      tip,
      h("main.board", board.draw()),
      h(
        "button.ticker.bare",
        { onclick: toggle, "aria-expanded": this.#drawerOpen, title: t("Log", "记录") },
        icon("talk"),
        h("span.clip", { key: latest?.index }, latest?.content),
      ),
      actionBar,
      h(
        "aside.side",
        { class: { open: this.#drawerOpen } },
        h(
          "header.row",
          h("h2.grow", t("Log", "记录")),
          iconButton("close", t("Close", "关闭"), { onclick: toggle }),
        ),
        log.draw(),
        talk,
      ),
      over,
    );
  }
}

function backLink() {
  const label = t("Lobby", "大厅");
  return h("a.button.plain.round", { href: "#/", "aria-label": label, title: label }, icon("back"));
}

/** @param {GameInfo} game */
export function rulesButton(game) {
  const title = t("How to play", "玩法");
  return game.rules && menuItem("book", title, () => openDialog(title, () => prose(game.rules)));
}

/** A button that closes the menu before it acts. @param {IconName} name @param {string} label @param {() => unknown} action */
export function menuItem(name, label, action) {
  const onclick = () => {
    closeDialog();
    return action();
  };
  return h("button", { onclick }, icon(name), label);
}
