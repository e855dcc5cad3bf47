/** Shows a long list a page at a time. The page in view is read again at each refresh. */

import { h } from "../core/dom.js";
import { t } from "../core/text.js";

/**
 * @import {Child} from "../core/dom.js"
 * @import {Json} from "../core/protocol.js"
 */

const ROWS = 50;

/** @param {"before" | "offset"} cursor How the route is told where to start. @param {() => unknown} refresh */
export function paging(cursor, refresh) {
  /** Where each page after the first starts, up to the one in view. @type {number[]} */
  let starts = [];

  /** @param {string} label @param {number[]} to @param {boolean} disabled */
  function turn(label, to, disabled) {
    const onclick = async () => {
      starts = to;
      await refresh();
      scrollTo(0, 0);
    };
    return h("button.small", { onclick, disabled }, label);
  }

  return {
    rewind() {
      starts = [];
    },
    /** It asks for one row too many, which shows whether there is a next page. */
    query: () => `limit=${ROWS + 1}${starts.length ? `&${cursor}=${starts.at(-1)}` : ""}`,
    /** @param {Json[]} items @param {(shown: Json[]) => Child} list @returns {Child} */
    draw(items, list) {
      const [shown, more] = [items.slice(0, ROWS), items.length > ROWS];
      const page = starts.length + 1;
      const next = cursor === "offset" ? page * ROWS : shown.at(-1)?.number;
      return [
        list(shown),
        (more || page > 1) &&
          h(
            ".row.centre",
            turn(t("Previous", "上一页"), starts.slice(0, -1), page === 1),
            h("span.muted", t(`Page ${page}`, `第 ${page} 页`)),
            turn(t("Next", "下一页"), [...starts, next], !more),
          ),
      ];
    },
  };
}
