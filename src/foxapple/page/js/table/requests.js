// What two devices settle together: undo, giving up, a rematch, and coaching.

import { other } from "../board/parts.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { settings } from "../lib/storage.js";
import { button, row } from "../ui/widgets.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Session} session @param {TableRequest} request */
export function requestText(session, { kind, by, seats, costly, same_deal, undoes }) {
  const { seat, latest, renderer } = session;
  const { names } = session.players;
  const params = { name: names[by], seats: seats.map((helped) => names[helped]) };
  const text =
    by === seat
      ? t("page.offer.sent", { name: names[other(by)], what: t(`page.offer.kind.${kind}`) })
      : t(`page.offer.${same_deal ? "same-deal" : kind}`, params);
  const undone = latest.events.filter((event) => event.seat && event.n >= (undoes ?? Infinity));
  const [first, count] = [undone[0] && renderer.describe(undone[0], names), undone.length - 1];
  const moves = first && t(count ? "page.offer.undoes.more" : "page.offer.undoes", { first });
  return [text, by !== seat && moves, costly && t("page.offer.costly")].filter(Boolean).join(" ");
}

/** Each answer names its request, so that it counts for no other.
 * @param {Session} session @param {TableRequest} request
 */
function answers(session, { id, by }) {
  /** @param {string} label @param {boolean} accept */
  const answer = (label, accept) =>
    button(label, () => session.act("answer", { accept, request: id }), {
      key: `${id} ${accept}`,
      icon: settings.child ? (accept ? "check" : "close") : undefined,
      look: accept ? "primary" : "plain",
    });
  if (by === session.seat) return [answer(t("page.offer.withdraw"), false)];
  return [answer(t("page.offer.decline"), false), answer(t("page.offer.accept"), true)];
}

/** Put the open requests in words, with their buttons. Of several, each has its own.
 * @param {Session} session @returns {{prompt: Child, actions?: Child} | null}
 */
export function openRequests(session) {
  const { requests } = session.latest;
  if (!requests.length || !session.seat) return null;
  if (requests.length === 1) {
    return { prompt: requestText(session, requests[0]), actions: answers(session, requests[0]) };
  }
  const group = (/** @type {TableRequest} */ request) => {
    const text = requestText(session, request);
    const props = { key: request.id, role: "group", "aria-label": text };
    return h("div.request", props, text, row(answers(session, request)));
  };
  return { prompt: requests.map(group) };
}

/** Say how requests that ended together did. One that a like request made needless is left out.
 * @param {Session} session @param {TableRequest[]} ended
 */
export function endingsOf(session, ended) {
  const agreed = session.latest.answered.filter(({ ending }) => ending === "accepted");
  const needless = (/** @type {TableRequest} */ { kind, ending, ended }) =>
    ending === "lapsed" && agreed.some((each) => each.kind === kind && each.ended === ended);
  return ended.flatMap((request) => (!needless(request) && endingOf(session, request)) || []);
}

/** Say how a request ended, unless the game's end or the next game shows it.
 * @param {Session} session @param {TableRequest} request @returns {Message | null}
 */
function endingOf({ players: { names } }, { kind, by, seats, ending }) {
  if (ending && ending !== "accepted") {
    const name = names[ending === "declined" ? other(by) : by];
    return { key: `page.offer.${ending}`, params: { name, what: t(`page.offer.kind.${kind}`) } };
  }
  if (kind === "undo") return { key: "page.offer.undone" };
  if (kind !== "coach") return null;
  const params = { seats: seats.map((seat) => names[seat]) };
  return { key: seats.length ? "page.offer.coached" : "page.offer.uncoached", params };
}
