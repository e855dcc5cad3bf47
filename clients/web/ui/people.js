/** Who someone is, and what a player can do about them. */

import { isMuted, setMuted } from "../core/club.js";
import { h } from "../core/dom.js";
import { link } from "../core/link.js";
import { t } from "../core/text.js";
import { shortForm } from "./form.js";
import { icon } from "./icons.js";
import { closeDialog, openDialog, toast } from "./overlays.js";

/** @import {Account, Person} from "../core/club.js" */

/** @param {Account | undefined} account */
export function accountName(account) {
  if (account === "bot") return t("Bot account", "机器人账号");
  return account ? t("Member", "会员") : t("Guest", "游客");
}

/** @param {Account | undefined} account */
export function accountTag(account) {
  return h("span.tag", account && icon("seal"), accountName(account));
}

/** Goes beside a member's name. No name can hold it, so no guest can. @param {Account | undefined} account */
export function memberMark(account) {
  const name = accountName(account);
  return (
    account && h("span.member-mark", { role: "img", "aria-label": name, title: name }, icon("seal"))
  );
}

/** @param {Person} person */
export function personButtons(person) {
  const muted = isMuted(person.player);
  const mute = muted ? t("Unmute", "取消屏蔽") : t("Mute", "屏蔽");
  return [
    h("button.small", { onclick: () => setMuted(person.player, !muted) }, mute),
    h("button.small", { onclick: () => report(person) }, t("Report", "举报")),
  ];
}

/** @param {Person} person */
function report({ player, name }) {
  const field = { name: "reason", label: t("What happened?", "发生了什么？"), maxlength: 500 };
  const help = t(
    "The operator also sees their latest lines at this table.",
    "管理员还会看到此人在本桌最近的发言。",
  );
  const form = shortForm(
    [{ ...field, help }],
    t("Send the report", "提交举报"),
    async ({ reason }) => {
      await link.ask({ type: "report", player, reason });
      closeDialog();
      toast(t("The operator has your report.", "举报已提交给管理员。"));
    },
  );
  openDialog(t(`Report ${name}`, `举报 ${name}`), form);
}
