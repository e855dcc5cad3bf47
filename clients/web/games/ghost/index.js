/** Catch the Ghost. */

import {
  art,
  h,
  icon,
  language,
  promptForm,
  roundTable,
  seatBadge,
  speech,
  t,
  talkBox,
} from "../../kit.js";
import { clueList, shownVote } from "./clues.js";
import { roleName, secretCard } from "./secret.js";

/** @import {Board, GameEvent, Table} from "../../kit.js" */

export { fields } from "./fields.js";
export const styles = new URL("index.css", import.meta.url);
export const defaultOptions = () => ({ language: language() });

/** What the middle of the table shows. */
const NEWS = [
  "first_speaker",
  "spoke",
  "spoke_aloud",
  "passed",
  "pk_began",
  "eliminated",
  "nobody_eliminated",
  "guessed",
];

/** @param {Table} table @returns {Board} */
export function mount(table) {
  const secret = secretCard(table);
  const talk = talkBox(table);
  // In one room, a ghost's screen must look like anyone's until the card is tapped.
  const discreet = () => table.public.in_person && !table.replay;
  const conferring = () =>
    table.public.phase === "ghosts" &&
    !discreet() &&
    Boolean(table.private.ghosts ?? table.secrets);

  /** What this viewer may be shown of a seat's role. @param {number} seat */
  function knownRole(seat) {
    const { revealed, out } = table.public;
    const own = table.secrets?.[seat];
    const fellow =
      ((secret.open() && !discreet()) || conferring()) && table.private.ghosts?.includes(seat);
    return revealed?.roles[seat] ?? out[seat] ?? ((own?.ghosts || fellow) && "ghost");
  }

  /** @param {number} seat @param {GameEvent | undefined} vote */
  function place(seat, vote) {
    const { speaker, out, tied, revealed } = table.public;
    const role = knownRole(seat);
    const word = !revealed && table.secrets?.[seat]?.word;
    const votes = Object.values(vote?.ballots ?? {}).filter((named) => named === seat).length;
    const look = {
      active: seat === speaker,
      out: seat in out,
      face: role === "ghost" ? art("spook") : null,
    };
    return seatBadge(
      table,
      seat,
      look,
      (word || role) && h("span.role", { class: role || "human" }, word || roleName(role)),
      tied?.includes(seat) && !role && h("span.role.tied", "PK"),
      votes > 0 && h("span.votes", t(`${votes} vote${votes > 1 ? "s" : ""}`, `${votes} 票`)),
    );
  }

  function stage() {
    const { phase, round, lap, pk } = table.public;
    if (phase === "ghosts") return t("The ghosts confer", "鬼在密谈");
    const part = pk ? "PK" : round === 1 && lap && t(`lap ${lap} of 2`, `第 ${lap} 圈`);
    const voting = phase === "vote" && t("vote", "投票");
    return [t(`Round ${round}`, `第 ${round} 轮`), part, voting].filter(Boolean).join(" · ");
  }

  function middle() {
    const { phase, revealed } = table.public;
    if (revealed) {
      return [
        h(
          ".word-card",
          h("small", t("Civilians' word", "好人的词")),
          h("b", revealed.civilian_word),
        ),
        h(".word-card", h("small", t("Idiots' word", "白痴的词")), h("b", revealed.idiot_word)),
      ];
    }
    const key = table.events.findLastIndex(({ type, erasable }) =>
      phase === "ghosts" ? erasable && conferring() : NEWS.includes(type),
    );
    const event = table.events[key];
    const line = event && wording(event);
    return [
      phase === "ghosts" && art("spook", "img.haunt"),
      h("h2", stage()),
      line && h(".latest.paper", { key }, line),
    ];
  }

  /** @param {GameEvent} event */
  function wording({ type, seat, text, label }) {
    return type === "spoke" || type === "said" ? speech(table, seat, text) : label;
  }

  function conference() {
    const lines = table.events.filter((event) => event.erasable);
    const drawn = (/** @type {Element} */ list) => (list.scrollTop = list.scrollHeight);
    return h(
      "section.conference.stack",
      h("h2", t("Only ghosts see this", "只有鬼能看到")),
      h(
        ".whispers.stack",
        { drawn },
        lines.map((event) => h("div", wording(event))),
      ),
      !table.replay && talk(t("Whisper to the ghosts…", "悄悄对同伴说…")),
    );
  }

  function draw() {
    const { civilians, idiots, ghosts } = table.public.counts;
    const vote = shownVote(table);
    const count = (/** @type {string} */ label, /** @type {number} */ number) =>
      h("span", h("b", number), " ", label);
    return h(
      ".ghost-game",
      h(
        ".strip.one-row",
        secret.draw(),
        h(
          ".counts.row.centre.muted",
          count(t("civilians", "好人"), civilians),
          count(t(idiots > 1 ? "idiots" : "idiot", "白痴"), idiots),
          count(t(ghosts > 1 ? "ghosts" : "ghost", "鬼"), ghosts),
        ),
      ),
      roundTable(
        table.seats.map((seat) => place(seat, vote)),
        table.seat ?? 0,
        middle(),
      ),
      conferring() ? conference() : clueList(table),
    );
  }

  function status() {
    if (table.prompt) return undefined;
    const { phase, speaker, out } = table.public;
    const name = table.name(speaker);
    const doing = new Map([
      ["ghosts", t("The ghosts are choosing who speaks first.", "鬼正在决定谁第一个发言。")],
      ["speaking", t(`${name} is speaking.`, `${name} 正在发言。`)],
      ["vote", t("The others are voting.", "其他人正在投票。")],
      ["guess", t(`${name} is guessing the word.`, `${name} 正在猜词。`)],
      ["last_words", t(`${name} has the last word.`, `${name} 正在留遗言。`)],
    ]);
    const mine = table.seat !== null && table.seat in out;
    return [mine && t("You are out. ", "你已出局。"), doing.get(phase)];
  }

  function controls() {
    const [pick] = table.draft.picks;
    if (!pick) return undefined;
    const [named] = table.draft.picked(pick);
    const chosen = pick.from.find(({ id }) => id === named);
    return h(
      ".ballot.row",
      h(
        "p.one-row",
        chosen ? [icon("check"), h("b.clip", chosen.label)] : t("Tap a player.", "点选一位玩家。"),
      ),
      promptForm(table, { item: () => true }),
    );
  }

  /** @param {GameEvent} event */
  function logLine({ type, erasable }) {
    const secretLine = type === "dealt" ? !table.replay : erasable && discreet();
    return secretLine ? null : undefined;
  }

  /** In one room they are the same for everyone, since a neighbour could read them. */
  function tips() {
    const kind = table.prompt?.kind;
    const isGhost = Boolean(table.private.ghosts) && !discreet();
    const speaks = kind === "speak" && !table.public.pk;
    return [
      (discreet() ? table.public.phase === "ghosts" : !secret.seen()) && {
        id: "card",
        text: t(
          "Tap the red card for your word, and show nobody. Ghosts get no word.",
          "点红色的牌查看你的词，别给人看。鬼没有词。",
        ),
      },
      isGhost &&
        kind === "first_speaker" && {
          id: "confer",
          text: t(
            "Have a human start, so that you hear clues before your turn.",
            "你是鬼。让人先发言，轮到你之前就能多听几条线索。",
          ),
        },
      isGhost &&
        speaks && {
          id: "bluff",
          text: t(
            "Read the clues so far, and say something vague that fits.",
            "从别人的线索里猜词，再说一句含糊又沾边的话。",
          ),
        },
      !isGhost &&
        speaks && {
          id: "clue",
          text: t(
            "Be clear enough for your friends, and too vague for the ghosts.",
            "要让同词的人听得懂，又别让鬼猜出词来。",
          ),
        },
      isGhost &&
        kind === "vote" && {
          id: "blend",
          text: t(
            "Vote humans out, until the ghosts are as many.",
            "把人投出局，鬼不少于人就赢了。",
          ),
        },
      !isGhost &&
        kind === "vote" && {
          id: "vote",
          text: t(
            "Look through the clue list for a bluffer. Idiots have a similar word, and are humans too.",
            "翻翻发言记录，谁在蒙混？白痴拿的是相近的词，和好人是一边的。",
          ),
        },
      kind === "guess" && {
        id: "guess",
        text: t(
          "One guess at the word that most players had. Get it right, and the ghosts still win.",
          "你有一次机会猜多数人的词，猜中了鬼照样获胜。",
        ),
      },
    ];
  }

  return { draw, tips, status, controls, logLine, mayTalk: () => false };
}
