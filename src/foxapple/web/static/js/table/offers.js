// What two devices settle together: undo, giving up, a rematch, and coaching.

import { other } from "../board/parts.js";
import { t } from "../lib/i18n.js";
import { button } from "../ui/widgets.js";

/** Put the open offer in words, with its buttons.
 * @param {import("./session.js").Session} session
 */
export function offerOf(session) {
  const { offer, seat } = session.latest;
  if (!offer || !seat) return null;
  const { names } = session.players;
  const answer = (/** @type {boolean} */ accept) => () => session.act("answer", { accept });
  if (offer.by === seat) {
    const text = t("page.offer.sent", { name: names[other(seat)] });
    return { text, buttons: [button(t("page.offer.withdraw"), answer(false))] };
  }
  const seats = offer.seats ?? [];
  const kind = offer.kind === "coach" && !seats.length ? "no-coach" : offer.kind;
  const params = { name: names[offer.by], seats: seats.map((helped) => names[helped]) };
  return {
    text: t(`page.offer.${kind}`, params),
    buttons: [
      button(t("page.offer.decline"), answer(false), { key: "no" }),
      button(t("page.offer.accept"), answer(true), { key: "yes", look: "primary" }),
    ],
  };
}
