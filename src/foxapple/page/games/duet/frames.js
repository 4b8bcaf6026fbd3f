// Each of the Duet's events as pictures: cards land, tricks gather, the marker walks.

import { SEATS } from "../../js/board/parts.js";
import { range } from "../../js/lib/dom.js";
import { fly, hop } from "../../js/lib/motion.js";
import { notes } from "../../js/lib/sound.js";
import { artUrl } from "./art.js";
import { gemsLeft } from "./remarks.js";
import { onTable } from "./stage.js";

const TRICK_IN_SIGHT_MS = 1100;
const STEP_MS = 260;
const SOUNDS = {
  card: [...notes("rustle", [46]), ...notes("thud", [2], 0, 0.03), ...notes("wood", [-2], 0, 0.03)],
  step: notes("rustle", [26, 34], 0.05),
  gifts: [...notes("rustle", [44, 46], 0.12), ...notes("bell", [19, 16], 0.12)],
  gem: notes("bell", [31, 36], 0.06),
  forest: [...notes("rustle", [36, 32, 28, 24], 0.07), ...notes("thud", [-12], 0, 0.28)],
};
/** The musician's tune: each note's pitch, and the beat that it falls on. */
const TUNE = [7, 12, 14, 16, 14, 12, 9, 7, 9, 12, 16, 19, 16, 14, 11, 12];
const BEATS = [0, 1, 2, 3, 5, 6, 7, 8, 10, 11, 12, 13, 15, 16, 17, 18];
const BEAT_SECONDS = 0.15;

/** Return as much of the tune as the gems have freed: two notes at first, and all with the last.
 * @param {Pick<DuetView, "board" | "gems">} view
 */
function tuneSoFar(view) {
  const laid = Object.values(view.board.spaces).reduce((sum, cell) => sum + Number(cell[0]), 0);
  const share = Math.max(0, 1 - gemsLeft(view) / (laid || 1));
  const heard = TUNE.slice(0, 2 + Math.floor(share * (TUNE.length - 2)));
  return heard.flatMap((pitch, at) => {
    const bass = share > 0.5 && at % 4 === 3 ? [pitch - 12] : [];
    return notes("string", [pitch, ...bass], 0, 0.3 + BEATS[at] * BEAT_SECONDS);
  });
}

/** @param {BoardView<DuetView>} view @param {DuetEvent} event @returns {Frame<DuetView>[]} */
export function frames(view, event) {
  const without = (/** @type {string} */ card) => view.hand?.filter((held) => held !== card);
  switch (event.kind) {
    case "play": {
      const { seat, cards } = event;
      const { winner } = onTable(view.events);
      const counts = { ...view.counts, [seat]: view.counts[seat] - 1 };
      const gather = () => {
        for (const slot of winner ? SEATS : []) {
          fly(`[data-slot=${slot}] .card`, `.plate[data-seat=${winner}] .avatar`);
        }
      };
      const before = winner && seat !== view.seat ? TRICK_IN_SIGHT_MS : 0;
      const played = { ...view, hand: without(cards[0]), counts, to_act: [] };
      return [{ view: played, before, effect: gather, sound: SOUNDS.card, after: 320 }];
    }
    case "swap": {
      const { seat, cards } = event;
      const hand = seat === view.seat ? without(cards[0]) : view.hand;
      return [{ view: { ...view, hand, decree: cards[0] }, sound: SOUNDS.card, after: 1400 }];
    }
    case "foxes":
    case "keep":
      return [{ view, after: event.seat === view.seat ? 0 : 900 }];
    case "gifts":
      return [{ view, sound: SOUNDS.gifts, after: 1400 }];
    case "trick":
      return [{ view, say: true, after: 450 }];
    case "move":
      return walk(view, event.space);
    case "off": {
      const edge = view.open[event.target === "A" ? 0 : 1] ?? 0;
      return [
        ...walk(view, edge),
        { view: { ...view, marker: 0 }, say: true, before: 350, after: 700 },
      ];
    }
    case "gem": {
      const { space } = event;
      const effect = () => fly(`.gems[data-space="${space}"]`, ".fact.gem", { art: artUrl("gem") });
      const gems = { ...view.gems, [space]: (view.gems[space] ?? 0) - 1 };
      return [
        {
          view: { ...view, gems },
          effect,
          sound: [...SOUNDS.gem, ...tuneSoFar({ ...view, gems })],
          after: 450,
        },
      ];
    }
    case "tile":
      return [{ view: covered(view, event.space), sound: SOUNDS.forest, after: 900 }];
    case "grow":
      return [{ view, before: 500, after: 700 }];
    default:
      return [{ view }];
  }
}

/** @param {DuetView} view @param {number} to @returns {Frame<DuetView>[]} */
function walk(view, to) {
  const steps = range(Math.abs(to - view.marker)).map((step) => ({
    view: { ...view, marker: view.marker + Math.sign(to - view.marker) * (step + 1) },
    effect: () => hop(".marker image", 9, STEP_MS),
    sound: SOUNDS.step,
    after: STEP_MS,
  }));
  return steps.length ? steps : [{ view, effect: () => hop(".marker image", 6), after: 400 }];
}

/** Return the view after a forest tile is spent. @param {DuetView} view @param {number} [space] */
function covered(view, space) {
  const spent = { ...view, tiles: view.tiles - 1 };
  if (space === undefined) return spent;
  const inward = space - Math.sign(space);
  const pushed = (view.gems[inward] ?? 0) + (view.gems[space] ?? 0);
  const open = view.open.map((end) => (end === space ? inward : end));
  return { ...spent, open, gems: { ...view.gems, [space]: 0, [inward]: pushed } };
}
