// The ways into a player: their devices, a link for one more, passkeys and a recovery code.

import { get, post, send } from "../lib/api.js";
import { closeDialog, notify, openDialog } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { dayOf, t } from "../lib/i18n.js";
import { changeMe } from "../lib/outbox.js";
import { linkDialog } from "../table/share.js";
import { confirm } from "../ui/confirm.js";
import { button, panel, row } from "../ui/widgets.js";
import { become } from "./device.js";
import { nameOf } from "./identity.js";
import { onNews } from "./inbox.js";
import { makePasskey, passkeysWork } from "./passkeys.js";
import { inbox, me } from "./state.js";

const LATER_MS = 30 * 86_400_000;

/** Make a code, which replaces any earlier one of its kind. @param {"device" | "recovery"} kind */
export async function showCode(kind) {
  /** @type {Code} */
  const { code, seconds } = await post("links", { kind });
  const digits = code.replace(/\d{4}(?!$)/g, "$& ");
  const save = () => {
    const lines = [`Foxapple: ${nameOf(me)}`, t("page.share.recovery.about"), digits, dialog.link];
    download(
      "foxapple-recovery.txt",
      new Blob([`${lines.join("\n\n")}\n`], { type: "text/plain" }),
    );
  };
  const withdraw = async () => {
    await send("DELETE", "links/device");
    closeDialog();
  };
  const dialog = await linkDialog(kind, `link/${code}`);
  const actions = () =>
    seconds
      ? row(
          h("p.about", {}, t("page.profile.code.limit", { minutes: seconds / 60 })),
          button(t("page.profile.code.withdraw"), withdraw),
        )
      : row(
          button(t("page.recovery.save"), save, { icon: "save" }),
          button(t("page.print"), () => print(), { icon: "print" }),
        );
  const draw = () => [
    h("p.code", {}, digits),
    seconds ? [dialog.draw(), actions()] : [actions(), dialog.draw()],
  ];
  openDialog({ ...dialog, draw });
}

async function addPasskey() {
  await makePasskey();
  notify({ key: "page.passkey.made" });
}

/** Ask a player who has something to lose for a way back, unless they have said "later". */
export function recoveryOffer() {
  const putOff = Date.now() < Number(me.settings.recovery_asked) + LATER_MS;
  const later = () => changeMe({ settings: { recovery_asked: Date.now() } });
  return (
    inbox.at_risk &&
    !putOff &&
    panel(
      t("page.recovery"),
      h("p.about", {}, t("page.recovery.about")),
      row(
        passkeysWork() && button(t("page.passkey.add"), addPasskey),
        button(t("page.recovery.make"), () => showCode("recovery")),
        button(t("page.recovery.later"), later, { look: "quiet" }),
      ),
    )
  );
}

/** Return what draws the panels of the player's screen. */
export async function accessPanels() {
  /** @type {Access} */
  const access = await get("player/access");
  const reread = async () => Object.assign(access, await get("player/access"));
  onNews(reread);
  /** @param {string} title @param {string} about @param {Child} action */
  const line = (title, about, action) =>
    h("li.line", {}, h("span.game-text", {}, h("b", {}, title), h("small", {}, about)), action);
  const signOut = async (/** @type {Device} */ { id, current }) => {
    if (!(await confirm(current ? "leave" : "sign-out"))) return;
    const request = () => send("DELETE", `player/devices/${id}`);
    await (current ? become(() => request().then(() => "")) : request().then(reread));
  };
  const device = (/** @type {Device} */ each) =>
    line(
      each.label || t("page.profile.device"),
      each.current ? t("page.profile.this-device") : dayOf(each.added, true),
      button(t("page.profile.sign-out"), () => signOut(each), { key: each.id }),
    );
  /** @param {string} path @param {boolean} [lasting] */
  const withdraw = (path, lasting) =>
    button(t("page.profile.code.withdraw"), async () => {
      if (!lasting || (await confirm("withdraw"))) await send("DELETE", path).then(reread);
    });
  const code = (/** @type {"device" | "recovery"} */ kind) => () => showCode(kind).then(reread);
  return () => {
    const { devices, passkeys, recovery_code, device_link } = access;
    const safe = passkeys > 0 || recovery_code;
    return [
      panel(
        t("page.recovery"),
        h("p.about", {}, t("page.recovery.about")),
        safe &&
          h(
            "ul.games",
            {},
            passkeys > 0 &&
              line(t("page.passkey.count", { count: passkeys }), "", withdraw("passkeys", true)),
            recovery_code && line(t("page.share.recovery"), "", withdraw("links/recovery", true)),
          ),
        row(
          passkeysWork() && button(t("page.passkey.add"), () => addPasskey().then(reread)),
          !recovery_code && button(t("page.recovery.make"), code("recovery")),
        ),
      ),
      panel(
        t("page.profile.devices"),
        h("p.about", {}, t("page.profile.devices.about")),
        (devices.length > 1 || safe || device_link) &&
          h(
            "ul.games",
            {},
            devices.map(device),
            device_link && line(t("page.profile.code.open"), "", withdraw("links/device")),
          ),
        row(
          button(t("page.share.device"), code("device"), { icon: "friend" }),
          button(t("page.profile.code.enter"), "link", { icon: "edit" }),
        ),
      ),
    ];
  };
}
