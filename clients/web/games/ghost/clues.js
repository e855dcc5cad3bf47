/** Each player's clues and votes, round by round. */

import { avatar, h, t } from "../../kit.js";

/** @import {Child, Table} from "../../kit.js" */

/** The latest vote, for as long as its count should stay on show. @param {Table} table */
export function shownVote({ events, public: { phase } }) {
  const latest = events.findLast(({ type }) => type === "voted" || type === "lap_began");
  return latest?.type === "voted" && !["vote", "over"].includes(phase) ? latest : undefined;
}

/** @param {Table} table */
export function clueList(table) {
  /** @type {Child[][]} */
  const entries = table.seats.map(() => []);
  let round = "";
  /** @param {number | string} seat @param {string} selector @param {Child} content */
  const note = (seat, selector, content) =>
    entries[Number(seat)].push(h(selector, h("span.when", round), h("bdi", content)));

  for (const event of table.events) {
    const { type, seat } = event;
    if (type === "lap_began") round = t(`R${event.round}`, `${event.round}轮`);
    else if (type === "pk_began") round = "PK";
    else if (type === "spoke") note(seat, "li", event.text);
    else if (type === "passed") note(seat, "li.muted", t("passed", "跳过"));
    else if (type === "guessed" && event.text)
      note(seat, "li.muted", t(`guessed “${event.text}”`, `猜“${event.text}”`));
    else if (type === "voted") {
      for (const [voter, named] of Object.entries(event.ballots)) {
        note(voter, "li.muted", t(`voted for ${table.name(named)}`, `投给 ${table.name(named)}`));
      }
      for (const voter of event.abstained) note(voter, "li.muted", t("abstained", "弃权"));
    }
  }

  /** @param {number} seat */
  function row(seat) {
    const offer = table.draft.offer({ seat });
    const { speaker, out } = table.public;
    // A shortcut for pointers: the same choice is a button at the table.
    const props = {
      class: {
        picked: offer?.picked,
        offered: offer,
        out: seat in out,
        speaking: seat === speaker,
      },
      onclick: offer?.toggle,
    };
    return h(
      "li.clues",
      props,
      avatar(seat, table.player(seat)?.bot),
      h(".grow", h("b", `${seat + 1} · `, h("bdi", table.name(seat))), h("ul", entries[seat])),
    );
  }

  const title = table.public.in_person
    ? t("Votes so far", "投票记录")
    : t("Clues and votes", "发言与投票");
  return h("section.clue-list.stack", h("h2", title), h("ul", table.seats.map(row)));
}
