// A board that is no table: lessons, puzzles and analysis. The server plays its record.

import { post } from "../lib/api.js";
import { Presenter } from "./presenter.js";

/** @param {string} game @param {Json} start the fields that hold the deal */
export function recordOf(game, start) {
  return { format: "foxapple", version: 1, game, moves: [], ...start };
}

/** @param {Json} record @returns {Promise<{record: Json, steps: View[]}>} */
export async function replay(record) {
  try {
    return await post("study/steps", { record });
  } catch (error) {
    // The player has just made this move, and needs only the cause, not its place in a record.
    const refusal = /** @type {{reason?: Message}} */ (error);
    while (refusal.reason?.key === "error.at") refusal.reason = refusal.reason.params?.cause;
    throw error;
  }
}

export class Study {
  /**
   * @param {Renderer} game @param {Json} record @param {() => Players} players
   * @param {(view: View) => View} [lens] what of each view to show
   */
  static async open(game, record, players, lens = (view) => view) {
    const opened = await replay(record);
    return new Study(game, opened.record, opened.steps.map(lens), players, lens);
  }

  /** @param {Renderer} game @param {Json} record @param {View[]} steps
   * @param {() => Players} players @param {(view: View) => View} lens
   */
  constructor(game, record, steps, players, lens) {
    this.record = record;
    this.steps = steps;
    this.lens = lens;
    this.presenter = new Presenter(game, this.last, players);
    this.busy = false;
  }

  get last() {
    return /** @type {View} */ (this.steps.at(-1));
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
      this.steps = steps.map(this.lens);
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

  /** @param {string[]} moves */
  #after(moves) {
    return replay({ ...this.record, moves: [...this.moves, ...moves] });
  }
}
