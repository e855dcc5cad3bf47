/** Choosing a general. */

import { h, icon, t } from "../../kit.js";
import { explainSeat, roleTag, skillText } from "./explain.js";
import { goal } from "./names.js";
import { portrait } from "./portrait.js";
import { health, seal } from "./seat.js";

/** @import {Scene} from "./scene.js" */

/** @param {Scene} scene */
export function generalChoice(scene) {
  const { table, names, choice } = scene;
  const { role } = table.private;
  const candidates = (table.prompt?.options ?? []).map(({ id }) => {
    const general = names.general(id);
    const chosen = choice.mode === id;
    const props = {
      "data-general": id,
      "data-kingdom": general.kingdom,
      "aria-pressed": chosen,
      onclick: () => choice.toggle(id),
    };
    return h(
      "button.sgs-general",
      props,
      h("span.sgs-frame", portrait(general)),
      h("span.head", seal(general), h("b.grow", general.name), health(general.hp, general.hp)),
      h(
        "span.skills",
        general.skills.map((/** @type {string} */ skill) => skillText(names.skill(skill))),
      ),
      chosen && h("span.sgs-tick.centred", icon("check")),
    );
  });
  return h(
    ".sgs-muster.stack",
    h(
      "header",
      h("h2", t("Your role: ", "你的身份："), roleTag(role)),
      h("p", goal(role)),
      lord(scene),
    ),
    h(".candidates", candidates),
  );
}

/** Who the lord is, and how soon after the lord this seat plays. @param {Scene} scene */
function lord(scene) {
  const { table, names, near } = scene;
  const { lord: seat } = table.public;
  if (seat === near) return null;
  const size = table.seats.length;
  const place = ((near - seat + size) % size) + 1;
  return h(
    "button.small",
    { onclick: () => explainSeat(scene, seat) },
    icon("crown"),
    h(
      "span",
      names.mention(seat),
      t(` is the lord. Your place: ${place} of ${size}.`, `是主公，你是 ${place} 号位`),
    ),
  );
}
