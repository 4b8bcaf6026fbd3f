// What the page asks the host for. A refusal is thrown with its cause as a message.

import { Refusal, send } from "./request.js";
import { readStored, writeStored } from "./storage.js";

export { Refusal, send };

/** @template T @param {string} path @param {Seat | null} [seat]
 * @param {RequestOptions} [options] @returns {Promise<T>}
 */
export function get(path, seat, options) {
  return send("GET", path, { seat, ...options });
}

/** @template T @param {string} path @param {Json} [body] @param {Seat | null} [seat]
 * @param {RequestOptions} [options] @returns {Promise<T>}
 */
export function post(path, body = {}, seat = null, options = {}) {
  return send("POST", path, { body, seat, ...options });
}

/** Ask how the host can be reached, and what it allows.
 * @param {RequestOptions} [options] @returns {Promise<Hello>}
 */
export function hello(options) {
  return get("hello", null, options);
}

/** Return what a game's set-up screen shows: default options, pieces and measured figures.
 * @template Facts @param {string} game @returns {Promise<Facts>}
 */
export async function gameFacts(game) {
  /** @type {Record<string, Facts>} */
  const facts = await get("games");
  return facts[game];
}

/** Have the server check a game's options, and return them in their tidy form.
 * @template O @param {string} game @param {unknown} options @returns {Promise<O>}
 */
export async function checkOptions(game, options) {
  /** @type {{options: O}} */
  const checked = await post("options", { game, options });
  return checked.options;
}

/** Return the query for the page of a list that follows a game. @param {SavedGame} [game] */
export function after(game) {
  return game ? `?before=${game.updated}&id=${game.id}` : "";
}

/** Return this device's seats at a table: none for a spectator.
 * The first two releases kept a seat's token, which is traded for the seat when it is needed.
 * @param {string} id @returns {Promise<Seat[]>}
 */
export async function findSeats(id) {
  /** @type {HeldSeats} */
  const { seats } = await get(`tables/${id}/seats`);
  /** @type {{tokens?: Json} | undefined} */
  const ticket = readStored(`table.${id}`);
  if (seats.length || !ticket) return seats;
  for (const token of Object.values(ticket.tokens ?? {})) {
    await post(`tables/${id}/claim`, { token }).catch((error) => {
      if (!(error instanceof Refusal) || error.temporary) throw error;
    });
  }
  writeStored(`table.${id}`, null);
  return findSeats(id);
}
