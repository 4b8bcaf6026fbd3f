// Each of the Duet's events as pictures: cards land, tricks gather, the marker walks.

import { SEATS } from "../../js/board/parts.js";
import { range } from "../../js/lib/dom.js";
import { fly, hop } from "../../js/lib/motion.js";
import { artUrl } from "./art.js";
import { onTable } from "./stage.js";

const TRICK_IN_SIGHT_MS = 1100;
const STEP_MS = 260;
const TUNES = {
  tap: [392],
  step: [294],
  gifts: [523, 659],
  gem: [784, 988, 1319],
  forest: [220, 175, 147],
};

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
      return [{ view: played, before, effect: gather, sound: TUNES.tap, after: 320 }];
    }
    case "swap": {
      const { seat, cards } = event;
      const hand = seat === view.seat ? without(cards[0]) : view.hand;
      return [{ view: { ...view, hand, decree: cards[0] }, sound: TUNES.tap, after: 1400 }];
    }
    case "foxes":
    case "keep":
      return [{ view, after: event.seat === view.seat ? 0 : 900 }];
    case "gifts":
      return [{ view, sound: TUNES.gifts, after: 1400 }];
    case "trick":
      return [{ view, after: 450 }];
    case "move":
      return walk(view, event.space);
    case "off": {
      const edge = view.open[event.target === "A" ? 0 : 1] ?? 0;
      return [...walk(view, edge), { view: { ...view, marker: 0 }, before: 350, after: 700 }];
    }
    case "gem": {
      const { space } = event;
      const effect = () => fly(`.gems[data-space="${space}"]`, ".fact.gem", { art: artUrl("gem") });
      const gems = { ...view.gems, [space]: (view.gems[space] ?? 0) - 1 };
      return [{ view: { ...view, gems }, effect, sound: TUNES.gem, after: 450 }];
    }
    case "tile":
      return [{ view: covered(view, event.space), sound: TUNES.forest, after: 900 }];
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
    sound: TUNES.step,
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
