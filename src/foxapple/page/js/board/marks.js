// The badges that set moves apart on a board. Each differs in shape and sign, as well as colour.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

const DISC = "M12 1a11 11 0 100 22 11 11 0 000-22z";

/** Each badge's outline, and the sign on it. @type {Record<Mark, [string, string]>} */
const SHAPES = {
  played: ["M12 1l11 11-11 11L1 12z", "M12 8.5a3.5 3.5 0 100 7 3.5 3.5 0 000-7z"],
  worse: [
    "M2 2h20v20H2z",
    "M5.5 7.5l2-2L12 10l4.5-4.5 2 2L14 12l4.5 4.5-2 2L12 14l-4.5 4.5-2-2L10 12z",
  ],
  best: [DISC, "M12 4l2.3 5 5.4.6-4 3.7 1.1 5.3-4.8-2.7-4.8 2.7 1.1-5.3-4-3.7 5.4-.6z"],
};

/** Draw a badge, in HTML or within SVG. @param {Mark | undefined} mark @param {Props} [props] */
export function markBadge(mark, props) {
  if (!mark) return null;
  const [outline, sign] = SHAPES[mark];
  return h(
    `svg.mark.mark-${mark}`,
    { viewBox: "0 0 24 24", "aria-hidden": true, ...props },
    h("path.mark-outline", { d: outline }),
    h("path.mark-sign", { d: sign }),
  );
}

/** Say what a badge means, for those who cannot see it. @param {Mark | undefined} mark */
export function markWords(mark) {
  return mark ? t(`page.mark.${mark}`) : "";
}

/** Return the badges for a move that was set against the best.
 * @param {Comparison} comparison @returns {Record<string, Mark>}
 */
export function marksOf({ move, best, cost, chance_lost }) {
  return { [move]: cost > 0 || chance_lost > 0 ? "worse" : "played", [best]: "best" };
}
