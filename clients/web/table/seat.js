/** A player's place at a table, and the round table itself. */

import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { avatar } from "../ui/avatar.js";
import { timeBank } from "../ui/clocks.js";
import { icon } from "../ui/icons.js";
import { memberMark } from "../ui/people.js";

/**
 * @import {Child} from "../core/dom.js"
 * @import {Table} from "./table.js"
 */

/** "You", "Bot" and the like, or nothing. @param {Table} table @param {number} seat */
export function seatNote(table, seat) {
  const player = table.player(seat);
  if (player?.left) {
    const gone = table.events.findLast((each) => each.type === "departed" && each.seat === seat);
    return gone?.conceded ? t("Conceded", "已认输") : t("Left", "已离开");
  }
  if (player?.away) return t("Away", "暂时离开");
  if (player?.stand_in) return t("Bot stands in", "托管中");
  if (seat === table.seat && !table.replay) return t("You", "你");
  if (player?.account === "bot") return t("Bot account", "机器人账号");
  return "";
}

/**
 * A face and a name. It is a button whenever the open prompt lets this seat be picked.
 * @param {Table} table @param {number} seat
 * @param {{active?: boolean, out?: boolean, face?: Child}} [look] @param {Child[]} more
 */
export function seatBadge(table, seat, look = {}, ...more) {
  const offer = table.draft.offer({ seat });
  const player = table.player(seat);
  const note = seatNote(table, seat);
  const props = {
    "data-seat": seat,
    class: { active: look.active, out: look.out, mine: seat === table.seat },
    ...(offer && { type: "button", "aria-pressed": offer.picked, onclick: offer.toggle }),
  };
  return h(
    offer ? "button.seat.bare" : ".seat",
    props,
    h(
      "span.face.centred",
      look.face ?? avatar(seat, player?.bot),
      h("span.number.centred", offer?.picked ? icon("check") : seat + 1),
      note && h("span.note", note),
    ),
    h("bdi.name.clip", { title: table.name(seat) }, table.name(seat), memberMark(player?.account)),
    more,
    standing(table, seat),
  );
}

/** A seat's score once the game is over, and until then its time bank. @param {Table} table @param {number} seat */
function standing(table, seat) {
  const [score, clock] = [table.ended?.scores?.[seat], table.info.clocks?.[seat]];
  if (score !== undefined) return h("b.score", score);
  if (!clock) return null;
  const running = clock.since !== undefined && !table.ended;
  const left = clock.ms - (running ? table.now() - (clock.since ?? 0) : 0);
  return h("span.bank", icon("clock"), timeBank(left, running && !table.replay && !table.held));
}

/**
 * Seats set clockwise round a table, with `nearest` at the bottom.
 * @param {Child[]} seats @param {number} nearest @param {Child[]} middle
 */
export function roundTable(seats, nearest, ...middle) {
  const places = seats.map((seat, index) => {
    const angle = (2 * Math.PI * (index - nearest)) / seats.length;
    // Pushed towards the corners, where a narrow screen has room to spare.
    const bulge = (/** @type {number} */ part) =>
      (Math.sign(part) * Math.abs(part) ** 0.85).toFixed(3);
    const style = { "--x": bulge(-Math.sin(angle)), "--y": bulge(Math.cos(angle)) };
    return h(".place", { key: index, style }, seat);
  });
  return h(".round-table", { class: { crowded: seats.length > 9 } }, h(".cloth", middle), places);
}
