/** What an operator can do about one player or address. */

import { h } from "../core/dom.js";
import { t } from "../core/text.js";
import { copyable, download } from "../ui/files.js";
import { shortForm } from "../ui/form.js";
import { closeDialog, confirmFirst, openDialog, toast } from "../ui/overlays.js";
import { toggle } from "../ui/schema-form.js";
import { act, lookAtText } from "./admin.js";

/**
 * @import {Person} from "../core/club.js"
 * @import {Json} from "../core/protocol.js"
 */

/** @param {Person} person @param {boolean} isMember @param {() => unknown} refresh */
export function manage({ player, name }, isMember, refresh) {
  const path = `players/${player}`;
  const done = () => finished(refresh);
  const button = (/** @type {string} */ label, /** @type {() => unknown} */ onclick) =>
    h("button", { onclick }, label);
  const erase = t(`Erase ${name}`, `抹除 ${name}`);
  const warning = t(
    "Their account, name and talk leave every list and replay. This cannot be undone.",
    "此人的账号、名字和发言将从所有列表和回放中抹去，无法撤销。",
  );
  const save = async () => download(`${player}.json`, await lookAtText(`${path}/export`));
  openDialog(name, () =>
    h(
      ".stack.menu",
      h("small.code.muted", player),
      button(t("Mute", "禁言"), () =>
        sanction(t(`Mute ${name}`, `禁言 ${name}`), `${path}/mute`, done),
      ),
      button(t("Ban", "封禁"), () =>
        sanction(t(`Ban ${name}`, `封禁 ${name}`), `${path}/ban`, done),
      ),
      isMember && [
        button(t("Make a reset link", "生成重置链接"), () => act(`${path}/reset`).then(showLink)),
        button(t("End their sessions", "强制退出登录"), () => act(`${path}/sign-out`).then(done)),
        button(t("Download their data", "下载其数据"), save),
      ],
      button(t("Erase", "抹除"), () =>
        confirmFirst(erase, warning, () => act(`${path}/erase`).then(done)),
      ),
    ),
  );
}

/** @param {() => unknown} refresh */
export function banAddress(refresh) {
  const title = t("Ban an address", "封禁地址");
  const help = t("Members there can still sign in.", "该地址的会员仍可登录。");
  const fields = [
    { name: "ip", label: t("IP address", "IP 地址"), help },
    daysField(),
    reasonField(),
  ];
  const form = shortForm(fields, title, async ({ ip, days, reason }) => {
    await act(`addresses/${encodeURIComponent(ip.trim())}/ban`, { days: Number(days), reason });
    finished(refresh);
  });
  openDialog(title, form);
}

/** @param {() => unknown} refresh */
export function invite(refresh) {
  const title = t("Invite a member", "邀请会员");
  let bot = false;
  const field = { name: "handle", label: t("Handle", "用户名") };
  const form = shortForm([field], t("Make the account", "创建账号"), async ({ handle }) => {
    showLink(await act("players", { handle, bot }));
    refresh();
  });
  openDialog(title, () =>
    form(toggle(t("It is a bot's", "这是机器人账号"), bot, (on) => (bot = on))),
  );
}

/** @param {string} title @param {string} path @param {() => unknown} done */
function sanction(title, path, done) {
  let addresses = false;
  const help = t("Leave it empty for good.", "留空则为永久。");
  const fields = [{ ...daysField(), required: false, help }, reasonField()];
  const form = shortForm(fields, title, ({ days, reason }) =>
    act(path, { days: days ? Number(days) : null, reason, addresses }).then(done),
  );
  const also = () =>
    toggle(
      t("Also their addresses", "同时封禁其地址"),
      addresses,
      (on) => (addresses = on),
      t(
        "Keeps guests out wherever they connect from. It must have an end.",
        "禁止游客从其连接的地址进入，必须设定期限。",
      ),
    );
  openDialog(title, () => form(path.endsWith("/ban") && also()));
}

function daysField() {
  return { name: "days", label: t("Days", "天数"), type: "number", min: 0.01, step: "any" };
}

function reasonField() {
  return { name: "reason", label: t("Reason", "理由"), required: false, maxlength: 500 };
}

/** @param {Json} issued */
function showLink({ handle, link }) {
  const help = t(
    `Give it to ${handle} alone. It works once, within three days.`,
    `请只交给 ${handle} 本人。三天内有效，只能用一次。`,
  );
  const title = t("Link to choose a password", "设置密码的链接");
  openDialog(title, () => [h("p", help), copyable(t("Link", "链接"), link)]);
}

/** @param {() => unknown} refresh */
function finished(refresh) {
  closeDialog();
  toast(t("Done.", "已完成。"));
  refresh();
}
