/** Clocks that tick by themselves, so that no page is redrawn for the time alone. */

import { h } from "../core/dom.js";
import { duration, t } from "../core/text.js";

/** @typedef {{due: number, total: number}} Deadline `due` is on the scale of `steadyNow()`. */

const TICK_MS = 200;
const URGENT_MS = 10_000;

/** Like `Date.now()`, but setting the device's clock does not move it. */
export function steadyNow() {
  return performance.timeOrigin + performance.now();
}

class Ticking extends HTMLElement {
  static observedAttributes = ["due", "since"];
  #ticker = 0;

  connectedCallback() {
    this.#ticker = setInterval(() => this.#tick(), TICK_MS);
    this.#tick();
  }

  disconnectedCallback() {
    clearInterval(this.#ticker);
  }

  attributeChangedCallback() {
    if (this.isConnected) queueMicrotask(() => this.#tick());
  }

  #tick() {
    const number = (/** @type {string} */ name) => Number(this.getAttribute(name));
    if (this.hasAttribute("since")) return this.#show(duration(steadyNow() - number("since")));
    const left = Math.max(0, number("due") - steadyNow());
    this.#show(this.hasAttribute("bank") ? bankTime(left) : shortTime(Math.ceil(left / 1000)));
    this.style.setProperty("--left", String(Math.min(1, left / number("total")) || 0));
    this.toggleAttribute("urgent", left < Math.min(URGENT_MS, number("total") / 2));
  }

  /** @param {string} text */
  #show(text) {
    if (this.textContent !== text) this.textContent = text;
  }
}

customElements.define("tea-clock", Ticking);

/** @param {number} seconds */
function shortTime(seconds) {
  if (seconds < 100) return String(seconds);
  if (seconds < 600) return duration(seconds * 1000);
  const [minutes, hours] = [Math.round(seconds / 60), Math.round(seconds / 3600)];
  return minutes < 100 ? minutes + t("m", "分") : hours + t("h", "时");
}

/** @param {number} ms */
function bankTime(ms) {
  return duration(Math.ceil(ms / 1000) * 1000);
}

/** What is left in a seat's time bank. @param {number} ms @param {boolean} running */
export function timeBank(ms, running) {
  const props = { role: "timer", bank: true, due: steadyNow() + ms, total: 2 * URGENT_MS };
  return running ? h("tea-clock", props) : bankTime(ms);
}

/** A ring that empties. @param {Deadline | null} deadline */
export function countdown(deadline) {
  return deadline && h("tea-clock.countdown.centred", { role: "timer", ...deadline });
}

/** The time since a moment on the scale of `Date.now()`. @param {number} since */
export function stopwatch(since) {
  return h("tea-clock", { role: "timer", since: since - Date.now() + steadyNow() });
}
