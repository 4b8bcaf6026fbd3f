// The forest path in SVG: across the table, or up a tall screen.

import { wide } from "../../js/board/layout.js";
import { h, range } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { shared } from "../../js/ui/art.js";
import { sprite } from "./art.js";
import { sideOf, spaceName } from "./spaces.js";

const tall = matchMedia("(orientation: portrait) and (min-height: 56em)");

/** The most spaces that fit across the narrowest phone. */
export const FIT_ACROSS = 11;
/** A stone's radius. path.css never draws the path so small that a stone is under 20 px. */
const STONE = 18;
/** B's stones are squarer than A's, so that the sides differ in more than colour. */
const STONE_BOX = { x: -STONE, y: -STONE, width: 2 * STONE, height: 2 * STONE };

/** Distances along and across the path, for each way that it can lie. */
const SHAPES = {
  across: { step: 41, ends: 24, breadth: 88, middle: 53, sway: 5, wave: 0.95 },
  upright: { step: 38, ends: 26, breadth: 138, middle: 50, sway: 15, wave: Math.PI / 2 },
};

/** Tell whether the path is to run up the screen. @param {PathView} view */
export function standsUpright({ board }) {
  return tall.matches || (!wide.matches && Object.keys(board.spaces).length > FIT_ACROSS);
}

/**
 * @typedef {Pick<DuetView, "board" | "open" | "gems" | "marker">} PathView
 * @typedef {{near: Seat, names: Names, lands?: number[], covers?: number[], upright?: boolean,
 *   onSpace?: (space: number) => unknown}} PathOptions
 */

/** @param {PathView} view @param {PathOptions} options */
export function forestPath(
  view,
  { near, names, lands = [], covers = [], onSpace, upright = false },
) {
  const spaces = Object.keys(view.board.spaces).map(Number);
  spaces.sort((a, b) => (near === "A" ? a - b : b - a));
  const shape = upright ? SHAPES.upright : SHAPES.across;
  const length = (Math.max(spaces.length, 9) - 1) * shape.step + 2 * shape.ends;
  const start = (length - (spaces.length - 1) * shape.step) / 2;
  /** The point `index` spaces from the near end, and `aside` off the path. @returns {[number, number]} */
  const point = (/** @type {number} */ index, aside = 0) => {
    const along = start + index * shape.step;
    const side = shape.middle + shape.sway * Math.sin(index * shape.wave) + aside;
    return upright ? [side, length - along] : [along, side];
  };
  const track = range(spaces.length * 4 - 3).map((quarter) => point(quarter / 4));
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
        "data-side": sideOf(space),
        class: { landing: landing || covers.includes(space), choice: onclick },
        onclick: onclick || null,
      },
      open
        ? openSpace(view, space, upright, covers.includes(space))
        : sprite("forest", 0, 0, STONE * 2.4),
    );
  };
  const [width, height] = upright ? [shape.breadth, length] : [length, shape.breadth];
  const drawing = h(
    "svg.path",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": pathText(view, names) },
    upright && range(spaces.length - 1).map((index) => thicket(point(index + 0.5, -36), index)),
    h("polyline.verge", { points: track.join(" ") }),
    h("polyline.track", { points: track.join(" ") }),
    spaces.map(stone),
    h(
      "g.marker",
      { style: { transform: `translate(${x}px, ${y}px)` } },
      shared.sprite("fox", 0, -1, STONE * 2.3),
    ),
  );
  return h("div.path-box.measured", { style: { "--width": width, "--height": height } }, drawing);
}

/** Draw a fern or a flower by the wayside. @param {[number, number]} at @param {number} index */
function thicket(at, index) {
  const flower = [h("circle.petals", { r: 3.4 }), h("circle.heart", { r: 1.3 })];
  const fern = h("path.fern", { d: "M0 5Q-2-2-8-4M0 5V-7M0 5Q2-2 8-4" });
  return h("g.thicket", { transform: `translate(${at})` }, index % 3 === 1 ? flower : fern);
}

/** Draw a stone, with its gems on one side and, if it gains one each round, a + on the other.
 * @param {PathView} view @param {number} space @param {boolean} upright
 * @param {boolean} proposed whether a player has suggested that the forest take it
 */
function openSpace(view, space, upright, proposed) {
  const count = view.gems[space] ?? 0;
  const shown = count > 3 ? 1 : count;
  /** @type {(index: number) => [number, number]} */
  const spot = (index) => (upright ? [31 + index * 14, 0] : [(index - (shown - 1) / 2) * 10, -31]);
  const gem = (/** @type {number} */ key) =>
    sprite("gem", ...spot(key), count > shown ? 32 : 23, { key, class: { gem: true } });
  const [x, y] = spot(0);
  const plus = h(
    "g.grows",
    { transform: upright ? "translate(-22 0)" : "translate(0 19)" },
    h("circle", { r: 8.5 }),
    h("path", { d: "M-4.5 0h9M0-4.5v9" }),
  );
  return [
    h("circle.halo", { r: STONE + 3 }),
    h("rect.stone", { ...STONE_BOX, rx: space > 0 ? STONE / 2.2 : STONE }),
    proposed
      ? sprite("forest", 0, 0, STONE * 2.2, { class: { proposed } })
      : space !== view.marker && h("text.number", { y: 7 }, Math.abs(space)),
    view.board.spaces[space]?.endsWith("+") && plus,
    h("g.gems", { "data-space": space }, range(shown).map(gem)),
    count > shown && h("text.many", { x, y: y + 7 }, count),
  ];
}

/** @param {PathView} view @param {Names} names */
function pathText({ marker, open, gems }, names) {
  const lying = Object.entries(gems).sort(([a], [b]) => Number(a) - Number(b));
  const name = (/** @type {number | string} */ space) => spaceName(Number(space), names);
  return t("page.duet.path", {
    marker: name(marker),
    low: name(open[0]),
    high: name(open[1]),
    gems: lying.map(([space, count]) => t("page.duet.gems-on", { count, space: name(space) })),
  });
}
