/** Sanguosha. */

import { h, t } from "../../kit.js";
import { onEscape } from "../../table/card-table.js";
import { Animations } from "./animations.js";
import { arena } from "./arena.js";
import { AutoPass } from "./auto-pass.js";
import { generalChoice } from "./generals.js";
import { ownArea } from "./own-area.js";
import { Scene } from "./scene.js";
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

  function draw() {
    passing.follow();
    if (!table.public.seats) return null;
    if (table.prompt?.kind === "general") return generalChoice(scene);
    return h(".sgs-game.card-table", arena(scene), ownArea(scene), animations.draw());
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
