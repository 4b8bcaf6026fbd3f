// Stars, and the goals that earn them.

import { h } from "../lib/dom.js";
import { say, t } from "../lib/i18n.js";
import { shared } from "../ui/art.js";

/** @param {boolean} won */
function star(won) {
  return shared.art(won ? "star" : "star-empty", won ? "star.won" : "star");
}

/** Draw the stars that are won first, in a row. @param {boolean[]} goals */
export function starRow(goals) {
  const count = goals.filter(Boolean).length;
  const label = t("page.stars", { count, total: goals.length });
  const stars = goals.map((_, index) => star(index < count));
  return h("span.stars", { role: "img", "aria-label": label }, stars);
}

/** @param {Stage} stage @param {boolean[]} met */
export function goalList({ goals }, met) {
  const item = (/** @type {Message} */ goal, /** @type {number} */ index) =>
    h(
      "li",
      { style: { "--n": index } },
      star(met[index]),
      h("span", {}, say(goal)),
      h("span.unseen", {}, ` ${t(met[index] ? "page.star.won" : "page.star.open")}`),
    );
  return h("ul.goals", {}, goals.map(item));
}
