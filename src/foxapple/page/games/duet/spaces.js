// How the page names a space: by its distance from the start, and by whose side it is on.

import { h } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";

/** @param {number} space as records number it @returns {Seat | null} */
export function sideOf(space) {
  return space ? (space < 0 ? "A" : "B") : null;
}

/** @param {number} space @param {Names} names */
export function spaceName(space, names) {
  const side = sideOf(space);
  if (!side) return t("page.duet.space.start");
  const key = side === names.you ? "page.duet.space.yours" : "page.duet.space";
  return t(key, { steps: Math.abs(space), name: names[side] });
}

/** Draw a small stone, with the shape and the colour of its side. @param {number} space */
export function pebble(space) {
  return h("span.pebble", { "data-side": sideOf(space), "aria-hidden": true }, Math.abs(space));
}
