/** What a first game of Skirmish explains, each thing when it first matters. */

import { t } from "../../kit.js";

/** @import {Table} from "../../kit.js" */

/** @param {Table} table */
export function tips({ prompt, seat, public: { sides } }) {
  const kind = prompt?.kind;
  const own = seat === null ? undefined : sides?.[seat];
  const canPlay = kind === "main" && (prompt?.options.length ?? 0) > 1;
  return [
    kind === "deck" && {
      id: "deck",
      text: t(
        "Bring your enemy from 20 life to 0. Any deck will do for a first game.",
        "把对手的生命从 20 打到 0。第一局选哪副套牌都行。",
      ),
    },
    kind === "main" &&
      !own?.field.length && {
        id: "mana",
        text: t(
          "Blue is a card's cost in mana, which grows each turn. Hold a card to read it.",
          "牌的蓝色角标是法力费用，你的法力每回合多一点。长按一张牌可以细看。",
        ),
      },
    kind === "main" &&
      own?.field.length > 0 &&
      !canPlay && {
        id: "done",
        text: t(
          "Attacks come after Done. A new creature can only block.",
          "点“结束”进入战斗。新进场的生物下回合才能进攻，但马上就能阻挡。",
        ),
      },
    kind === "attack" && {
      id: "attack",
      text: t(
        "Left is damage dealt, right is toughness. Attackers cannot block next turn.",
        "生物左下角是力量，右下角是体质。进攻过的生物在对手的回合不能阻挡。",
      ),
    },
    kind === "block" && {
      id: "block",
      text: t(
        "Blocker and attacker hit each other. The unblocked hit you.",
        "阻挡者与进攻者互相造成伤害。没被阻挡的生物会直接打你的生命。",
      ),
    },
  ];
}
