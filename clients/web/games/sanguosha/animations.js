/** Who is doing what to whom, shown where it happens: arrows, flying cards, wounds and callouts. */

import { afterDraw, animate, h, isMuted, redraw, shake, t } from "../../kit.js";
import { find, Popups, spotOf } from "../../table/card-table.js";
import { cardBack, cardFace } from "./card.js";
import { isChallenge } from "./claims.js";

/**
 * @import {Child, GameEvent, Json} from "../../kit.js"
 * @import {Scene} from "./scene.js"
 */

const POPUP_MS = 1700;
const SPEECH_MS = 5000;
const STAGGER_MS = 90;
const MOST_EVENTS = 60;
const MOST_FLYING = 4;

/** @param {number} seat */
export const seatElement = (seat) => find(`[data-seat="${seat}"]`);

/** The `translate` that puts an element over another. @param {Element} over @param {Element} element */
export function offset(over, element) {
  const [there, here] = [spotOf(over), spotOf(element)];
  return `${there.x - here.x}px ${there.y - here.y}px`;
}

/**
 * From seat to seat. One that is being aimed starts at the raised card, if there is one.
 * @param {number} from @param {number} to @param {string} look @param {string | number} key
 */
function arrow(from, to, look, key) {
  const drawn = (/** @type {Element} */ group) => {
    const raised = look === "aimed" && find('.sgs-hand [aria-pressed="true"]');
    const ends = [raised || seatElement(from), seatElement(to)];
    if (!ends[0] || !ends[1]) return;
    const [a, b] = [spotOf(ends[0]), spotOf(ends[1])];
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    if (!dx && !dy) return;
    // Each end stops a little inside its seat's edge.
    const inset = Math.min(0.3, 0.35 * Math.min(b.width / Math.abs(dx), b.height / Math.abs(dy)));
    const length = Math.hypot(dx, dy) * (1 - 2 * inset);
    const turn = (Math.atan2(dy, dx) * 180) / Math.PI;
    group.setAttribute(
      "transform",
      `translate(${a.x + dx * inset} ${a.y + dy * inset}) rotate(${turn})`,
    );
    const neck = length - 15;
    group.firstElementChild?.setAttribute(
      "d",
      `M0 -1.5L${neck} -3.5l-3-6L${length} 0l-18 9.5 3-6L0 1.5z`,
    );
  };
  return from !== to && h("g", { key, class: look, drawn }, h("path"));
}

export class Animations {
  #popups = new Popups();
  #arrows = new Popups();

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    addEventListener("resize", redraw, { signal: scene.table.signal });
  }

  draw() {
    return h(
      ".popups",
      { "aria-hidden": true },
      h("svg.sgs-arrows.popups", this.#standing(), [...this.#arrows.shown]),
      [...this.#popups.shown],
    );
  }

  /** The arrows of the card that awaits an answer, and of the one being aimed. */
  #standing() {
    const { table, choice, near } = this.scene;
    const { kind, seat: asked, about = {} } = table.public.waiting ?? {};
    const [from, to] =
      about.at === undefined || kind === "rescue" ? [about.seat, about.target] : [asked, about.at];
    const pending = from !== undefined && to !== undefined && !table.ended;
    const { aims } = choice;
    return [
      pending && arrow(from, to, "pending", `${from}>${to}`),
      aims.map((seats, n) =>
        seats.map((seat) => arrow(n ? aims[n - 1][0] : near, seat, n ? "aimed on" : "aimed", seat)),
      ),
    ];
  }

  /** @param {GameEvent[]} events None, when a replay has jumped. */
  happened(events) {
    if (!events.length) for (const { shown } of [this.#popups, this.#arrows]) shown.clear();
    afterDraw(() => {
      /** How many callouts each seat has had in this step, so that they come one after another. @type {number[]} */
      const callouts = [];
      for (const event of events.slice(0, MOST_EVENTS)) this.#show(event, callouts);
    });
  }

  /** @param {GameEvent} event @param {number[]} callouts */
  #show(event, callouts) {
    const { type, seat, skill, targets = [], victim } = event;
    const { names } = this.scene;
    // These repeat a skill that has just been called out.
    if (type === "contested" || (type === "declared" && "stands" in event)) return;
    /** @param {string} look @param {Child} words */
    const callout = (look, words) => {
      callouts[seat] = (callouts[seat] ?? -1) + 1;
      this.#popup(look, seatElement(seat), words, { "--nth": callouts[seat] });
    };
    for (const target of targets) this.#shoot(seat, target);
    if (victim !== undefined) this.#shoot(targets[0], victim);
    if (isChallenge(this.scene.table.events, event)) callout("skill", t("Challenge", "质疑"));
    else if (skill) callout("skill", names.skill(skill).name);
    if (type === "cards_moved") this.#fly(event);
    if (type === "said" && !isMuted(this.scene.table.info.ids?.[seat]))
      this.#popup("said", seatElement(seat), h("bdi.bubble", event.text));
    if (type === "hp_changed") {
      const healed = event.cause === "heal";
      const nature =
        event.nature && h("small", { "data-nature": event.nature }, names.nature(event.nature));
      callout(healed ? "healed" : "hurt", [`${healed ? "+" : "−"}${event.amount}`, nature]);
      if (!healed) shake(seatElement(seat));
    }
  }

  /** @param {number} from @param {number} to */
  #shoot(from, to) {
    this.#arrows.show((key) => arrow(from, to, "shot", key), POPUP_MS);
  }

  /** Cards that go to someone. The others arrive in the middle by themselves. @param {Json} move */
  #fly({ origin, to, count, cards }) {
    if (to.seat === undefined || to.seat === origin.seat) return;
    const pile = origin.zone === "draw_pile" ? ".deck" : ".sgs-middle";
    const from = origin.seat === undefined ? find(pile) : seatElement(origin.seat);
    if (!from || !["hand", "judgement"].includes(to.zone)) return;
    for (let index = 0; index < Math.min(count, MOST_FLYING); index += 1) {
      const card = cards?.[index];
      const held = card && find(`.sgs-hand [data-card="${CSS.escape(card)}"]`);
      /** @param {Element} element @param {number[]} opacity */
      const fly = (element, opacity) =>
        animate(
          element,
          { translate: [offset(from, element), "0 0"], opacity },
          { duration: 650, delay: index * STAGGER_MS, fill: "backwards" },
        );
      const created = (/** @type {Element} */ element) => fly(element, [1, 1, 1, 1, 1, 0]);
      const { names } = this.scene;
      if (held) fly(held, [0, 1]);
      else {
        const flying = card ? cardFace(names, { card }, { created }) : cardBack({ created });
        this.#popup("flying", seatElement(to.seat), flying);
      }
    }
  }

  /** @param {string} look @param {Element | null} over @param {Child} content @param {Json} [more] */
  #popup(look, over, content, more) {
    if (!over) return;
    const { x, y } = spotOf(over);
    const style = { "--x": `${x}px`, top: `${y}px`, ...more };
    this.#popups.show(
      (key) => h(".sgs-popup", { key, class: look, style }, content),
      look === "said" ? SPEECH_MS : POPUP_MS,
    );
  }
}
