// The forest path in SVG: across a wide screen, and up a narrow one.

import { redraw } from "../../js/lib/app.js";
import { h, range } from "../../js/lib/dom.js";
import { signed, t } from "../../js/lib/i18n.js";
import { shared } from "../../js/ui/art.js";
import { sprite } from "./art.js";

const wide = matchMedia("(min-width: 660px) and (min-aspect-ratio: 1/1)");
wide.addEventListener("change", redraw);

/** Distances along and across the path, for each way that it can lie. */
const SHAPES = {
  across: { step: 54, ends: 46, breadth: 128, middle: 80, sway: 11, stone: 19, gems: -35 },
  upward: { step: 32, ends: 32, breadth: 166, middle: 60, sway: 26, stone: 18, gems: 33 },
};

/**
 * @typedef {Pick<DuetView, "board" | "open" | "gems" | "marker">} PathView
 * @typedef {{near: Seat, lands?: number[], across?: boolean,
 *   onSpace?: (space: number) => unknown}} PathOptions
 */

/** @param {PathView} view @param {PathOptions} options */
export function forestPath(view, { near, lands = [], onSpace, across = wide.matches }) {
  const spaces = Object.keys(view.board.spaces).map(Number);
  spaces.sort((a, b) => (near === "A" ? a - b : b - a));
  const shape = across ? SHAPES.across : SHAPES.upward;
  const length = (Math.max(spaces.length, 9) - 1) * shape.step + 2 * shape.ends;
  const start = (length - (spaces.length - 1) * shape.step) / 2;
  /** The point `index` spaces from the near end, and `aside` off the path. @returns {[number, number]} */
  const point = (/** @type {number} */ index, aside = 0) => {
    const along = start + index * shape.step;
    const side =
      shape.middle + shape.sway * Math.sin(index * (across ? 0.95 : Math.PI / 2)) + aside;
    return across ? [along, side] : [side, length - along];
  };
  const track = range(spaces.length * 4 + 1).map((quarter) => point(quarter / 4 - 0.5));
  const [x, y] = point(spaces.indexOf(view.marker));
  const stone = (/** @type {number} */ space, /** @type {number} */ index) => {
    const open = space >= (view.open[0] ?? 0) && space <= (view.open[1] ?? 0);
    const landing = lands.includes(space);
    const onclick = landing && onSpace && (() => onSpace(space));
    return h(
      "g.space",
      {
        key: space,
        transform: `translate(${point(index)})`,
        class: { start: !space, landing, choice: onclick },
        onclick: onclick || null,
      },
      open ? openSpace(view, space, shape, across) : sprite("forest", 0, 0, shape.stone * 2.5),
    );
  };
  return h(
    "svg.path",
    {
      viewBox: across ? `0 0 ${length} ${shape.breadth}` : `0 0 ${shape.breadth} ${length}`,
      role: "img",
      "aria-label": pathText(view),
    },
    range(spaces.length).map((index) => thicket(point, index, across)),
    h("polyline.verge", { points: track.join(" ") }),
    h("polyline.track", { points: track.join(" ") }),
    spaces.map(stone),
    h(
      "g.marker",
      { style: { transform: `translate(${x}px, ${y}px)` } },
      shared.sprite("fox", 0, -6, shape.stone * 2.7),
    ),
  );
}

/** Draw ferns and flowers by the wayside.
 * @param {(index: number, aside: number) => [number, number]} point
 * @param {number} index @param {boolean} across
 */
function thicket(point, index, across) {
  const at = point(index + 0.45, across ? 33 : -36);
  const flower = [h("circle.petals", { r: 3.4 }), h("circle.heart", { r: 1.3 })];
  const fern = h("path.fern", { d: "M0 5Q-2-2-8-4M0 5V-7M0 5Q2-2 8-4" });
  return h("g.thicket", { transform: `translate(${at})` }, index % 3 === 1 ? flower : fern);
}

/** @param {PathView} view @param {number} space @param {typeof SHAPES.across} shape
 * @param {boolean} across
 */
function openSpace(view, space, { stone, gems: aside }, across) {
  const count = view.gems[space] ?? 0;
  const shown = count > 3 ? 1 : count;
  const spot = (/** @type {number} */ index) =>
    across ? { x: (index - (shown - 1) / 2) * 14, y: aside } : { x: aside + index * 15, y: 0 };
  const gem = (/** @type {number} */ key) =>
    sprite("gem", spot(key).x, spot(key).y, 25, { key, class: { gem: true } });
  const grows = view.board.spaces[space]?.endsWith("+");
  return [
    h("circle.halo", { r: stone + 4.5 }),
    h("circle.stone", { r: stone }),
    h("text.number", { y: 5.5 }, signed(space)),
    grows && h("path.grows", { d: "M-16 13m-4.5 0h9m-4.5-4.5v9" }),
    h("g.gems", { "data-space": space }, range(shown).map(gem)),
    count > shown && h("text.many", { x: spot(0).x + 10, y: spot(0).y + 6 }, `×${count}`),
  ];
}

/** @param {PathView} view */
function pathText({ marker, open, gems }) {
  const lying = Object.entries(gems).sort(([a], [b]) => Number(a) - Number(b));
  return t("page.duet.path", {
    marker: signed(marker),
    low: signed(open[0] ?? 0),
    high: open[1],
    gems: lying.map(([space, count]) => t("page.duet.gems-on", { count, space: signed(+space) })),
  });
}
