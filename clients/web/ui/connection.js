/** What the player sees of the link: notices when it is down, and what `hello` needs from them. */

import { handle } from "../core/club.js";
import { h, submitting, typing } from "../core/dom.js";
import { playerName } from "../core/identity.js";
import { link } from "../core/link.js";
import { remember } from "../core/storage.js";
import { language, t } from "../core/text.js";
import { icon } from "./icons.js";
import { closeDialog, openDialog } from "./overlays.js";
import { signInForm } from "./sign-in.js";

/**
 * @import {Child} from "../core/dom.js"
 * @import {Refusal} from "../core/protocol.js"
 */

const LONGEST_NAME = 32;
/** These pages are of use to someone who is not let in. */
const UNGATED = /^#\/(operator|reset|enter)\b/;

export function connectionNotice() {
  const button = (/** @type {string} */ label, /** @type {() => void} */ onclick) =>
    h("button.small", { onclick }, label);
  if (link.state === "offline") {
    const away = t(
      "Offline. Reconnecting… Your seat is kept.",
      "连接已断开，正在重连…座位会为你保留。",
    );
    return notice(
      link.refusal?.sentence ?? away,
      button(t("Try now", "立即重试"), () => link.connect()),
    );
  }
  if (link.state === "superseded") {
    const moved = t("You are playing in another window.", "你已在另一个窗口入座。");
    return notice(
      moved,
      button(t("Play here", "在这里继续"), () => link.connect()),
    );
  }
  // The form stays while its own `hello` is under way.
  if (link.refusal && ["banned", "members_only"].includes(link.refusal.code))
    return !UNGATED.test(location.hash) && membersGate(link.refusal);
  if (link.state !== "refused" || !link.refusal) return null;
  if (link.refusal.code === "bad_key") return keyForm();
  return notice(refused(link.refusal), button(t("Change your name", "修改昵称"), askName));
}

/** @param {Refusal} refusal */
function refused({ path, sentence }) {
  if (path !== "name") return sentence;
  return t(
    "That name cannot be used. Choose one that others can read.",
    "这个昵称不能用，请换一个别人看得见的。",
  );
}

/** @param {Child[]} content */
function notice(...content) {
  return h(".connection.one-row", { role: "alert" }, icon("warning"), content);
}

/** @type {{language: string, form: () => Child} | null} */
let gate = null;

/** @param {Refusal} refusal */
function membersGate({ sentence }) {
  if (gate?.language !== language())
    gate = { language: language(), form: signInForm(() => (gate = null)) };
  return h(".gate.centred", h(".paper.panel.stack", h("h2", h("bdi", sentence)), gate.form()));
}

let typedKey = "";
let triedKey = false;

function keyForm() {
  const enter = () => {
    remember("key", typedKey.trim());
    triedKey = true;
    link.connect();
  };
  const field = {
    type: "password",
    required: true,
    autocomplete: "off",
    value: typedKey,
    oninput: typing((text) => (typedKey = text)),
    created: (/** @type {HTMLElement} */ input) => input.focus(),
  };
  return h(
    ".gate.centred",
    h(
      "form.paper.panel.stack",
      { onsubmit: submitting(enter) },
      h("h2", t("This teahouse is private", "这是一间私人茶馆")),
      h("label.field", t("Key, from your host", "口令（请向主人索取）"), h("input", field)),
      triedKey && h("p.fault", { role: "alert" }, t("That is not the key.", "口令不对。")),
      h("button.primary", t("Come in", "进入")),
    ),
  );
}

/** Take a new name, which needs a new `hello`. @param {string} typed */
export function rename(typed) {
  const name = typed.trim();
  if (!name || name === playerName()) return;
  remember("name", name);
  link.connect();
}

/** @param {string} name @param {(name: string) => void} take */
export function nameField(name, take) {
  if (handle()) return h("p", t("You play as ", "你的用户名："), h("b", h("bdi", handle())));
  const field = { required: true, maxlength: LONGEST_NAME, autocomplete: "nickname" };
  const onfocus = (/** @type {{target: HTMLInputElement}} */ event) => event.target.select();
  const input = h("input", { ...field, value: name, oninput: typing(take), onfocus });
  return h("label.field", t("Your name", "你的昵称"), input);
}

export function askName() {
  let name = playerName();
  const save = () => {
    rename(name);
    closeDialog();
  };
  openDialog(t("What shall we call you?", "怎么称呼你？"), () =>
    h(
      "form.stack",
      { onsubmit: submitting(save) },
      nameField(name, (typed) => (name = typed)),
      h("button.primary", t("Save", "保存")),
    ),
  );
}
