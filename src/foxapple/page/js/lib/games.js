// How shared code finds a game, and the defaults for the parts that a game leaves out.
// The entry point hands over the registry, so that a game may import any shared module.

import { Refusal } from "./api.js";
import { hasKey, keysUnder, t } from "./i18n.js";
import { screenLife } from "./lifetime.js";
import { loadStyles } from "./styles.js";

/** @type {RegisteredGame[]} */
let games = [];

/** @param {Record<GameName, Game>} registry */
export function registerGames(registry) {
  const names = /** @type {GameName[]} */ (Object.keys(registry));
  games = names.map((name) => ({ ...registry[name], name }));
}

export function allGames() {
  return games;
}

/** Return a game, or refuse an address that names none. @param {string} name */
export function findGame(name) {
  const game = games.find((game) => game.name === name);
  if (!game) throw new Refusal({ key: "page.error.address" });
  return game;
}

/** Load a game's renderer with its styles, so that no board is drawn unstyled. @param {Game} game */
export async function loadRenderer(game) {
  const [renderer] = await screenLife().bind(
    Promise.all([game.renderer(), loadStyles(game.styles)]),
  );
  return renderer;
}

/** Return the game's own `page.NAME.TOPIC` if it has one, and else the shared `page.TOPIC`.
 * @param {{name: string} | undefined} game @param {string} topic @param {Json} [params]
 */
export function gameText(game, topic, params) {
  const own = game && ["page", game.name, topic].join(".");
  return t(own && hasKey(own) ? own : ["page", topic].join("."), params);
}

/** Name a table's options in a few words, if the game has any. @param {Game} game @param {Json} options */
export function optionsSummary(game, options) {
  return game.setup?.summary?.(options) ?? "";
}

/** @param {RegisteredGame} game */
export function hasRules(game) {
  return keysUnder(`rules.${game.name}.`).length > 0;
}
