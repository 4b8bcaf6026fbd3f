// A board beside, or on a phone above, its tools.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button } from "../ui/widgets.js";
import { linesOf } from "./parts.js";

/** A tablet on its side, or a computer. The style sheets use the same query. */
export const wide = matchMedia(
  "(orientation: landscape) and (min-width: 44em) and (min-height: 34em)",
);

const slender = matchMedia("(max-aspect-ratio: 9/16) and (min-height: 41em), (min-height: 56em)");

/** Tell whether a chart fits under a board. If not, it belongs in a dialog. */
export function hasRoomForChart() {
  return wide.matches || slender.matches;
}

/** @param {Child} stage @param {Child} tools @param {Child} [notes] shown only on wide screens */
export function boardLayout(stage, tools, notes) {
  return h(
    "div.table",
    { class: { noted: notes } },
    stage,
    h(
      "div.side",
      {},
      notes && h("div.notes", {}, notes),
      h("nav.tools", { "aria-label": t("page.tools") }, tools),
    ),
  );
}

/** @param {string} icon @param {string} label @param {(() => unknown) | string} action
 * @param {Props} [more]
 */
export function tool(icon, label, action, more) {
  return button(label, action, { icon, look: "tool", key: icon, ...more });
}

/** @param {Renderer} renderer @param {GameView} view @param {Players} players */
export function moveList(renderer, view, players) {
  const lines = linesOf(renderer, view, players.names);
  const item = (/** @type {Line} */ { n, seat, text }) =>
    h(`li.by-${seat ?? "none"}`, { key: n }, text);
  return h(
    "section.moves",
    { tabindex: 0, "aria-label": t("page.moves") },
    lines.length ? h("ol", {}, lines.map(item)) : h("p.about", {}, t("page.moves.none")),
  );
}
