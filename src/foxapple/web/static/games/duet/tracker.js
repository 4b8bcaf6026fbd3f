// The cards that this seat has seen in this round, from its own view alone.

import { h, range } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { art } from "./art.js";
import { SUITS } from "./cards.js";

/** Where each seen card is now. @param {DuetView} view */
function whereabouts({ events, seat, hand = [], decree }) {
  /** @type {Record<string, string>} */
  const seen = {};
  for (const { kind, cards = [], seat: by } of events) {
    if (kind === "gifts") seen[cards[seat === "A" ? 0 : 1]] = "partner";
    if (kind === "swap" && by !== seat) seen[cards[1]] = "partner";
    if (kind === "play") seen[cards[0]] = "gone";
  }
  for (const card of hand) seen[card] = "mine";
  if (decree) seen[decree] = "gone";
  return seen;
}

/** @param {DuetView} view */
export function tracker(view) {
  const seen = whereabouts(view);
  const suitRow = (/** @type {string} */ suit) => {
    const ranks = range(10).map((index) => index + 1);
    const those = (/** @type {string | undefined} */ place) => {
      const found = ranks.filter((rank) => seen[suit + rank] === place);
      return found.length ? found : "—";
    };
    const params = { suit: t(`suit.${suit}`), unseen: those(undefined), partner: those("partner") };
    return h(
      "div.tracked",
      { role: "img", "aria-label": t("page.duet.tracked", params) },
      art(`suit-${suit}`),
      ranks.map((rank) => h(`span.rank.${seen[suit + rank] ?? "unknown"}`, {}, rank)),
    );
  };
  return h("div.tracker", { title: t("page.aid.tracker.about") }, SUITS.map(suitRow));
}
