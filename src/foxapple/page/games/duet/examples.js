// Still pictures of a trick and of the path, for the rules and for the box's companion.

import { wide } from "../../js/board/layout.js";
import { playersOf } from "../../js/board/parts.js";
import { h } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { cardFace } from "./cards.js";
import { FIT_ACROSS, forestPath } from "./path.js";

/** @typedef {"decree" | "led" | "reply" | "hand"} Role */

/** Draw cards with what each one is.
 * @param {Partial<Record<Role, string>>} cards @param {import("./cards.js").CardRules} rules
 * @param {Role} [winner]
 */
export function labelledCards(cards, rules, winner) {
  const one = (/** @type {Role} */ role) =>
    h(
      "span.labelled",
      { key: role, class: { wins: role === winner } },
      h("small", {}, t(`page.duet.role.${role}`)),
      cardFace(cards[role] ?? "", rules),
      h("b", {}, role === winner && t("page.duet.role.wins")),
    );
  return h("div.card-row", {}, /** @type {Role[]} */ (Object.keys(cards)).map(one));
}

/** Draw a board in play. Whatever `changes` leaves out is as it was set up.
 * @param {DuetBoard} board
 * @param {{marker?: number, open?: number[], gems?: Record<string, number>}} changes
 * @param {Partial<import("./path.js").PathOptions>} [options]
 */
export function pathInPlay(board, changes, options) {
  const cells = Object.entries(board.spaces);
  const spaces = cells.map(([space]) => Number(space));
  const { marker = 0, open = [Math.min(...spaces), Math.max(...spaces)] } = changes;
  const laid = Object.fromEntries(cells.map(([space, cell]) => [space, Number(cell[0])]));
  const lying = Object.entries({ ...laid, ...changes.gems }).filter(
    ([space, count]) => count && Number(space) >= open[0] && Number(space) <= open[1],
  );
  const view = { board, marker, open, gems: Object.fromEntries(lying) };
  const upright = !wide.matches && Object.keys(view.board.spaces).length > FIT_ACROSS;
  return h("div.glade-still", {}, forestPath(view, { ...playersOf({}), upright, ...options }));
}
