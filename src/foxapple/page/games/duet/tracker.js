// The cards that this seat has seen in this round, from its own view alone.

import { h, range } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { art } from "./art.js";
import { SUITS } from "./notation.js";

/** Return where each seen card is now. @param {BoardView<DuetView>} view */
function whereabouts({ events, seat, hand = [], decree }) {
  /** @type {Record<string, string>} */
  const seen = {};
  for (const event of events) {
    if (event.kind === "gifts" && event.cards) seen[event.cards[seat === "A" ? 0 : 1]] = "partner";
    if (event.kind === "swap" && event.seat !== seat) seen[event.cards[1]] = "partner";
    if (event.kind === "play") seen[event.cards[0]] = "gone";
  }
  for (const card of hand) seen[card] = "mine";
  if (decree) seen[decree] = "gone";
  return seen;
}

/** @param {BoardView<DuetView>} view */
export function tracker(view) {
  const seen = whereabouts(view);
  const suitRow = (/** @type {Suit} */ suit) => {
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
  return h("div.tracker", { title: t("page.duet.aid.tracker.about") }, SUITS.map(suitRow));
}
