/** The strip between the fields: the terrain, the turn's phases, and the card in question. */

import { h, openDialog, t } from "../../kit.js";
import { phaseList } from "../../table/card-table.js";
import { picture } from "./picture.js";

/**
 * @import {Json} from "../../kit.js"
 * @import {Catalog} from "./catalog.js"
 * @import {Pieces} from "./pieces.js"
 */

/** @param {Pieces} pieces @param {Json[]} cards All that are on show. */
export function middle(pieces, cards) {
  const { table, catalog, choosing } = pieces;
  const { terrain, resolving, turn, phase, trial, rules = [] } = table.public;
  const land = terrain && catalog.kind(terrain.kind);
  const held = table.prompt?.kind === "block" ? null : choosing.source;
  const asking =
    cards.find(({ id }) => id === held)?.kind ??
    (table.prompt?.kind === "main" ? table.draft.option?.skill : undefined) ??
    table.prompt?.about?.skill ??
    resolving.at(-1)?.kind;
  const { name, text } = asking ? catalog.anything(asking) : { name: "", text: "" };
  // A line of keywords has no full stop, and would run into the next.
  const reading = text?.replace(/([^.。])\n/g, "$1 · ");
  const phases = Object.entries({
    upkeep: t("Upkeep", "维持"),
    draw: t("Draw", "抽牌"),
    main: t("Main", "主要"),
    battle: t("Battle", "战斗"),
    dusk: t("Dusk", "黄昏"),
  });
  return h(
    ".sk-middle.muted",
    h(
      ".sk-terrain",
      { "data-zone": "terrain" },
      land && pieces.draw(terrain, [picture(land), h("bdi.clip", land.name)]),
    ),
    phaseList(phases, phase),
    h(
      ".sk-facts.one-row",
      trial && h("span.tag", t("Trial", "试玩")),
      rules.length > 0 &&
        h(
          "button.tag",
          { onclick: () => openRules(catalog, rules) },
          t("Rules", "规则"),
          ` +${rules.length}`,
        ),
      h("span", t(`Turn ${turn}`, `第 ${turn} 回合`)),
    ),
    reading && h("p.sk-reading.paper", { key: asking }, h("b", h("bdi", name)), " ", reading),
  );
}

/** @param {Catalog} catalog @param {string[]} rules */
function openRules(catalog, rules) {
  openDialog(t("Special rules", "特殊规则"), () =>
    rules.map((id) => catalog.ability(id)).map(({ name, text }) => h("p", h("b", name), " ", text)),
  );
}
