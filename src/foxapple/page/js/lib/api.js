// What the page asks the host for. A refusal is thrown with its cause as a message.

import { me } from "../profile/state.js";
import { preferences } from "./preferences.js";
import { host, Refusal, send } from "./request.js";
import { forgetProfile, readStored, writeStored } from "./storage.js";

export { preferences, Refusal, send };

/** @template T @param {string} path @param {string | null} [token]
 * @param {RequestOptions} [options] @returns {Promise<T>}
 */
export function get(path, token, options) {
  return send("GET", path, { token, ...options });
}

/** @template T @param {string} path @param {Json} [body] @param {string | null} [token]
 * @param {RequestOptions} [options] @returns {Promise<T>}
 */
export function post(path, body = {}, token = null, options = {}) {
  return send("POST", path, { body, token, ...options });
}

/** Ask how the host can be reached, and what it allows. @returns {Promise<Hello>} */
export function hello() {
  return get("hello");
}

let greeted = false;

/** Learn once who this visitor is. With storage empty or blocked, the host goes by its cookie. */
export async function greet() {
  if (greeted) return;
  const { visitor, signed_out } = await hello();
  if (signed_out) forgetProfile();
  host.signedOut ||= signed_out;
  if (!writeStored("probe", true)) host.forgets = (await hello()).visitor !== visitor;
  writeStored("visitor", visitor);
  greeted = true;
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

/** List this visitor's games, newest first.
 * @param {SavedGame} [after] the last game of the page before @returns {Promise<SavedGames>}
 */
export function listGames(after) {
  return get(after ? `tables?before=${after.updated}` : "tables");
}

/** Return what this visitor has said of themselves, and keep it for the screens that show it. */
export async function readPlayer() {
  /** @type {typeof me} */
  const { name, avatar, asked } = await preferences.read("player");
  return { ...Object.assign(me, { name, avatar, asked }) };
}

/** Store the seats that this browser holds at a table.
 * @param {string} id @param {Partial<Seating>} seating
 */
export function keepTicket(id, { seat, token, tokens, invite }) {
  writeStored(`table.${id}`, { tokens: tokens ?? (seat && { [seat]: token }), invite });
}

/** Return this visitor's seats at a table: none for a spectator.
 * @param {string} id @returns {Promise<Ticket>}
 */
export async function findTicket(id) {
  /** @type {Ticket | undefined} */
  const ticket = readStored(`table.${id}`);
  if (ticket) return ticket;
  let { tables } = await listGames();
  while (tables.length && !tables.some((table) => table.id === id)) {
    ({ tables } = await listGames(tables.at(-1)));
  }
  return { tokens: tables.find((table) => table.id === id)?.tokens ?? {} };
}
