// The games by name. A board's drawing code is loaded when it is first needed.

import { Refusal } from "../js/lib/api.js";
import * as apples from "./apples/setup.js";
import * as duet from "./duet/setup.js";

/** @type {Record<string, {setup: GameSetup, look: () => Promise<{look: Renderer}>}>} */
const GAMES = {
  apples: { setup: apples, look: () => import("./apples/renderer.js") },
  duet: { setup: duet, look: () => import("./duet/renderer.js") },
};

export const GAME_NAMES = Object.keys(GAMES);

/** @param {string} name */
function find(name) {
  const game = Object.hasOwn(GAMES, name) && GAMES[name];
  if (!game) throw new Refusal({ key: "page.error.address" });
  return game;
}

/** @param {string} name */
export function setupOf(name) {
  return find(name).setup;
}

/** @param {string} name */
export async function rendererOf(name) {
  return (await find(name).look()).look;
}
