/** The player's own card, face down until it is tapped. */

import { h, icon, listed, plural, redraw, t } from "../../kit.js";

/** @import {Table} from "../../kit.js" */

const GLANCE_MS = 4000;

/** @param {string} role A role or a side. */
export function roleName(role) {
  const index = ["civilian", "idiot", "ghost", "human"].indexOf(role);
  return t("Civilian Idiot Ghost Human", "好人 白痴 鬼 人").split(" ")[index];
}

/** @param {Table} table */
export function secretCard(table) {
  let open = table.replay;
  let seen = false;
  let closer = 0;

  function close() {
    open = false;
    redraw();
  }

  function flip() {
    open = !open;
    seen = true;
    clearTimeout(closer);
    if (open && table.public.in_person && !table.replay) closer = setTimeout(close, GLANCE_MS);
  }

  function face() {
    const { word, ghosts, word_length: length } = table.private;
    if (word) return [h("small", t("Your word", "你的词")), h("b", word)];
    const others = ghosts.filter((/** @type {number} */ seat) => seat !== table.seat);
    const fellows = listed(others.map((/** @type {number} */ seat) => table.name(seat)));
    const size = plural(length, table.public.language === "zh" ? "character" : "letter");
    return [
      h("small", t(`The word has ${size}`, `好人的词有 ${length} 个字`)),
      h("b", t("You are a ghost", "你是鬼")),
      fellows && h("small.fellows", t(`with ${fellows}`, `同伴：${fellows}`)),
    ];
  }

  function draw() {
    if (!table.private.word && !table.private.ghosts) return null;
    return h(
      "button.word-card.secret",
      { onclick: flip, "aria-expanded": open },
      h("span", { key: open }, open ? face() : [icon("eye"), t("See my word", "查看我的词")]),
    );
  }

  return { draw, open: () => open, seen: () => seen };
}
