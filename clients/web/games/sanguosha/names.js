/** What things are called at one table. Cards, generals and skills come from its `catalog` event. */

import { h, humanised, language, suit, suitName, t } from "../../kit.js";

/**
 * @import {Child, Json, Table} from "../../kit.js"
 * @typedef {Json & {id: string, name: string, text: string, hanzi: string}} Entry
 */

/** @type {Record<string, string>} */
const SUIT_SIGNS = { "♠": "S", "♥": "H", "♣": "C", "♦": "D" };
const PIP = "[♠♥♣♦](?:10|[2-9AJQK])?";
const WHOLE_PIP = new RegExp(`^${PIP}$`);
/** @type {Record<string, [string, string]>} */
const TERMS = {
  lord: ["Lord", "主公"],
  loyalist: ["Loyalist", "忠臣"],
  rebel: ["Rebel", "反贼"],
  renegade: ["Renegade", "内奸"],
  wei: ["Wei", "魏"],
  shu: ["Shu", "蜀"],
  wu: ["Wu", "吴"],
  qun: ["Qun", "群"],
  male: ["Male", "男"],
  female: ["Female", "女"],
  basic: ["Basic card", "基本牌"],
  instant: ["Trick", "锦囊"],
  delayed: ["Delayed trick", "延时锦囊"],
  weapon: ["Weapon", "武器"],
  armor: ["Armor", "防具"],
  defensive_horse: ["+1 horse", "+1 马"],
  offensive_horse: ["−1 horse", "−1 马"],
  start: ["Start", "准备"],
  judgement: ["Judgement", "判定"],
  draw: ["Draw", "摸牌"],
  play: ["Play", "出牌"],
  discard: ["Discard", "弃牌"],
  end: ["End", "结束"],
};

export const ROLES = ["lord", "loyalist", "rebel", "renegade"];

/** A role, kingdom, gender, type of card or phase. @param {string} id */
export function term(id) {
  return Object.hasOwn(TERMS, id) ? t(...TERMS[id]) : humanised(id);
}

/** The one character that stands for a kingdom on its banner. @param {string} kingdom */
export function banner(kingdom) {
  return Object.hasOwn(TERMS, kingdom) ? TERMS[kingdom][1] : humanised(kingdom).charAt(0);
}

/** @param {string} role */
export function goal(role) {
  return {
    lord: t("Kill every rebel and renegade.", "消灭所有反贼和内奸。"),
    loyalist: t("Keep the lord alive, and kill the rest.", "保护主公，消灭反贼和内奸。"),
    rebel: t("Kill the lord.", "杀死主公。"),
    renegade: t("Be the last one alive. The lord must die last.", "除掉其他人，最后击败主公。"),
  }[role];
}

/** One of our ids, without the prefix that it bears when a host's package has taken it. @param {string} id */
export function shippedId(id) {
  return id.replace(/^teahouse_/, "");
}

/** @param {string} letter @param {Child} [rank] */
export function pip(letter, rank) {
  const props = { class: { red: "HD".includes(letter) }, role: "img" };
  const label = `${suitName(letter)} ${rank ?? ""}`;
  return h("span.sgs-pip", { ...props, "aria-label": label }, suit(letter), rank);
}

export class Names {
  /** @type {Json | undefined} */
  #found;
  /** @type {{seats: Json, long: Map<string, number>, pattern: RegExp} | undefined} */
  #mentions;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** @returns {Json} */
  get #catalog() {
    this.#found ??= this.table.events.find(({ type }) => type === "catalog");
    return this.#found ?? {};
  }

  /** @param {string} id @param {Json | undefined} info @returns {Entry} */
  #entry(id, info) {
    const name = info?.name[language()] ?? humanised(id);
    return { ...info, id, name, text: info?.text?.[language()] ?? "", hanzi: info?.name.zh ?? "" };
  }

  /** @param {string} id */
  kind(id) {
    return this.#entry(id, this.#catalog.kinds?.[id]);
  }

  /** The last word of a kind's name that no other kind of its type has, and no slot. @param {string} id */
  short(id) {
    const { name, type, subtype } = this.kind(id);
    const others = Object.keys(this.#catalog.kinds)
      .map((each) => this.kind(each))
      .filter((other) => other.id !== id && other.type === type);
    const taken = [term(subtype ?? type), ...others.flatMap((other) => other.name.split(" "))];
    return name.split(" ").findLast((word) => !taken.includes(word)) ?? name;
  }

  /** Whether this table's packages have any such card. @param {string} wanted */
  hasSubtype(wanted) {
    return Object.values(this.#catalog.kinds ?? {}).some(({ subtype }) => subtype === wanted);
  }

  /** A skill, or the kind of card that acts as one. @param {string} id */
  skill(id) {
    return this.#entry(id, this.#catalog.skills?.[id] ?? this.#catalog.kinds?.[id]);
  }

  /** @param {string} id */
  general(id) {
    return this.#entry(id, this.#catalog.generals?.[id]);
  }

  /** A package's zone. @param {string} id */
  pile(id) {
    return this.#catalog.piles?.[id]?.[language()] ?? humanised(id);
  }

  /** A nature of damage. @param {string} id */
  nature(id) {
    return this.#catalog.natures?.[id]?.[language()] ?? humanised(id);
  }

  /** A physical card. @param {string} id */
  card(id) {
    const { kind, suit: word, rank } = this.#catalog.cards[id];
    const letter = word.charAt(0).toUpperCase();
    const figure = { 1: "A", 11: "J", 12: "Q", 13: "K" }[Number(rank)] ?? String(rank);
    const label = `${this.kind(kind).name}, ${suitName(letter)} ${figure}`;
    return { kind: this.kind(kind), pip: pip(letter, figure), label };
  }

  /** The general in a seat, once it is known. @param {number} seat */
  generalAt(seat) {
    const id = this.table.public.seats[seat]?.general;
    return id ? this.general(id) : null;
  }

  /** The general's name, or the player's in a game without generals. @param {number} seat */
  who(seat) {
    const general = this.generalAt(seat);
    return general?.skills.length ? general.name : this.table.name(seat);
  }

  /** The skills that a seat can use. A lord skill counts only for the lord. @param {number} seat @returns {Entry[]} */
  skillsAt(seat) {
    /** @type {string[]} */
    const ids = this.generalAt(seat)?.skills ?? [];
    const isLord = seat === this.table.public.lord;
    return ids.map((id) => this.skill(id)).filter(({ lord }) => isLord || !lord);
  }

  /**
   * A skill that the viewer may use. Another's bears his name, since its text calls him "you".
   * @param {string} id
   */
  usable(id) {
    const { seat, seats, public: view } = this.table;
    const skill = this.skill(id);
    const owners = seats.filter(
      (each) =>
        this.skillsAt(each).some((it) => it.id === id) || view.seats[each].marks?.includes(id),
    );
    if (owners.length !== 1 || owners[0] === seat) return skill;
    const who = this.who(owners[0]);
    return { ...skill, name: t(`${who}'s ${skill.name}`, `${who}的${skill.name}`) };
  }

  /** @param {number} seat */
  mention(seat) {
    const props = { "data-kingdom": this.generalAt(seat)?.kingdom, title: this.table.name(seat) };
    return h("bdi.sgs-who", { ...props, class: { me: seat === this.table.seat } }, this.who(seat));
  }

  /** A label from the server, with its suits drawn and its people shortened. @param {string} label */
  dressed(label) {
    const { long, pattern } = this.#people();
    return label.split(pattern).map((part) => {
      const seat = long.get(part);
      if (seat !== undefined) return this.mention(seat);
      return WHOLE_PIP.test(part) ? pip(SUIT_SIGNS[part[0]], part.slice(1)) : part;
    });
  }

  #people() {
    const { table } = this;
    if (this.#mentions && this.#mentions.seats === table.public.seats) return this.#mentions;
    const long = new Map(
      table.seats.map((seat) => {
        const [general, person] = [this.generalAt(seat)?.name, table.name(seat)];
        return [t(`${general} (${person})`, `${general}（${person}）`), seat];
      }),
    );
    const literals = [...long.keys()].map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    const pattern = new RegExp(`(${literals.join("|")}|${PIP})`);
    this.#mentions = { seats: table.public.seats, long, pattern };
    return this.#mentions;
  }
}
