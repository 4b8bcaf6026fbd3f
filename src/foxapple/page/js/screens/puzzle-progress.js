// Which game's puzzles an address means.

import { Refusal } from "../lib/api.js";
import { allGames, findGame } from "../lib/games.js";

/** Split an address's parts into the game and the rest. The first release's links name no game.
 * @param {string[]} parts @returns {[RegisteredGame, ...string[]]}
 */
export function puzzleAddress(parts) {
  const named = allGames().some(({ name }) => name === parts[0]);
  const game = named ? findGame(parts[0]) : allGames().find(({ puzzles }) => puzzles?.unnamed);
  if (!game?.puzzles) throw new Refusal({ key: "page.error.address" });
  return [game, ...parts.slice(named ? 1 : 0)];
}
