// Which puzzles a visitor has solved. Each solve is a field of its own in a preference, so that
// it can be written without reading, and two devices never overwrite each other.

import { preferences, Refusal } from "../lib/api.js";
import { allGames, findGame } from "../lib/games.js";

const DAY_MS = 86_400_000;

/**
 * The first release wrote `grades`, the highest number solved in each, and a `streak` of days that
 * ended on `daily`. They are still counted, and never written.
 * @typedef {{grades?: Record<string, number>, daily?: string, streak?: number} & Json} Stored
 */

/** Split an address's parts into the game and the rest. The first release's links name no game.
 * @param {string[]} parts @returns {[RegisteredGame, ...string[]]}
 */
export function puzzleAddress(parts) {
  const named = allGames().some(({ name }) => name === parts[0]);
  const game = named ? findGame(parts[0]) : allGames().find(({ puzzles }) => puzzles?.unnamed);
  if (!game?.puzzles) throw new Refusal({ key: "page.error.address" });
  return [game, ...parts.slice(named ? 1 : 0)];
}

/** @param {RegisteredGame} game */
function preferenceOf({ name, puzzles }) {
  return puzzles?.unnamed ? "puzzles" : `puzzles-${name}`;
}

/** @param {RegisteredGame} game @param {string} grade or "daily" @param {string} which a number or a date */
export function noteSolved(game, grade, which) {
  preferences.write(preferenceOf(game), { [`${grade}/${which}`]: 1 });
}

export class PuzzleProgress {
  /** @param {RegisteredGame} game */
  static async read(game) {
    return new PuzzleProgress(await preferences.read(preferenceOf(game)));
  }

  /** @param {Stored} stored */
  constructor(stored) {
    this.stored = stored;
  }

  /** @param {number} grade */
  count(grade) {
    const inOrder = this.#inOrder(grade);
    const numbers = Object.keys(this.stored).filter((field) => field.startsWith(`${grade}/`));
    const early = (/** @type {number} */ number) => number >= 1 && number <= inOrder;
    return inOrder + numbers.filter((field) => !early(Number(field.split("/")[1]))).length;
  }

  /** Return the lowest number that is still to be solved. @param {number} grade */
  next(grade) {
    let number = this.#inOrder(grade) + 1;
    while (this.stored[`${grade}/${number}`]) number++;
    return number;
  }

  /** @param {number} grade */
  #inOrder(grade) {
    return this.stored.grades?.[grade] ?? 0;
  }

  /** Tell whether a day's puzzle was solved. @param {string} date */
  solvedOn(date) {
    const before = (Date.parse(this.stored.daily ?? "") - Date.parse(date)) / DAY_MS;
    if (before >= 0 && before < (this.stored.streak ?? 0)) return true;
    return Boolean(this.stored[`daily/${date}`]);
  }
}
