/** Any game at all: its seats, and its views, drawn as their types say. */

import { h } from "../core/dom.js";
import { isLabel, t } from "../core/text.js";
import { eventLine, talkBox } from "./log.js";
import { tiedOption } from "./pieces.js";
import { promptForm } from "./prompt-form.js";
import { seatBadge } from "./seat.js";
import { facts, fieldsOf, piecesIn, show } from "./view-fields.js";

/**
 * @import {GameInfo, Item, Option} from "../core/protocol.js"
 * @import {Board} from "./board.js"
 * @import {Table} from "./table.js"
 * @import {Field} from "./view-fields.js"
 */

/** Where no layout says whose turn it is, one of these names may. */
const ACTIVE_FIELD = /^(speaker|active|turn_of|current)$/;
/** These kinds of field are drawn on the seats, or not as a value at all. */
const ELSEWHERE = ["turn", "out", "badge", "by_seat", "talk"];
const FEED_EVENTS = 30;

/** @param {Table} table @param {GameInfo["layout"]} [layouts] @returns {Board} */
export function mount(table, layouts = { public: {}, private: {} }) {
  const talk = talkBox(table);

  const shared = () => fieldsOf(table.public, layouts.public).filter(({ key }) => key !== "table");
  const own = () => fieldsOf(table.private, layouts.private);
  const plain = (/** @type {Field[]} */ fields) =>
    fields.filter(({ layout }) => !ELSEWHERE.includes(layout.draw ?? ""));
  const drawnAs = (/** @type {string} */ draw) =>
    [...shared(), ...own()].filter(({ layout }) => layout.draw === draw);
  /** @param {string} draw @param {number} seat */
  const naming = (draw, seat) => drawnAs(draw).filter(({ value }) => [value].flat().includes(seat));

  function active() {
    const guessed = shared().filter(({ key, layout }) => !layout.draw && ACTIVE_FIELD.test(key));
    const named = [...drawnAs("turn"), ...guessed].flatMap(({ value }) => value);
    return table.ended ? [] : table.seats.filter((seat) => named.includes(seat));
  }

  /** @param {Field} field @param {number} seat */
  function beside({ key, value: values, layout }, seat) {
    const value = values[seat];
    if (value === undefined) return null;
    // A number says nothing by itself, and a word does.
    const titled = !isLabel(value) && typeof value !== "object" && typeof value !== "string";
    const shown = show({ table }, { key, value, layout: layout.each ?? {} });
    return h("span.seat-fact", { key, title: layout.title }, titled && `${layout.title} `, shown);
  }

  /** @param {number} seat */
  function place(seat) {
    const said = table.events.findLast((e) => /^(spoke|said)$/.test(e.type) && e.seat === seat);
    return seatBadge(
      table,
      seat,
      { active: active().includes(seat), out: naming("out", seat).length > 0 },
      naming("badge", seat).map(({ key, layout }) =>
        h("span.seat-fact.badge", { key }, layout.title),
      ),
      drawnAs("by_seat").map((field) => beside(field, seat)),
      said && h("bdi.bubble", { key: said.text }, said.text),
    );
  }

  /** On a phone the log is a drawer, so the room that the game leaves shows its latest lines. */
  function feed() {
    const first = Math.max(0, table.events.length - FEED_EVENTS);
    const lines = table.events.slice(first).map((event, index) => {
      const line = eventLine(table, event);
      return line && h(".entry", { key: first + index }, line);
    });
    return h(".feed", { "aria-hidden": true }, h(".stack", lines));
  }

  /** Each seat's own view, in a replay that shows everything. */
  function secrets() {
    const ofSeat = (/** @type {number} */ seat) => {
      const fields = plain(fieldsOf(table.secrets?.[seat] ?? {}, layouts.private));
      const name = h("h3", h("bdi", table.name(seat)));
      return fields.length > 0 && h("div", { key: seat }, name, facts({ table }, fields));
    };
    const seats = table.seats.map(ofSeat).filter(Boolean);
    return (
      seats.length > 0 && h("section.secrets.paper", h("h2", t("Secrets", "各人的秘密")), seats)
    );
  }

  function mine() {
    const fields = plain(own());
    const channel = !table.replay && !table.ended && drawnAs("talk").find(({ value }) => value);
    const title = t("Only you see this", "只有你能看到");
    return (
      (fields.length > 0 || channel) &&
      h(
        "section.own.wood",
        { "aria-label": title },
        h("h2", title),
        facts({ table }, fields),
        channel && talk(channel.layout.title),
      )
    );
  }

  function draw() {
    const style = { "--seats": table.seats.length };
    return h(
      ".generic",
      h(
        "section.common.felt",
        h(".seat-row", { style, class: { many: table.seats.length > 4 } }, table.seats.map(place)),
        facts({ table, held: piecesIn(table.private, layouts.private) }, plain(shared())),
      ),
      secrets(),
      feed(),
      mine(),
    );
  }

  /** What the player can tap on the board, and so need not find in the form. */
  function onBoard() {
    const drawn = new Set([
      ...piecesIn(table.public, layouts.public),
      ...piecesIn(table.private, layouts.private),
    ]);
    return {
      item: (/** @type {Item} */ item) => {
        const { seat, card, cell, label } = item;
        const thing = card ? { card } : cell ? { cell } : seat !== undefined && { seat };
        // Only the form shows the order of picking.
        if (table.draft.picks.some(({ ordered }) => ordered)) return false;
        if (!thing || table.draft.offer(thing)?.item !== item) return false;
        if (!card && !cell) return label === table.name(Number(seat));
        return drawn.has(card ? `card ${card}` : `cell ${cell}`);
      },
      option: (/** @type {Option} */ option) => {
        const { cell, cards: [card] = [] } = option;
        if (cell && drawn.has(`cell ${cell}`)) return tiedOption(table, { cell }) === option;
        return drawn.has(`card ${card}`) && tiedOption(table, { card }) === option;
      },
    };
  }

  function whatToTap() {
    const { item, option } = onBoard();
    const { seat, card, cell } = table.draft.picks.flatMap(({ from }) => from).find(item) ?? {};
    const tied = table.draft.option ? undefined : table.prompt?.options.find(option);
    if (cell || tied?.cell) return t("Tap a cell.", "点选格子。");
    if (card || tied) return t("Tap cards.", "点牌选择。");
    return seat !== undefined && t("Tap a player.", "点选一位玩家。");
  }

  function status() {
    const [seat, other] = active();
    if (table.asked) return [table.asked.label, " ", h("small.how", whatToTap())];
    if (seat === undefined || other !== undefined) return undefined;
    return t(`It is ${table.name(seat)}'s turn.`, `轮到 ${table.name(seat)}。`);
  }

  function mayTalk() {
    const channels = drawnAs("talk");
    return !channels.length || channels.some(({ value }) => value);
  }

  return {
    draw,
    status,
    mayTalk,
    controls: () => promptForm(table, onBoard()),
    isOut: () => table.seat !== null && naming("out", table.seat).length > 0,
  };
}
