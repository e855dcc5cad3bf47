/** What a newcomer is told, each thing when it first matters. */

import { t } from "../../kit.js";

/**
 * @import {Tip} from "../../kit.js"
 * @import {Scene} from "./scene.js"
 */

/** @param {Scene} scene @returns {(Tip | false)[]} */
export function tips({ table, choice, near }) {
  const kind = table.prompt?.kind;
  const me = table.public.seats?.[near];
  /** @param {unknown} fits @param {string} id @param {string} en @param {string} zh */
  const tip = (fits, id, en, zh) => Boolean(fits) && { id, text: t(en, zh) };
  if (!me || me.dead) return [];
  return [
    tip(
      kind === "general",
      "general",
      "Only the lord's role is public. Tap a general, then Confirm. The beads are HP.",
      "只有主公的身份是公开的。点一名武将，再点“确定”。勾玉是体力。",
    ),
    tip(
      kind === "play",
      "play",
      "Tap a lit card, then its target, then Confirm. One Slash a turn.",
      "点亮起的牌，再点目标，最后点“确定”。每回合限一张【杀】。",
    ),
    tip(
      kind === "play",
      "range",
      "A Slash reaches only your neighbours, until a weapon or horse helps.",
      "没有武器或坐骑时，【杀】只能打到邻座。",
    ),
    tip(
      kind === "discard",
      "discard",
      "You may keep as many cards as you have HP. Dodge and Peach are worth keeping.",
      "手牌不能多于当前体力。【闪】和【桃】值得留下。",
    ),
    tip(
      kind === "respond" && choice.open,
      "respond",
      "A card that answers is raised. Confirm spends it; passing keeps it, and takes the blow.",
      "能响应的牌已经抬起。点“确定”打出；不出则保留，并承受后果。",
    ),
    tip(
      kind === "rescue" && choice.open,
      "rescue",
      "At 0 HP only a Peach saves a life. Whom you save shows your side.",
      "体力为 0 时只有【桃】能救命。救谁会暴露你的立场。",
    ),
    tip(
      kind === "nullify" && choice.open,
      "nullify",
      "A Nullification cancels this trick. Keep it unless the trick hurts your side.",
      "【无懈可击】能抵消这张锦囊。对己方无害就先留着。",
    ),
    tip(
      choice.mayRecast,
      "recast",
      "Some cards may be recast: tap one, then Recast, to swap it for a new card.",
      "有的牌可以重铸：点这张牌，再点“重铸”，换摸一张新牌。",
    ),
    tip(
      me.marks?.length || me.piles || me.face_down,
      "marks",
      "A badge on a portrait is a mark or a pile. Tap the player to read it.",
      "头像上的小牌是标记或牌堆。点该角色查看说明。",
    ),
    tip(
      me.judgement?.length,
      "judgement",
      "A delayed trick waits for your turn, when a turned-up card decides it. Tap your general to read it.",
      "延时锦囊到你的回合才判定，由翻开的牌决定结果。点你的武将查看说明。",
    ),
    tip(
      table.public.round,
      "read",
      "Tap any card, skill or player to read it. If it is lit, hold it.",
      "点任何牌、技能或角色可查看说明，亮起的请长按。",
    ),
  ];
}
