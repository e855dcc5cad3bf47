/** What floats over a page: one dialog at a time, and short notices. */

import { h, redraw } from "../core/dom.js";
import { Refusal } from "../core/protocol.js";
import { t } from "../core/text.js";
import { icon, iconButton } from "./icons.js";

/** @import {Child} from "../core/dom.js" */

const TOAST_MS = 5000;

/** @type {{title: string, body: () => Child} | null} */
let dialog = null;
/** @type {{text: string, fault: boolean} | null} */
let notice = null;

/** @param {string} title @param {() => Child} body */
export function openDialog(title, body) {
  dialog = { title, body };
  redraw();
}

export function closeDialog() {
  // Close it before removing it, so that the browser gives the focus back.
  document.querySelector("dialog")?.close();
  dialog = null;
  redraw();
}

/**
 * Ask before something that cannot be undone.
 * @param {string} verb @param {string} warning @param {() => unknown} action
 */
export function confirmFirst(verb, warning, action) {
  const agree = () => {
    closeDialog();
    return action();
  };
  openDialog(verb, () => [
    h("p", warning),
    h(
      ".row.end",
      h("button", { onclick: closeDialog }, t("Cancel", "取消")),
      h("button.primary", { onclick: agree }, verb),
    ),
  ]);
}

/** @param {string} text */
export function toast(text, fault = false) {
  const shown = { text, fault };
  notice = shown;
  redraw();
  setTimeout(() => {
    if (notice === shown) notice = null;
    redraw();
  }, TOAST_MS);
}

/** Show a refusal that nobody caught, and return whether it was one. @param {unknown} error */
export function report(error) {
  if (error instanceof Refusal) toast(error.sentence, true);
  return error instanceof Refusal;
}

export function overlays() {
  const toasts = h(
    ".toasts",
    { role: "status" },
    notice &&
      h(
        ".toast.paper.one-row",
        { key: notice.text, class: { fault: notice.fault } },
        icon(notice.fault ? "warning" : "check"),
        notice.text,
      ),
  );
  if (!dialog) return toasts;
  const { title, body } = dialog;
  const props = {
    key: title,
    "aria-label": title,
    created: (/** @type {HTMLDialogElement} */ element) => {
      element.showModal();
      // Left to itself, the browser would focus the close button.
      element.querySelector("input")?.select();
    },
    oncancel: closeDialog,
    onmousedown: (/** @type {Event} */ event) =>
      event.target === event.currentTarget && closeDialog(),
  };
  const close = iconButton("close", t("Close", "关闭"), { onclick: closeDialog });
  // A modal dialog covers all else, so notices go inside it.
  return h(
    "dialog.paper",
    props,
    h(".stack", h("header.row", h("h2.grow", title), close), body()),
    toasts,
  );
}
