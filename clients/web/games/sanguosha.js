/** Sanguosha. */

import { h, redraw, t } from "../kit.js";
import { controls, status } from "./sanguosha/asking.js";
import { Flourish } from "./sanguosha/flourish.js";
import { generalChoice } from "./sanguosha/generals.js";
import { middle } from "./sanguosha/middle.js";
import { nearEdge } from "./sanguosha/near.js";
import { Passing } from "./sanguosha/passing.js";
import { Scene } from "./sanguosha/scene.js";
import { character } from "./sanguosha/seat.js";

/** @import {Board, GameEvent, Table} from "../kit.js" */

export { fields } from "./sanguosha/fields.js";
export const styles = new URL("sanguosha/table.css", import.meta.url);

/** @param {Table} table @returns {Board} */
export function mount(table) {
  const scene = new Scene(table);
  const flourish = new Flourish(scene);
  const passing = new Passing(table);

  /** @param {KeyboardEvent} event */
  function onKey({ key }) {
    if (key !== "Escape" || document.querySelector("dialog")) return;
    scene.choice.clear();
    redraw();
  }

  addEventListener("keydown", onKey, { signal: table.signal });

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
    return h(".sgs-game", arena(), nearEdge(scene), flourish.draw());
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
    status: sentence,
    controls: () => controls(scene, passing.settling),
    menu: () => table.seat !== null && !table.replay && passing.setting(),
    happened: (events) => flourish.happened(events),
  };
}
