/** A chime and a vibration, for a player whose turn comes while they are not looking. */

import { recall, remember } from "../core/storage.js";
import { t } from "../core/text.js";
import { toggle } from "../ui/schema-form.js";

/** @import {Prompt} from "../core/protocol.js" */

/** A page that is in front, but has not been touched for this long, may be in a pocket. */
const IDLE_MS = 15_000;
const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.16;

/** @type {AudioContext | null} */
let audio = null;
let touchedAt = 0;

// A browser lets a page make a sound only if it prepared to while it was being touched.
for (const type of ["click", "keydown"]) addEventListener(type, touched, { capture: true });

function touched() {
  touchedAt = performance.now();
  if (!isOn() || !globalThis.AudioContext) return;
  audio ??= new AudioContext();
  // A device with no speaker refuses, and then there is only the vibration.
  if (audio.state !== "running") audio.resume().catch(() => {});
}

function isOn() {
  return recall("alert", true);
}

/** Call it with each new prompt. @param {Prompt} prompt */
export function announce({ optional, options }) {
  const onlyPasses =
    optional && options.every(({ id, interrupt }) => interrupt || /^(pass|not_now$)/.test(id));
  const looking = !document.hidden && document.hasFocus();
  if (!isOn() || onlyPasses || (looking && performance.now() - touchedAt < IDLE_MS)) return;
  if (touchedAt) navigator.vibrate?.([120, 80, 120]);
  if (audio?.state === "running") chime(audio);
}

/** @param {AudioContext} context */
function chime(context) {
  NOTES_HZ.forEach((frequency, index) => {
    const start = context.currentTime + index * NOTE_SECONDS;
    const end = start + 3 * NOTE_SECONDS;
    const [note, fade] = [new OscillatorNode(context, { frequency }), new GainNode(context)];
    fade.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(fade).connect(context.destination);
    note.start(start);
    note.stop(end);
  });
}

export function alertSetting() {
  return toggle(
    t("Sound and vibration at my turn", "轮到我时响铃并振动"),
    isOn(),
    (on) => remember("alert", on),
    t("Only when you seem to be looking elsewhere.", "仅在你似乎没有看着牌桌时。"),
  );
}
