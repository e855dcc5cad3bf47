/** One player's part of the table: name, life, piles and field. */

import { h, seatBadge, t } from "../../kit.js";
import { mark } from "./icons.js";
import { counters, openSpread } from "./pieces.js";

/**
 * @import {Json, Table} from "../../kit.js"
 * @import {Pieces} from "./pieces.js"
 */

const MOST_PIPS = 10;

/** @param {Pieces} pieces @param {number} seat */
export function side(pieces, seat) {
  const { table, catalog } = pieces;
  const { sides, active, battle } = table.public;
  const own = sides[seat];
  const name = table.name(seat);
  const look = { active: seat === active && !table.ended, out: own.out };
  const secrets = table.secrets?.[seat];

  /** @param {string} zone @param {string} label @param {number} size @param {string[]} [kinds] */
  function pile(zone, label, size, kinds) {
    const props = {
      title: label,
      "aria-label": `${label} ${size}`,
      "data-zone": `p${seat}.${zone}`,
    };
    if (!kinds) return h("span.sk-pile", { ...props, role: "img" }, mark(zone), size);
    const onclick = () => openSpread(catalog, `${label} · ${name}`, tallied(kinds));
    return h("button.sk-pile", { ...props, onclick }, mark(zone), size);
  }

  const hand = secrets?.hand.map((/** @type {Json} */ card) => card.kind);
  return h(
    "section.sk-side",
    {
      key: seat,
      "aria-label": name,
      "data-side": seat,
      class: { out: own.out, attacked: battle?.defender === seat },
    },
    h(
      ".sk-player",
      seatBadge(table, seat, look),
      h(
        "b.sk-life.one-row",
        { role: "img", "aria-label": t(`${own.life} life`, `生命 ${own.life}`) },
        mark("life"),
        own.life,
      ),
      mana(own),
      h(
        ".sk-piles.one-row",
        pile("hand", t("Hand", "手牌"), own.hand, hand),
        pile("library", t("Library", "牌库"), own.library),
        pile("graveyard", t("Graveyard", "墓地"), own.graveyard.length, own.graveyard),
      ),
      h(".sk-tags", team(table, seat), counters(catalog, own)),
    ),
    h(
      ".sk-field.one-row.grow",
      { "data-zone": `p${seat}.field` },
      own.field.map((/** @type {Json} */ card) => pieces.draw(card)),
      own.out && !own.field.length && h("p.muted", t("Out", "已出局")),
    ),
  );
}

/** @param {Json} side */
function mana({ mana, max_mana: most }) {
  const pips = Array.from({ length: Math.min(MOST_PIPS, Math.max(mana, most)) }, (_, index) =>
    h("i", { class: { spent: index >= mana } }),
  );
  const label = t(`${mana} of ${most} mana`, `法力 ${mana}/${most}`);
  return h(
    ".sk-mana",
    { role: "img", "aria-label": label, title: label },
    h("b", `${mana}/${most}`),
    h("span", pips),
  );
}

/** @param {Table} table @param {number} seat */
function team(table, seat) {
  const groups = table.seats.map((each) => table.public.sides[each].group);
  if (new Set(groups).size === groups.length || seat === table.seat) return null;
  const letter = "ABCD"[groups[seat]];
  if (table.seat === null) return h("span.tag", t(`Team ${letter}`, `${letter} 队`));
  return groups[seat] === groups[table.seat]
    ? h("span.tag.ally", t("Ally", "队友"))
    : h("span.tag", t("Foe", "对手"));
}

/** Latest first. @param {string[]} kinds @returns {[string, number][]} */
function tallied(kinds) {
  const copies = new Map();
  for (const kind of [...kinds].reverse()) copies.set(kind, (copies.get(kind) ?? 0) + 1);
  return [...copies];
}
