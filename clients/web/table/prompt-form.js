/** Any prompt, as a form. */

import { h, submitting, typing } from "../core/dom.js";
import { humanised, t } from "../core/text.js";
import { avatar } from "../ui/avatar.js";
import { icon } from "../ui/icons.js";
import { numberField } from "./number-field.js";

/**
 * @import {Item, Option, Pick, Text} from "../core/protocol.js"
 * @import {Table} from "./table.js"
 */

/**
 * @param {Table} table
 * @param {object} [onBoard] What the board offers itself, and the form should leave out.
 * @param {(option: Option) => boolean} [onBoard.option]
 * @param {(item: Item) => boolean} [onBoard.item]
 */
export function promptForm(table, onBoard = {}) {
  const { prompt, draft } = table;
  if (!prompt) return null;
  const chosen = draft.option;
  const others = (table.asked?.options ?? []).filter(
    (option) => option !== chosen && !option.interrupt && !onBoard.option?.(option),
  );
  const inputs = chosen?.inputs.map((input) => {
    if (input.kind === "number") return numberField(table, input);
    return input.kind === "pick" ? pickField(table, input, onBoard.item) : textField(table, input);
  });
  const disabled = !draft.answer || Boolean(table.pending);
  return h(
    "form.prompt",
    { key: prompt.id, onsubmit: submitting(() => table.submit()) },
    inputs,
    h(
      ".options",
      chosen && h("button.primary", { disabled, "data-option": chosen.id }, chosen.label),
      draft.picks.map((pick) => setButtons(table, pick)),
      others.map((option) => optionButton(table, option, !chosen && others.length <= 2)),
    ),
  );
}

/** @param {Table} table @param {Pick} pick */
function setButtons({ draft }, pick) {
  if (!pick.sets) return null;
  const props = { type: "button", "data-repeats": true };
  const clear = {
    ...props,
    disabled: !draft.picked(pick).length,
    onclick: () => draft.clear(pick),
  };
  return [
    h("button", { ...props, onclick: () => draft.nextSet(pick) }, t("Suggest", "帮我选")),
    h("button", clear, t("Clear", "重选")),
  ];
}

/** @param {Table} table @param {Option} option @param {boolean} few */
function optionButton(table, option, few) {
  const { id, label, inputs } = option;
  const props = {
    key: id,
    type: "button",
    class: { primary: few && option === table.prompt?.options[0] },
    disabled: Boolean(table.pending),
    "data-option": id,
    onclick: () => (inputs.length ? table.draft.choose(id) : table.answer(id)),
  };
  return h("button", props, inputs.length ? `${label}…` : label);
}

/** @param {Table} table @param {Pick} pick @param {(item: Item) => boolean} [onBoard] */
function pickField(table, pick, onBoard) {
  const picked = table.draft.picked(pick);
  const chip = (/** @type {Item} */ { id, label, seat, card }) => {
    const place = picked.indexOf(id);
    const onclick = () => table.draft.toggle(pick, id);
    return h(
      "button.chip",
      { key: id, type: "button", "aria-pressed": place >= 0, onclick },
      place >= 0 && (pick.ordered ? h("b", place + 1) : icon("check")),
      place < 0 && seat !== undefined && !card && avatar(seat, table.player(seat)?.bot),
      h("bdi", label),
    );
  };
  const items = pick.from.filter((item) => !onBoard?.(item));
  const label = pick.label ?? humanised(pick.name);
  const single = pick.max === 1 && pick.min === 1;
  const plain = (single || Boolean(pick.sets)) && table.draft.picks.length === 1;
  if (plain && !items.length) return null;
  return h(
    ".picks.row",
    { role: "group", "aria-label": label },
    !plain && h("span.muted", pick.label && `${pick.label} · `, howMany(pick)),
    items.map(chip),
  );
}

/** @param {Pick} pick */
function howMany({ min, max, ordered, sets }) {
  if (sets) return t("Pick a set", "选一个组合");
  const order = ordered ? t(", in order", "，按顺序") : "";
  if (min === max) return t(`Pick ${min}`, `选 ${min} 项`) + order;
  if (min === 0) return t(`Pick up to ${max}`, `至多选 ${max} 项`) + order;
  return t(`Pick ${min} to ${max}`, `选 ${min} 至 ${max} 项`) + order;
}

/** @param {Table} table @param {Text} input */
function textField({ draft, prompt }, input) {
  const value = draft.text(input);
  const spare = input.max - [...value].length;
  const field = h("input", {
    value,
    placeholder: input.label ?? t("Type here…", "在这里输入…"),
    "aria-label": input.label ?? prompt?.label,
    autocomplete: "off",
    enterkeyhint: "send",
    oninput: typing((text) => draft.write(input, text)),
    created: focusIfIdle,
  });
  const warn = spare < input.max / 10;
  return h(".line", field, warn && h("span", { class: spare < 0 ? "fault" : "muted" }, spare));
}

/** Never take the focus from another field, nor where a keyboard would cover the table. @param {HTMLElement} field */
function focusIfIdle(field) {
  const busy = document.activeElement instanceof HTMLInputElement && document.activeElement.value;
  if (!busy && matchMedia("(pointer: fine)").matches) field.focus();
}
