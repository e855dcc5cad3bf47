/** The four suits, drawn, since phones turn their characters into emoji. */

import { h } from "../core/dom.js";
import { t } from "../core/text.js";

/** @type {Record<string, string>} */
const SHAPES = {
  C: "M8.4 10a5 5 0 117.2 0 5 5 0 11-2.6 7.4L15 23H9l2-5.6A5 5 0 118.4 10z",
  D: "M12 .5Q16 7 21 12q-5 5-9 11.5Q8 17 3 12q5-5 9-11.5z",
  H: "M12 23C9 18 1 14 1 7.5 1 1 10 0 12 6.5 14 0 23 1 23 7.5 23 14 15 18 12 23z",
  S: "M12 .5C15 5.5 22 9 22 14.5c0 5-6.5 6-9 2.5l2 6H9l2-6c-2.5 3.5-9 2.5-9-2.5C2 9 9 5.5 12 .5z",
};

/** @param {string} letter C, D, H or S. */
export function suit(letter) {
  return h(
    "svg.suit",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: SHAPES[letter] }),
  );
}

/** @param {string} letter */
export function suitName(letter) {
  return t("clubs diamonds hearts spades", "梅花 方块 红桃 黑桃").split(" ")[
    "CDHS".indexOf(letter)
  ];
}
