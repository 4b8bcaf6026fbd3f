// A player's two baskets, filling apple by apple, and the tokens that they took.

import { plate } from "../../js/board/parts.js";
import { h } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { art, artUrl, sprite } from "./art.js";
import { parseToken } from "./notation.js";

const GOAL = 11;

/** Where each apple lies: eleven in the basket, and the rest spilt beside it. */
const HEAP = [
  ...[20, 35, 50, 65, 80].map((x) => [x, 31]),
  ...[27, 42, 58, 73].map((x) => [x, 18]),
  ...[42, 58].map((x) => [x, 5]),
  ...[6, 94, 18, 82, 30, 70, 42, 58, 50].map((x) => [x, 62]),
];

/** @param {ApplesScene} scene @param {Seat} seat */
export function playerBaskets(scene, seat) {
  const { view, players } = scene;
  const [green = 0, red = 0] = view.baskets[seat];
  const taken = view.events.flatMap((event) =>
    event.kind === "take" && event.seat === seat ? [parseToken(event.token)] : [],
  );
  const pile = (/** @type {AppleColour} */ colour) =>
    taken.filter((token) => token.colour === colour).map(({ count }) => count);
  return h(
    `section.picking.${seat === players.near ? "near" : "far"}`,
    { key: seat, class: { active: view.to_act.includes(seat) } },
    plate(scene, seat),
    basket(seat, "g", green, pile("g")),
    basket(seat, "r", red, pile("r")),
  );
}

/** @param {string} seat @param {AppleColour} colour @param {number} count @param {number[]} pile */
export function basket(seat, colour, count, pile) {
  const apples = HEAP.slice(0, count).map(([x = 0, y = 0], key) =>
    sprite(`apple-${colour}`, x, y, 21, { key, class: { apple: true } }),
  );
  const whole = (/** @type {string} */ part) =>
    h("image", { href: artUrl(`basket-${part}`), width: 100, height: 70, key: part });
  return h(
    `div.basket.${colour}`,
    {
      key: colour,
      role: "img",
      "aria-label": t(`page.apples.basket.${colour}`, { count }),
      "data-basket": seat + colour,
      class: { full: count === GOAL, over: count > GOAL },
    },
    h(
      "svg",
      { viewBox: "-4 -6 108 78" },
      whole("back"),
      apples.slice(0, GOAL).reverse(),
      whole("front"),
      apples.slice(GOAL),
    ),
    h("span.tally", {}, art(`apple-${colour}`), h("b", {}, count), h("small", {}, `/${GOAL}`)),
    h("span.pile", {}, ...pile.map((value) => h("i", {}, value))),
  );
}
