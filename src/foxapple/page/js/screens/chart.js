// The review's chart: the chance to win, or the game's exact worth, after each move.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

const [WIDTH, HEIGHT, PAD] = [300, 56, 6];

/**
 * @param {{height: number, flag?: string}[]} points one for the start, and one for each move
 * @param {number} at @param {(step: number) => unknown} onstep
 * @param {string} text what the current point says @param {string[]} ends the top's and the bottom's names
 */
export function chart(points, at, onstep, text, ends) {
  const x = (/** @type {number} */ step) => (step / Math.max(1, points.length - 1)) * WIDTH;
  const y = (/** @type {number} */ height) => PAD + (1 - height) * (HEIGHT - 2 * PAD);
  const line = points.map(({ height }, step) => `${x(step)},${y(height)}`).join(" ");
  const dot = (/** @type {string} */ kind, /** @type {number} */ step) =>
    h(`path.${kind}`, { d: `M${x(step)},${y(points[step]?.height ?? 0)}h0` });
  return h(
    "div.chart",
    {},
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": true },
      h("polygon.area", { points: `0,${HEIGHT} ${line} ${WIDTH},${HEIGHT}` }),
      h("path.level", { d: `M0,${y(0.5)}H${WIDTH}` }),
      h("path.cursor", { d: `M${x(at)},0V${HEIGHT}` }),
      h("polyline.curve", { points: line }),
      points.map(({ flag }, step) => flag && dot(flag, step)),
      dot("now", at),
    ),
    h("div.chart-ends", { "aria-hidden": true }, ...ends.map((name) => h("bdi", {}, name))),
    h("input", {
      type: "range",
      min: 0,
      max: points.length - 1,
      value: String(at),
      "aria-label": t("page.review.chart"),
      "aria-valuetext": text,
      oninput: (/** @type {{target: HTMLInputElement}} */ e) => onstep(Number(e.target.value)),
    }),
  );
}
