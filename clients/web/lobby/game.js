/** `#/game/ID`: how to play, and the form for a new table. */

import { handle } from "../core/club.js";
import { h, submitting, typing } from "../core/dom.js";
import { playerName } from "../core/identity.js";
import { createTable, describe, quickMatch } from "../core/lobby.js";
import { Refusal } from "../core/protocol.js";
import { t } from "../core/text.js";
import { loadModule } from "../table/modules.js";
import { nameField, rename } from "../ui/connection.js";
import { framed, prose } from "../ui/frame.js";
import { icon, iconButton } from "../ui/icons.js";
import { choice, labelled, schemaForm, toggle } from "../ui/schema-form.js";
import { askToSignIn } from "../ui/sign-in.js";
import { cover, playerRange, playLabel, playNow } from "./game-summary.js";

/**
 * @import {GameInfo} from "../core/protocol.js"
 * @import {Page, Route} from "../core/page.js"
 * @import {GameModule} from "../table/modules.js"
 */

/** Whoever asks for slow turns wants slow responses too. @type {Map<number | undefined, number>} */
const RESPONSE_FOR_TURN = new Map([
  [120, 30],
  [300, 60],
  [3600, 300],
]);

/** @param {Route} route @returns {Promise<Page>} */
export async function open({ id, query }) {
  const game = await describe(id);
  const form = tableForm(game, await loadModule(game), query.has("rated"));
  const match = () => quickMatch(game.id);
  // On a phone the rules lie below the whole form.
  const created = (/** @type {Element} */ rules) =>
    query.has("rules") && rules.scrollIntoView({ block: "nearest" });
  const draw = () =>
    framed(
      h(
        ".game-page",
        h(
          "header.banner",
          cover(game),
          h(
            ".stack",
            h("h1", game.name),
            h("p.muted", playerRange(game), game.summary && ` · ${game.summary}`),
            h(
              ".row",
              h("button.primary", { onclick: () => playNow(game, form.settings) }, playLabel(game)),
              game.seats.max > 1 &&
                h("button", { onclick: match }, icon("people"), t("Quick match", "快速匹配")),
              h(
                "a.button",
                { href: `#/leaderboard/${game.id}` },
                icon("crown"),
                t("Leaderboard", "排行榜"),
              ),
            ),
          ),
        ),
        form.draw(),
        game.rules &&
          h(
            "section.wood.panel.stack",
            { created },
            h("h2", t("How to play", "玩法")),
            prose(game.rules),
          ),
      ),
    );
  return { draw, title: () => game.name };
}

/** @param {GameInfo} game @param {GameModule} module @param {boolean} rated */
function tableForm(game, module, rated) {
  const settings = {
    game: game.id,
    seats: game.seats.default,
    bots: 0,
    private: false,
    rated,
    /** @type {number | undefined} */
    turn_seconds: undefined,
    /** @type {number | undefined} */
    response_seconds: undefined,
    /** @type {number | undefined} */
    bot_seconds: undefined,
    /** @type {boolean | undefined} */
    hints: undefined,
    /** @type {string | undefined} */
    seed: undefined,
    options: module.defaultOptions?.() ?? {},
  };
  const options = schemaForm(game.options, settings.options, module.fields);
  let name = playerName();
  let fault = "";
  let sending = false;

  /** @template {keyof typeof settings} K @param {K} key */
  const setter = (key) => (/** @type {(typeof settings)[K]} */ value) => {
    settings[key] = value;
    settings.bots = Math.min(settings.bots, settings.rated ? 0 : settings.seats - 1);
  };

  async function create() {
    if (settings.rated && !handle()) return askToSignIn();
    [fault, sending] = ["", true];
    try {
      rename(name);
      const unfair = settings.rated ? { seed: undefined, hints: undefined } : {};
      await createTable({ ...settings, ...unfair });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      [fault, sending] = [titled(game, error), false];
    }
  }

  function more() {
    const usual = t("Usual", "默认");
    const alone = settings.bots === settings.seats - 1;
    const unset = alone ? t("No limit", "不限时") : usual;
    const setTurn = (/** @type {number | undefined} */ seconds) => {
      settings.turn_seconds = seconds;
      settings.response_seconds = RESPONSE_FOR_TURN.get(seconds);
    };
    /** @type {[number | undefined, string][]} */
    const paces = [
      [undefined, usual],
      [0.4, t("Brisk", "快")],
      [0, t("Instant", "立即")],
    ];
    /** @type {[boolean | undefined, string][]} */
    const hints = [
      [undefined, t("If I'm alone", "仅单人时")],
      [true, t("On", "开")],
      [false, t("Off", "关")],
    ];
    const seed = h("input", {
      maxlength: 200,
      value: settings.seed ?? "",
      oninput: typing((text) => setter("seed")(text || undefined)),
    });
    const seedHelp = t(
      "The same seed gives the same deal. Every player is told that it is fixed.",
      "种子相同则发牌相同，所有人都会看到提示。",
    );
    return h(
      "details",
      h("summary", t("More settings", "更多设置")),
      h(
        ".stack",
        choice(
          t("Time for a turn", "每步限时"),
          times(unset, [15, 30, 60, 120, 300, 3600]),
          settings.turn_seconds,
          setTurn,
        ),
        choice(
          t("Time for a response", "响应限时"),
          times(unset, [5, 15, 30, 60, 300]),
          settings.response_seconds,
          setter("response_seconds"),
          t("In games where you may answer another's card.", "用于可以响应别人出牌的游戏。"),
        ),
        choice(t("Bots' pace", "机器人速度"), paces, settings.bot_seconds, setter("bot_seconds")),
        !settings.rated && [
          choice(t("Hints", "提示"), hints, settings.hints, setter("hints")),
          labelled(t("Seed", "随机种子"), seed, seedHelp),
        ],
      ),
    );
  }

  const draw = () =>
    h(
      "form.paper.panel.stack",
      { onsubmit: submitting(create) },
      h("h2", t("New table", "开一桌")),
      nameField(name, (typed) => (name = typed)),
      h(
        ".row.steppers",
        stepper(t("Seats", "座位"), settings.seats, game.seats, setter("seats")),
        stepper(
          t("Bots among them", "其中机器人"),
          settings.bots,
          { min: 0, max: settings.rated ? 0 : settings.seats - 1 },
          setter("bots"),
        ),
      ),
      options(),
      toggle(
        t("Private", "私密"),
        settings.private,
        setter("private"),
        t("Only for those with the link.", "只有拿到链接的人能进入。"),
      ),
      toggle(
        t("Rated", "计分"),
        settings.rated,
        setter("rated"),
        t(
          "It counts for the leaderboard. For members, with no bots or hints.",
          "计入排行榜。仅限会员，没有机器人和提示。",
        ),
      ),
      more(),
      fault && h("p.fault", { role: "alert" }, fault),
      h("button.primary.big", { disabled: sending }, t("Open the table", "开桌")),
    );
  return { draw, settings };
}

/** A refusal, headed by its field's title and not its path. @param {GameInfo} game @param {Refusal} refusal */
function titled(game, { path, sentence }) {
  const [, option, within] = path.match(/^options\.(\w+)(.*)/) ?? [];
  const title = game.options.properties?.[option]?.title;
  if (!title) return sentence;
  // The rest of the path is a place in what the host wrote.
  const place = within.replace(/\[(\d+)\]/g, (_, index) => `.${Number(index) + 1}`);
  return title + place.replaceAll(".", " › ") + t(": ", "：") + sentence;
}

/** @param {string} unset @param {number[]} choices @returns {[number | undefined, string][]} */
function times(unset, choices) {
  /** @param {number} seconds @returns {[number, string]} */
  const named = (seconds) => [
    seconds,
    seconds < 120
      ? t(`${seconds} seconds`, `${seconds} 秒`)
      : t(`${seconds / 60} minutes`, `${seconds / 60} 分钟`),
  ];
  return [[undefined, unset], ...choices.map(named)];
}

/** @param {string} title @param {number} value @param {{min: number, max: number}} range @param {(value: number) => void} set */
function stepper(title, value, { min, max }, set) {
  const control = h(
    ".stepper.one-row",
    iconButton("minus", t("Fewer", "减少"), {
      disabled: value <= min,
      onclick: () => set(value - 1),
    }),
    h("output", value),
    iconButton("plus", t("More", "增加"), {
      disabled: value >= max,
      onclick: () => set(value + 1),
    }),
  );
  return labelled(title, control, null, "fieldset");
}
