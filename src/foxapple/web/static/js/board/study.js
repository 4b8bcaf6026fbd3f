// A board without a table, for lessons, puzzles and analysis. The server replays its record.

import { post } from "../lib/api.js";
import { Presenter } from "./presenter.js";

/** @param {string} game @param {Json} start the fields that hold the deal @returns {GameRecord} */
export function recordOf(game, start) {
  return { format: "foxapple", version: 1, game, moves: [], ...start };
}

/** @template {GameView} V @param {GameRecord} record @returns {Promise<Steps<V>>} */
export async function replay(record) {
  try {
    return await post("study/steps", { record });
  } catch (error) {
    // The player has just made this move, and needs only the cause, not its place in a record.
    const refusal = /** @type {{reason?: Message}} */ (error);
    while (refusal.reason?.key === "error.at") {
      refusal.reason = /** @type {Message} */ (refusal.reason.params?.cause);
    }
    throw error;
  }
}

/** @template {GameView} V @param {V} view @returns {V} */
function withMovesOfA(view) {
  return { ...view, legal: view.to_act.includes("A") ? view.legal : [] };
}

/** Ask the coach for the best move at the end of a record.
 * @template Evaluation @param {GameRecord} record @returns {Promise<Hint<Evaluation>>}
 */
export function studyHint(record) {
  return post("study/hint", { record }, null, { search: true });
}

/** @template {GameView} V */
export class Study {
  /**
   * @template {GameView} V
   * @param {Renderer<V>} renderer @param {GameRecord} record @param {() => Players} players
   * @param {{asSeatA?: boolean}} [how] whether to show only what seat A may see and do
   */
  static async open(renderer, record, players, { asSeatA = false } = {}) {
    /** @type {Steps<V>} */
    const opened = await replay(record);
    const shown = (/** @type {V} */ view) =>
      asSeatA ? (renderer.seatView?.(view) ?? withMovesOfA(view)) : view;
    return new Study(renderer, opened, players, shown);
  }

  /** @param {Renderer<V>} renderer @param {Steps<V>} opened
   * @param {() => Players} players @param {(view: V) => V} shown
   */
  constructor(renderer, { record, steps }, players, shown) {
    this.record = record;
    this.steps = steps.map(shown);
    this.shown = shown;
    this.presenter = new Presenter(renderer, this.last, players);
    this.busy = false;
  }

  get last() {
    return /** @type {V} */ (this.steps.at(-1));
  }

  /** @returns {string[]} */
  get moves() {
    return this.record.moves;
  }

  /** Throws the reason if `move` is not allowed. @param {string} move */
  async check(move) {
    if (!this.last.legal.includes(move)) await this.#after([move]);
  }

  /** Play moves on the board, one after another. @param {string[]} moves */
  async play(...moves) {
    this.busy = true;
    try {
      const { record, steps } = await this.#after(moves);
      const known = this.steps.length;
      this.record = record;
      this.steps = steps.map(this.shown);
      await Promise.all(this.steps.slice(known).map((view) => this.presenter.show(view)));
    } finally {
      this.busy = false;
    }
  }

  /** Keep only the first `count` moves. @param {number} count */
  rewind(count) {
    this.record = { ...this.record, moves: this.moves.slice(0, count) };
    this.steps = this.steps.slice(0, count + 1);
    this.presenter.jump(this.last);
  }

  /** @param {string[]} moves @returns {Promise<Steps<V>>} */
  #after(moves) {
    return replay({ ...this.record, moves: [...this.moves, ...moves] });
  }
}
