// Boards without a table, for lessons, puzzles, analysis and reviews. The host replays a record.

import { post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { boardLayout } from "./layout.js";

/** @param {string} game @param {Json} start the fields that hold the deal @returns {GameRecord} */
export function recordOf(game, start) {
  return { format: "foxapple", version: 1, game, moves: [], ...start };
}

/** Return a record with its first `count` moves, and then `more`.
 * @param {GameRecord} record @param {number} count @param {string[]} [more] @returns {GameRecord}
 */
export function branch(record, count, more = []) {
  return { ...record, moves: [...record.moves.slice(0, count), ...more] };
}

/** Return the view after each move of a record: an open one, or what `seat` sees.
 * @template {GameView} V @param {GameRecord} record @param {{seat?: Seat, life?: Lifetime}} [how]
 * @returns {Promise<Steps<V>>}
 */
export async function replay(record, { seat, life } = {}) {
  try {
    /** @type {Steps<V>} */
    const found = await post("study/steps", { record, seat }, null, { life });
    return seat ? { ...found, steps: found.steps.map((view) => ({ ...view, seat })) } : found;
  } catch (error) {
    throw withoutPlace(error);
  }
}

/** Leave only its cause in a refusal, for one who has just made the slip and knows where it is.
 * @param {unknown} error
 */
export function withoutPlace(error) {
  const refusal = /** @type {{reason?: Message}} */ (error);
  while (refusal.reason?.key === "error.at") {
    refusal.reason = /** @type {Message} */ (refusal.reason.params?.cause);
  }
  return error;
}

/** Set a move at the end of a record against the best one.
 * @param {GameRecord} record @param {string} move @param {Lifetime} life
 * @returns {Promise<Comparison>}
 */
export function compare(record, move, life) {
  return post("study/compare", { record, move }, null, { search: true, life });
}

/** Lay out a board whose prompt is the coach's.
 * @param {Child} stage @param {Child} tools @param {Child} [notes]
 */
export function studyLayout(stage, tools, notes) {
  return h("div.talkative", {}, boardLayout(stage, tools, notes));
}

/** The props of the button that leads on. */
export const ONWARD = { look: "primary", "data-focus": true };
