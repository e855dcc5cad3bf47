/** Sanguosha. */

import { h, t } from "../../kit.js";
import { onEscape } from "../../table/card-table.js";
import { Animations } from "./animations.js";
import { AutoPass } from "./auto-pass.js";
import { generalChoice } from "./generals.js";
import { middle } from "./middle.js";
import { ownArea } from "./own-area.js";
import { Scene } from "./scene.js";
import { character } from "./seat.js";
import { controls, heading, status } from "./status.js";
import { tips } from "./tips.js";

/** @import {Board, GameEvent, Table} from "../../kit.js" */

export { fields } from "./fields.js";
export const styles = new URL("index.css", import.meta.url);

/** @param {Table} table @returns {Board} */
export function mount(table) {
  const scene = new Scene(table);
  const animations = new Animations(scene);
  const passing = new AutoPass(table);
  onEscape(() => scene.choice.clear(), table.signal);

  /** Turns pass counter-clockwise: up the right side, along the top, and down the left. */
  function arena() {
    const size = table.seats.length;
    const others = table.seats.slice(1).map((step) => character(scene, (scene.near + step) % size));
    const flank = size > 7 ? 2 : size > 3 ? 1 : 0;
    const top = others.length - 2 * flank;
    return h(
      ".sgs-arena",
      { style: { "--across": Math.max(top, 4), "--down": Math.max(flank + 1, 2) } },
      h(".felt"),
      h(".right", others.slice(0, flank)),
      h(".far", others.slice(flank, flank + top)),
      h(".left", others.slice(flank + top)),
      middle(scene),
    );
  }

  function draw() {
    passing.follow();
    if (!table.public.seats) return null;
    if (table.prompt?.kind === "general") return generalChoice(scene);
    return h(".sgs-game.card-table", arena(), ownArea(scene), animations.draw());
  }

  function sentence() {
    if (!table.public.seats) return undefined;
    if (!passing.helpless) return status(scene);
    let note = t("You have none.", "没有可出的牌。");
    if (passing.resigned) note = t("Passing…", "即将放弃…");
    else if (passing.due) note = t("You have none: passing…", "没有可出的牌，即将放弃…");
    return [status(scene), " ", h("span.muted", { class: { "sgs-passing": passing.due } }, note)];
  }

  /** @param {GameEvent} event */
  function logLine({ type, label, cause }) {
    if (!label || type === "said" || !table.public.seats) return undefined;
    return h("p.sgs-line", { "data-event": cause ?? type }, scene.names.dressed(label));
  }

  return {
    draw,
    logLine,
    heading: () => heading(scene),
    status: sentence,
    tips: () => tips(scene),
    isOut: () => Boolean(table.public.seats?.[scene.near]?.dead),
    controls: () => controls(scene),
    menu: () => table.seat !== null && !table.replay && passing.setting(),
    happened: (events) => animations.happened(events),
  };
}
