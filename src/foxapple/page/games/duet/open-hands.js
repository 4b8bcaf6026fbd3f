// Both hands face up, for reviews and puzzles. A card that can be chosen now is a button.

import { markBadge, markWords } from "../../js/board/marks.js";
import { arrowKeys, label, other } from "../../js/board/parts.js";
import { h, range } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { art } from "./art.js";
import { cardFace, cardText, pawsOf } from "./cards.js";
import { cardMove, rankOf, suitOf } from "./notation.js";

/** @param {DuetScene} scene @param {BySeat<string[]>} hands */
export function openHands(scene, hands) {
  const { names, near } = scene.players;
  const onkeydown = (/** @type {KeyboardEvent} */ event) => arrowKeys(event, "button", 1);
  return [other(near), near].map((seat) =>
    h(
      "div.open-hand",
      { role: "group", "aria-label": names[seat], class: { few: scene.solving }, onkeydown },
      h("bdi.name", {}, label(scene.players, seat)),
      h(
        "div.chips",
        {},
        hands[seat].map((card) => chip(scene, seat, card)),
      ),
    ),
  );
}

/** Draw a card too small for a picture, or a whole one in a puzzle's short hand.
 * @param {DuetScene} scene @param {Seat} seat @param {string} card */
function chip({ view, onMove, marked, marks, solving }, seat, card) {
  const move = cardMove({ ...view, seat }, card);
  const legal = Boolean(onMove) && view.legal.includes(move);
  const [mark, suggested] = [marks?.[move], marked?.includes(move)];
  const notes = [markWords(mark), suggested && t("page.suggested")];
  const onclick = () => onMove?.(move);
  const props = {
    key: card,
    "aria-label": [cardText(card, view), ...notes].filter(Boolean).join(" "),
    "data-mark": mark,
    class: { legal, marked: suggested, idle: solving && view.legal.length > 0 && !legal },
    ...(legal ? { type: "button", "data-move": move, onclick } : { role: "img" }),
  };
  const tag = legal ? "button" : "span";
  if (solving) return h(`${tag}.held`, props, cardFace(card, view, {}, markBadge(mark)));
  return h(
    `${tag}.chip.suit-${suitOf(card)}`,
    props,
    markBadge(mark),
    rankOf(card),
    art(`suit-${suitOf(card)}`),
    h(
      "span.chip-paws",
      {},
      range(pawsOf(card, view)).map(() => art("paw")),
    ),
  );
}
