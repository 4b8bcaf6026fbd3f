// The game's notation for cards and moves, read into values and written back.

/** @type {Suit[]} */
export const SUITS = ["D", "R", "S"];

/** @param {string} card such as "R10" */
export function suitOf(card) {
  return /** @type {Suit} */ (card[0]);
}

/** @param {string} card */
export function rankOf(card) {
  return Number(card.slice(1));
}

/** @param {string} text such as "A R10", "B give D2" or "A move -3" @returns {DuetMove} */
export function parseMove(text) {
  const [mover, kind, detail] = text.split(" ");
  const seat = /** @type {Seat} */ (mover);
  switch (kind) {
    case "swap":
    case "give":
      return { text, seat, kind, card: detail };
    case "foxes":
    case "forest":
      return { text, seat, kind, target: /** @type {Seat} */ (detail) };
    case "move":
      return { text, seat, kind, steps: Number(detail) };
    case "keep":
    case "resign":
      return { text, seat, kind };
    default:
      return { text, seat, kind: "play", card: kind };
  }
}

/** Write the move that choosing a card means now.
 * @param {BoardView<DuetView>} view @param {string} card
 */
export function cardMove({ seat, phase }, card) {
  return [seat, (phase === "swap" || phase === "give") && phase, card].filter(Boolean).join(" ");
}
