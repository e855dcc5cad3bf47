/** The table before its game: who is here, the invitation, and the host's choices. */

import { handle } from "../core/club.js";
import { h, submitting } from "../core/dom.js";
import { playerName } from "../core/identity.js";
import { link } from "../core/link.js";
import { sharedUrl } from "../core/lobby.js";
import { language, listed, plural, t } from "../core/text.js";
import { nameField, rename } from "../ui/connection.js";
import { copyable } from "../ui/files.js";
import { framed } from "../ui/frame.js";
import { icon, iconButton } from "../ui/icons.js";
import { confirmFirst } from "../ui/overlays.js";
import { askToSignIn } from "../ui/sign-in.js";
import { chatLog, showPeople, talkHint } from "./company.js";
import { talkBox } from "./log.js";
import { roundTable, seatBadge } from "./seat.js";
import { rulesButton } from "./shell.js";

/**
 * @import {GameInfo} from "../core/protocol.js"
 * @import {LiveTable} from "./live.js"
 */

/** @param {LiveTable} table @param {GameInfo} game */
export function waitingRoom(table, game) {
  let name = playerName();
  const talk = talkBox(table, "waiting");
  const needsAccount = () => table.info.rated && !handle();

  /** @param {number} [seat] */
  function sit(seat) {
    if (needsAccount()) return askToSignIn();
    if (table.seat === null) rename(name);
    return table.sit(seat);
  }

  function welcome() {
    return h(
      "form.paper.panel.stack.welcome",
      { onsubmit: submitting(() => sit()) },
      h("h2", t(`Come and play ${game.name}`, `来玩一局${game.name}`)),
      settings(table),
      needsAccount()
        ? h("p", t("This table is rated, so it is for members.", "这是计分桌，仅限会员。"))
        : nameField(name, (typed) => (name = typed)),
      h(
        "button.primary.big",
        needsAccount() ? t("Sign in or join", "登录或注册") : t("Take a seat", "入座"),
      ),
    );
  }

  /** @param {number} seat */
  function place(seat) {
    if (!table.player(seat)) {
      const label = t(`Sit in seat ${seat + 1}`, `坐 ${seat + 1} 号位`);
      return h(
        "button.seat.free.bare",
        { onclick: () => sit(seat), "aria-label": label },
        h("span.face.centred", icon("plus"), h("span.number.centred", seat + 1)),
        h(
          "span.name",
          table.info.reserved?.includes(seat) ? t("Reserved", "已预留") : t("Sit here", "坐这里"),
        ),
      );
    }
    const { host } = table.info;
    const free = t(`Free ${table.name(seat)}'s seat`, `请 ${table.name(seat)} 离座`);
    const unseat = { class: "corner centred", onclick: () => link.ask({ type: "unseat", seat }) };
    return seatBadge(
      table,
      seat,
      {},
      seat === host && h("span.corner.centred", { title: t("Host", "房主") }, icon("crown")),
      host === table.seat && seat !== host && iconButton("close", free, unseat),
    );
  }

  return () => {
    const { info } = table;
    const free = info.seats - Object.keys(info.players).length;
    const seated = table.seat !== null;
    return framed(
      h(
        ".waiting",
        !seated && welcome(),
        roundTable(
          table.seats.map(place),
          0,
          h("h1", game.name),
          h("p", { role: "status" }, vacancies(free, info.reserved?.length ?? 0)),
          h(".row", tableTags(table)),
        ),
        h(
          ".stack.choices",
          seated && startPanel(table, info.seats - free),
          h(".wood.panel.stack", chatLog(table), talk(talkHint(table))),
          seated &&
            h(".paper.panel.stack", h("h2", t("Invite friends", "邀请朋友")), invitation(table.id)),
          h(
            ".row.centre",
            rulesButton(game),
            h(
              "button",
              { onclick: () => showPeople(table) },
              icon("person"),
              t("People", "在场的人"),
            ),
            seated &&
              h("button", { onclick: () => table.leave() }, icon("leave"), t("Leave", "离开")),
          ),
        ),
      ),
    );
  };
}

/** @param {number} empty @param {number} reserved */
function vacancies(empty, reserved) {
  const free = empty - reserved;
  return [
    (free > 0 || !reserved) && t(`${plural(free, "seat")} free`, `还有 ${free} 个空位`),
    reserved > 0 && t(`${plural(reserved, "seat")} reserved`, `${reserved} 个座位已预留`),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {LiveTable} table */
export function tableTags({ info }) {
  const seeded = t(
    "Its creator chose the seed, and may know the deal.",
    "创建者指定了种子，可能知道发牌结果。",
  );
  return [
    info.private && info.status === "waiting" && h("span.tag", icon("lock"), t("Private", "私密")),
    info.rated && h("span.tag", icon("crown"), t("Rated", "计分")),
    info.seeded && h("span.tag", { title: seeded }, icon("warning"), t("Fixed seed", "固定种子")),
  ];
}

/** @param {LiveTable} table */
function settings({ info }) {
  const lines = info.settings?.map((label) => h("li", label[language()] || label.en));
  return lines && h("ul.settings", { "aria-label": t("Settings", "本桌设置") }, lines);
}

/** @param {LiveTable} table @param {number} present */
function startPanel(table, present) {
  const { host, min_seats: needed, awaited } = table.info;
  const hostAway = host !== undefined && table.player(host)?.away;
  let title = t("You're in", "已入座");
  if (hostAway) title = t("The host is away, so you may start", "房主暂时离开，你可以开始");
  if (host === table.seat) title = t("You're the host", "你是房主");
  const names = listed(awaited ?? []);
  const waiting = t(`Waiting for ${names}, from the last game.`, `正在等上一局的 ${names}。`);
  const shutOut = t(`${names} will only be able to watch.`, `${names} 将只能旁观。`);

  /** @param {boolean} bots @param {string} label */
  function startButton(bots, label) {
    const start = () => link.ask({ type: "start", bots, patient: true });
    const onclick = awaited ? () => confirmFirst(label, shutOut, start) : start;
    return h("button", { class: { primary: bots && !awaited }, onclick }, label);
  }

  return h(
    ".paper.panel.stack",
    h("h2", title),
    awaited && h("p.awaited", h("bdi", waiting)),
    h("p.muted", t("The game starts when every seat is taken.", "坐满后自动开始。")),
    settings(table),
    (hostAway || host === table.seat) && [
      !table.info.rated && startButton(true, t("Fill with bots and start", "用机器人补满并开始")),
      present >= needed && startButton(false, t("Start with those here", "就这些人，开始")),
    ],
  );
}

/** @param {string} id */
export function invitation(id) {
  const url = sharedUrl(`#/table/${id}`);
  const local = /^https?:\/\/(localhost|127\.|\[::1\])/.test(url);
  const onlyHere = t(
    "This address works only on this computer. For phones, start the server with --lan.",
    "此地址仅限本机。用 --lan 启动服务器，手机才能加入。",
  );
  const qr = `qr/${id}.svg?prefix=${encodeURIComponent(location.pathname)}`;
  return h(
    ".stack",
    h("img.qr", { src: qr, alt: t("The invitation's QR code", "邀请二维码") }),
    copyable(t("Invitation link", "邀请链接"), url),
    local && h("small.muted", onlyHere),
  );
}
