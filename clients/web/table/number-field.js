/** A whole number in a prompt's form: a few buttons, or a field with a slider. */

import { h, typing } from "../core/dom.js";
import { humanised, t } from "../core/text.js";
import { iconButton } from "../ui/icons.js";

/**
 * @import {NumberInput} from "../core/protocol.js"
 * @import {Table} from "./table.js"
 */

const MOST_BUTTONS = 6;

/** @param {Table} table @param {NumberInput} input */
export function numberField({ draft }, input) {
  const { min, step } = input;
  const steps = Math.floor((input.max - min) / step);
  const [max, value] = [min + steps * step, draft.number(input)];
  const label = input.label ?? humanised(input.name);
  const set = (/** @type {number | string} */ number) => draft.write(input, String(number));
  const title = input.label && h("span.muted", input.label);
  if (steps < MOST_BUTTONS) {
    const button = (/** @type {number} */ count) => {
      const each = min + count * step;
      const props = { type: "button", "aria-pressed": each === value, onclick: () => set(each) };
      return h("button", props, each);
    };
    const buttons = [...Array(steps + 1).keys()].map(button);
    return h(".line", title, h(".segments.grow", { role: "group", "aria-label": label }, buttons));
  }
  /** From a number that does not fit, it goes to the nearest that does. @param {number} by */
  const nudge = (by) => {
    const count = Math.round(((Number(draft.text(input)) || (value ?? min)) - min) / step);
    set(min + Math.max(0, Math.min(steps, count + (value === null ? 0 : by))) * step);
  };
  const stepper = (/** @type {"minus" | "plus"} */ name, /** @type {string} */ text, by = 1) =>
    iconButton(name, text, { type: "button", "data-repeats": true, onclick: () => nudge(by) });
  const range = { min, max, step, "aria-label": label, oninput: typing(set) };
  const within =
    t(`${min} to ${max}`, `${min} 至 ${max}`) +
    (step > 1 ? t(`, in steps of ${step}`, `，每档 ${step}`) : "");
  return h(
    ".number-field",
    h(
      ".line",
      title,
      stepper("minus", t("Less", "减少"), -1),
      h("input", { ...range, type: "number", value: draft.text(input) }),
      stepper("plus", t("More", "增加")),
    ),
    h("input", { ...range, type: "range", value: String(value ?? min) }),
    h("small", { class: value === null ? "fault" : "muted" }, within),
  );
}
