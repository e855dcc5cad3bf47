/** Text and files, in and out, with nothing that needs a secure context. */

import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { icon } from "./icons.js";
import { toast } from "./overlays.js";

/** A button that asks for a file. @param {string} label @param {string} accept @param {(file: File) => unknown} take */
export function fileButton(label, accept, take) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const file = target.files?.[0];
    // The input is emptied, so that the same file can be chosen again once it has been corrected.
    target.value = "";
    return file && take(file);
  };
  return h(
    "label.button",
    icon("upload"),
    label,
    h("input.unseen", { type: "file", accept, onchange }),
  );
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A text to read, with a button that copies it. @param {string} label @param {string} text */
export function copyable(label, text) {
  const rows = text.split("\n").length;
  const onclick = (/** @type {{currentTarget: HTMLElement}} */ { currentTarget }) => {
    /** @type {HTMLInputElement} */ (currentTarget.previousElementSibling).select();
    // `navigator.clipboard` is missing on plain HTTP.
    if (document.execCommand("copy")) toast(t("Copied.", "已复制。"));
  };
  const field = { readonly: true, "aria-label": label, value: text };
  return h(
    ".copyable",
    rows > 1 ? h("textarea.code", { ...field, rows: Math.min(rows, 11) }) : h("input", field),
    h("button", { type: "button", onclick }, icon("copy"), t("Copy", "复制")),
  );
}
