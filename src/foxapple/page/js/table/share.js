// Links, each with its QR code: an invitation, a spectator's place, or a way into a player.

import { hello, post } from "../lib/api.js";
import { openDialog } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { shareable } from "../ui/shareable.js";
import { button } from "../ui/widgets.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {"invite" | "watch" | "device" | "recovery"} kind @param {string} route
 * @param {() => Child} [more] further buttons
 */
export async function linkDialog(kind, route, more) {
  const { shared, address } = await hello();
  const link = `${address.replace(/\/$/, "")}/#/${route}`;
  /** @type {QrCode} */
  const code = await post("qr", { text: link });
  const draw = () => [
    h("p", {}, t(`page.share.${kind}.about`)),
    !shared && kind !== "recovery" && h("p.inset", {}, t("page.share.loopback")),
    squareCode(code),
    shareable({ url: link }, { field: t("page.link"), copy: t("page.copy") }, more?.()),
  ];
  return { title: () => t(`page.share.${kind}`), draw, link };
}

/** @param {QrCode} code */
export function squareCode({ size, path }) {
  const props = { viewBox: `0 0 ${size} ${size}`, role: "img", "aria-label": t("page.qr") };
  return h("svg.qr", props, h("path", { d: path }));
}

/** Show a link to the free seat. Those already sent go on working, unless it is the `only` one.
 * @param {Session} session @param {(dialog: unknown) => void} onopen @param {boolean} [only]
 */
export async function invite(session, onopen, only = false) {
  /** @type {Invite} */
  const made = await session.request("invite", { only });
  const reissue = () =>
    button(t("page.share.reissue"), () => invite(session, onopen, true), { icon: "again" });
  const dialog = await linkDialog("invite", `join/${session.latest.id}/${made.invite}`, reissue);
  if (!session.waiting) return;
  openDialog(dialog);
  onopen(dialog);
}

/** @param {Session} session */
export async function watch({ latest }) {
  openDialog(await linkDialog("watch", `table/${latest.id}`));
}
