/** A short form that sends one request, and shows a refusal beside its button. */

import { h, submitting, typing } from "../core/dom.js";
import { Refusal } from "../core/protocol.js";

/**
 * @import {Child, Props} from "../core/dom.js"
 * @typedef {{name: string, label: string, help?: string, value?: string} & Props} Field
 */

/**
 * Make it once, and call it at each draw. Children go between the fields and the button.
 * @param {Field[]} fields Other keys are the input's attributes.
 * @param {string} verb @param {(values: Record<string, string>) => Promise<unknown>} send
 */
export function shortForm(fields, verb, send) {
  const values = Object.fromEntries(fields.map(({ name, value }) => [name, value ?? ""]));
  let [fault, sending] = ["", false];

  async function submit() {
    if (sending) return;
    [fault, sending] = ["", true];
    try {
      await send(values);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fault = error.sentence;
    } finally {
      sending = false;
    }
  }

  /** @param {Field} field */
  function input({ label, help, ...props }) {
    const oninput = typing((text) => (values[props.name] = text));
    const control = h("input", { required: true, ...props, value: values[props.name], oninput });
    return h(".field", h("label.field", h("span", label), control), help && h("small.muted", help));
  }

  return (/** @type {Child[]} */ ...more) =>
    h(
      "form.stack",
      { onsubmit: submitting(submit) },
      fields.map(input),
      more,
      fault && h("p.fault", { role: "alert" }, fault),
      h("button.primary", { "aria-busy": sending }, verb),
    );
}
