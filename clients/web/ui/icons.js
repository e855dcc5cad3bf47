/** Line icons, each one path on a 24-unit square. */

import { h } from "../core/dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  play: "M7 4.5v15l12-7.5z",
  pause: "M8 5v14M16 5v14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7.5",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  menu: "M4 7h16M4 12h16M4 17h16",
  undo: "M8 4L3 9l5 5M3 9h11a6 6 0 010 12h-4",
  again: "M20 4v5h-5M19.5 9A8 8 0 1020 13",
  hint: "M9.5 21h5M9 17.5c0-3-3-3.5-3-8a6 6 0 0112 0c0 4.5-3 5-3 8z",
  book: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  talk: "M4 5h16v11h-9l-4 4v-4H4zM8 9h8M8 12.5h5",
  send: "M4 12L20 4l-5 16-3.5-6.5zM11.5 13.5L20 4",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9a3 3 0 100 6 3 3 0 000-6z",
  leave: "M10 4H5v16h5M15 8l4 4-4 4M9 12h10",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  upload: "M12 16V4M7 9l5-5 5 5M4 16v4h16v-4",
  download: "M12 4v12M7 11l5 5 5-5M4 16v4h16v-4",
  people:
    "M9 4a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM2 20c0-8 14-8 14 0M16 4.5c3.5 1 3.5 5 0 6M18.5 15c2 .7 3.5 2.4 3.5 5",
  clock: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 7v5l3 2",
  crown: "M4 18L3 7l5 4 4-6 4 6 5-4-1 11z",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 018 0v3",
  brush: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8zM4 21c0-8 16-8 16 0",
  seal: "M12 2.5l8 3.5v6c0 5-3.5 8-8 9.5C7.5 20 4 17 4 12V6zM8.5 12l2.5 2.5 4.5-5",
  warning: "M12 4l10 16H2zM12 10v4M12 17v.1",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: PATHS[name] }),
  );
}

/** A button that shows only an icon. @param {IconName} name @param {string} label @param {import("../core/dom.js").Props} props */
export function iconButton(name, label, props) {
  const named = { type: "button", "aria-label": label, title: label };
  return h("button.plain.round", { ...named, ...props }, icon(name));
}
