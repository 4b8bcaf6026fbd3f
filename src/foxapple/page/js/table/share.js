// Links to a table, each with its QR code: an invitation, one's own seat, or a spectator's place.

import { get, hello, keepTicket, post } from "../lib/api.js";
import { openDialog } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { confirm } from "../ui/confirm.js";
import { shareable } from "../ui/shareable.js";
import { button, row } from "../ui/widgets.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {"invite" | "seat" | "watch" | "back" | "profile"} kind @param {string} route
 * @param {() => Child} [more] further buttons
 */
export async function linkDialog(kind, route, more) {
  const { shared, address } = await hello();
  const link = `${address.replace(/\/$/, "")}/#/${route}`;
  /** @type {QrCode} */
  const code = await post("qr", { text: link });
  const draw = () => [
    h("p", {}, t(`page.share.${kind}.about`)),
    !shared && h("p.inset", {}, t("page.share.loopback"), h("code", {}, "python3 run.py --share")),
    h(
      "svg.qr",
      {
        viewBox: `0 0 ${code.size} ${code.size}`,
        role: "img",
        "aria-label": t("page.qr"),
      },
      h("path", { d: code.path }),
    ),
    shareable({ url: link }, { field: t("page.link"), copy: t("page.copy") }, more?.()),
  ];
  return { title: () => t(`page.share.${kind}`), draw };
}

/** Show the invitation that stands. Only `fresh` replaces it, which ends the one already sent.
 * @param {Session} session @param {(dialog: unknown) => void} onopen @param {boolean} [fresh]
 */
export async function invite(session, onopen, fresh) {
  const { ticket, latest, token } = session;
  /** @type {{invite: string | null}} */
  const open = await (fresh ? session.request("invite") : get(`tables/${latest.id}/invite`, token));
  // The host cannot tell an invitation that an earlier release made.
  ticket.invite = open.invite ?? ticket.invite;
  keepTicket(latest.id, ticket);
  const reissue = () =>
    button(t("page.share.reissue"), () => invite(session, onopen, true), { icon: "again" });
  const dialog = ticket.invite
    ? await linkDialog("invite", `join/${latest.id}/${ticket.invite}`, reissue)
    : {
        title: () => t("page.share.invite"),
        draw: () => [h("p", {}, t("page.share.elsewhere")), row(reissue())],
      };
  if (!session.latest.waiting) return;
  openDialog(dialog);
  onopen(dialog);
}

/** @param {Session} session */
export async function carry({ latest, token }) {
  openDialog(await linkDialog("seat", `seat/${latest.id}/${token}`));
}

/** @param {Session} session */
export async function watch({ latest }) {
  openDialog(await linkDialog("watch", `table/${latest.id}`));
}

/** Show a link back into the partner's seat. @param {Session} session */
export async function inviteBack(session) {
  const { latest, game } = session;
  const costly = game.secret && !latest.outcome && !latest.assisted;
  if (costly && !(await confirm("invite-back"))) return;
  /** @type {{invite: string}} */
  const { invite } = await session.request("invite-back");
  openDialog(await linkDialog("back", `join/${latest.id}/${invite}`));
}
