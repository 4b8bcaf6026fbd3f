// Each event of 22 Apples as pictures and sounds: the picker hops, and the apples fly in one by one.

import { range } from "../../js/lib/dom.js";
import { FLIGHT_MS, fly, hop } from "../../js/lib/motion.js";
import { notes } from "../../js/lib/sound.js";
import { settings } from "../../js/lib/storage.js";
import { artUrl } from "./art.js";
import { GOAL } from "./baskets.js";
import { COLOURS, parseToken, squareIndex } from "./notation.js";

const NEXT_APPLE_MS = 140;
/** A child has time to say each number. */
const COUNTING_MS = 300;
const BARK = notes("bark", [5, 3], 0.2);
const LEAVES = notes("rustle", [44, 48, 42], 0.04);
/** Each apple in a basket sounds a step higher, and the eleventh is the keynote. */
const SCALE = [-5, -3, -1, 0, 2, 4, 5, 7, 9, 11, 12];

/** The sound of an apple that lands: on creaking wicker, or else bouncing away over the grass.
 * @param {number} count the apples with this one
 */
function landing(count) {
  if (count > GOAL) return notes("thud", [-7, -10, -12], 0.11);
  return [
    ...notes("thud", [-5]),
    ...notes("rustle", [38, 43], 0.035),
    ...notes("wood", [SCALE[count - 1] + 12]),
    ...(count === GOAL ? notes("bell", [24, 28, 31], 0.07, 0.1) : []),
  ];
}

/** @param {ApplesView} view @param {ApplesEvent} event @returns {Frame<ApplesView>[]} */
export function frames(view, event) {
  if (!("square" in event) || view.position === null) return [];
  const { seat, square } = event;
  const index = squareIndex(square, view.width);
  if (event.kind === "dog") {
    const effect = () => hop(".dog image", 26);
    return [{ view: { ...view, dog: index }, effect, sound: BARK, after: 380 }];
  }
  const { colour, count } = parseToken(event.token);
  const side = COLOURS.indexOf(colour);
  const had = view.baskets[seat][side];
  const cells = view.cells.with(index, null);
  /** The view once this many apples have landed. @param {number} landed */
  const after = (landed) => {
    const baskets = { ...view.baskets, [seat]: view.baskets[seat].with(side, had + landed) };
    return { ...view, cells, picker: index, beside: null, baskets };
  };
  const toss = (/** @type {number} */ apple, delay = 0) => {
    const place = had + apple < GOAL ? `[data-place="${had + apple + 1}"]` : ".spill";
    const flight = { art: artUrl(`apple-${colour}`), delay };
    fly(`.square[data-move="${square}"]`, `[data-basket="${seat}${colour}"] ${place}`, flight);
  };
  const { child } = settings;
  const pick = () => {
    hop(".picker image", 34);
    for (const apple of range(child ? 1 : count)) toss(apple, apple * NEXT_APPLE_MS);
  };
  const lands = (/** @type {number} */ apple) => ({
    view: after(apple + 1),
    sound: landing(had + apple + 1),
    say: String(had + apple + 1),
    after: child ? COUNTING_MS : NEXT_APPLE_MS,
  });
  const flies = (/** @type {number} */ apple) =>
    child && apple ? [{ view: after(apple), effect: () => toss(apple), after: FLIGHT_MS }] : [];
  return [
    { view: after(0), effect: pick, sound: LEAVES, after: FLIGHT_MS },
    ...range(count).flatMap((apple) => [...flies(apple), lands(apple)]),
  ];
}
