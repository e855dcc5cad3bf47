/** Sanguosha's part of the action bar: what is being asked, of whom, and the buttons that answer. */

import { h, listed, plural, t } from "../../kit.js";

/**
 * @import {Option} from "../../core/protocol.js"
 * @import {Child} from "../../kit.js"
 * @import {Slot} from "./choice.js"
 * @import {Scene} from "./scene.js"
 */

/** A question in another's turn is not headed "Your turn". @param {Scene} scene */
export function heading({ table }) {
  const usual = table.prompt?.optional || table.public.active === table.seat;
  return usual ? undefined : t("Your choice", "请选择");
}

/** @param {Scene} scene @returns {Child} */
export function status(scene) {
  const { table, names, choice } = scene;
  const { prompt } = table;
  if (!prompt) return waiting(scene);
  const { progress } = choice;
  const { lacking, slots = [] } = progress ?? {};
  const question = names.dressed(prompt.label);
  if (choice.naming) {
    const ask = t("Name a card.", "请声明要当作哪种牌。");
    return [
      prompt.kind === "play" ? [names.skill(choice.mode).name, t(": ", "：")] : [question, " "],
      ask,
    ];
  }
  // The chosen general may be scrolled out of sight, as after a hint.
  const general = prompt.kind === "general" && prompt.options.find(({ id }) => id === choice.mode);
  if (general) return t(`Play ${general.label}?`, `选择${general.label}？`);
  if (prompt.about?.contest) {
    const rule = t("(A low, K high)", "（A 最小，K 最大）");
    return [question, " ", h("span.muted", rule)];
  }
  if (prompt.kind !== "play") {
    const worded = ["choose", "discard"].includes(prompt.kind);
    const slot = worded ? slots.find(({ label }) => label && label !== prompt.label) : lacking;
    return [question, slot && [" ", h("span.muted", wanted(slot))]];
  }
  if (!progress) {
    return choice.open
      ? t("Choose a lit card or skill, or end the phase.", "请选择亮起的牌或技能，或结束出牌。")
      : t("You have nothing left to use.", "没有可用的牌了。");
  }
  if (progress.recasts && !lacking) return names.dressed(progress.option.label);
  if (lacking) {
    const instead = choice.recast && t(" Or recast it.", "也可以重铸。");
    return [title(scene, progress.option), t(": ", "："), wanted(lacking), instead];
  }
  const roomy = slots.find(({ max }, n) => progress.held[n].length < max);
  return [
    title(scene, progress.option),
    choice.aims.map((seats) => ` → ${listed(seats.map((seat) => names.who(seat)))}`),
    roomy && h("span.muted", t(` (up to ${roomy.max})`, `（至多选 ${roomy.max}）`)),
  ];
}

/** @param {Scene} scene @param {Option} option */
function title({ names }, { skill, as, label }) {
  const [means, card] = [skill && names.usable(skill).name, as && names.kind(as).name];
  // A skill with several prices says in its label which one this is.
  if (means && !card && label.startsWith(means)) return names.dressed(label);
  return means && card ? t(`${card} (${means})`, `${card}（${means}）`) : means || card;
}

/** What the face-down card on the table is said to be, if there is one. @param {Scene} scene */
function claim({ table, names }) {
  const event = table.events.findLast(({ type }) => type === "declared");
  return event?.label && !("stands" in event) && [names.dressed(event.label), " "];
}

/** @param {Slot} slot */
function wanted({ label, min, max, seats }) {
  if (label) return label;
  const [noun, unit] = seats ? ["target", "名目标"] : ["card", "张牌"];
  if (min === max) return t(`Choose ${plural(min, noun)}.`, `请选择 ${min} ${unit}。`);
  return t(`Choose ${min} to ${plural(max, noun)}.`, `请选择 ${min} 至 ${max} ${unit}。`);
}

/** @param {string} trick @param {string} user @param {string} target @param {boolean} cancelled */
function nullifying(trick, user, target, cancelled) {
  if (cancelled) {
    return t(
      `${trick} on ${target} is nullified. Will anyone nullify that?`,
      `对${target}的【${trick}】已被抵消：等待反制。`,
    );
  }
  const other = user === target ? "" : user;
  return t(
    `${trick}${other && ` from ${other}`} on ${target}: will anyone nullify?`,
    `${other}对${target}的【${trick}】：等待无懈可击。`,
  );
}

/** @param {Scene} scene @returns {Child} */
function waiting(scene) {
  const { table, names } = scene;
  const { kind, seat, about = {} } = table.public.waiting ?? {};
  const out = table.seat !== null && table.public.seats[table.seat].dead;
  const who = seat === undefined ? t("Someone", "有人") : names.who(seat);
  const [card, cause] = [about.wanted, about.skill ?? about.kind].map(
    (id) => id && names.skill(id).name,
  );
  const target = about.target === undefined ? "" : names.who(about.target);
  const user = [undefined, seat].includes(about.seat) ? "" : names.who(about.seat);
  const [by, whose] = user ? [` from ${user}`, `${user}的`] : ["", ""];
  const sentences = new Map([
    ["general", t("Generals are being chosen.", "正在选择武将。")],
    ["play", t(`${who} is playing.`, `${who}正在出牌。`)],
    ["discard", t(`${who} is discarding.`, `${who}正在弃牌。`)],
    [
      "respond",
      t(
        `${cause}${by}: ${who} is asked for ${card}.`,
        `${whose}【${cause}】：等待${who}出【${card}】。`,
      ),
    ],
    [
      "rescue",
      t(`${target} is dying. Will ${who} help?`, `${target}濒死，正在向${who}求【${card}】。`),
    ],
    ["nullify", nullifying(cause, user, target, about.cancelled)],
  ]);
  const deciding = cause
    ? t(`${cause}: ${who} is deciding.`, `【${cause}】：${who}正在考虑。`)
    : t(`${who} is deciding.`, `${who}正在考虑。`);
  const dead = out && t("You are dead. ", "你已阵亡。");
  if (kind === "poll") return [dead, claim(scene), t("Waiting for answers.", "等待各人表态。")];
  if (about.contest) {
    const [one, other] = about.contest.map((/** @type {number} */ each) => names.who(each));
    return [dead, t(`${one} and ${other} are comparing cards.`, `${one}与${other}正在拼点。`)];
  }
  return [dead, sentences.get(kind) ?? deciding];
}

/** @param {Scene} scene */
export function controls(scene) {
  const { table, names, choice } = scene;
  const { answer, recast, buttons } = choice;
  const disabled = Boolean(table.pending);
  const branches = [...choice.modes].filter(
    ([mode, { skill }]) => !skill && mode !== choice.mode && table.prompt?.kind !== "general",
  );
  const button = (/** @type {Option} */ { id, label }) => {
    // Yes to a poll is a gamble, so it is not urged.
    const primary = !choice.open && id === "yes" && table.prompt?.kind !== "poll";
    const look = { primary, hinted: table.hint?.option === id };
    const props = { key: id, class: look, disabled, "data-option": id };
    return h(
      "button",
      { ...props, onclick: () => table.answer(id) },
      h("span", names.dressed(label)),
    );
  };
  const confirm = () => answer && table.answer(answer.option, answer.inputs);
  const cancellable = table.prompt?.kind === "play" ? choice.open : choice.kinds.length > 0;
  return h(
    ".options.sgs-controls",
    { key: table.prompt?.id },
    choice.open &&
      h("button.primary.confirm", { disabled: disabled || !answer, onclick: confirm }, verb(scene)),
    choice.mayRecast &&
      h(
        "button.recast",
        {
          class: { hinted: recast && table.hint?.option === recast.option },
          disabled: disabled || !recast,
          onclick: () => recast && table.answer(recast.option, recast.inputs),
        },
        t("Recast", "重铸"),
      ),
    cancellable &&
      h("button", { disabled: !choice.begun, onclick: () => choice.clear() }, t("Cancel", "取消")),
    branches.map(([mode, { label }]) =>
      h("button", { onclick: () => choice.toggle(mode) }, `${label}…`),
    ),
    buttons.map(button),
  );
}

/** @param {Scene} scene */
function verb({ table, choice }) {
  const kind = table.prompt?.kind;
  if (kind === "discard") return t("Discard", "弃牌");
  return (kind === "option" && choice.progress?.option.label) || t("Confirm", "确定");
}
