// A player's two baskets. Each has eleven places, and the apples that find none spill out.

import { plate } from "../../js/board/parts.js";
import { h, range } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { art } from "./art.js";
import { COLOURS } from "./notation.js";

export const GOAL = 11;

/** @param {ApplesScene} scene @param {Seat} seat @param {Mood | undefined} mood
 * @param {ApplesTake | null} take the one that this player is looking at
 */
export function playerBaskets(scene, seat, mood, take) {
  const { view, players } = scene;
  return h(
    `section.picking.${seat === players.near ? "near" : "far"}`,
    { key: seat, class: { active: view.to_act.includes(seat) } },
    plate(scene, seat, null, mood),
    COLOURS.map((colour, at) =>
      basket(seat, colour, view.baskets[seat][at], take?.colour === colour ? take.count : 0),
    ),
  );
}

/** @param {string} seat @param {AppleColour} colour @param {number} count
 * @param {number} [coming] the apples of a token that the player is only looking at
 */
export function basket(seat, colour, count, coming = 0) {
  const total = count + coming;
  const place = (/** @type {number} */ index) =>
    h(
      "span.hollow",
      { key: index, "data-place": index + 1, style: index >= GOAL && { "--n": index } },
      index < total && art(`apple-${colour}`, index < count ? "apple" : "coming"),
    );
  const places = range(Math.max(GOAL, total)).map(place);
  return h(
    `div.basket.${colour}`,
    {
      key: colour,
      role: "img",
      "aria-label": t(`page.apples.basket.${colour}`, { count }),
      "data-basket": seat + colour,
      class: { full: count === GOAL, over: total > GOAL },
    },
    h("span.lining", {}, places.slice(0, GOAL), h("b.tally", {}, art(`apple-${colour}`), count)),
    h("span.spill", {}, places.slice(GOAL)),
  );
}
