// Requests to the server. A refusal is thrown with its cause as a message.

import { readStored, writeStored } from "./storage.js";

export class Refusal extends Error {
  /** @param {Message} reason @param {number} [status] 0 when the server gave no answer */
  constructor(reason, status = 0) {
    super(reason.key);
    this.reason = reason;
    this.status = status;
  }
}

/**
 * @param {string} method
 * @param {string} path under api/
 * @param {{body?: unknown, token?: string | null}} [request]
 */
export async function send(method, path, { body, token } = {}) {
  const headers = new Headers();
  if (body !== undefined) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  /** @type {string | undefined} */
  const visitor = readStored("visitor");
  if (visitor) headers.set("X-Visitor", visitor);
  const answer = await fetch(`api/${path}`, { method, headers, body: JSON.stringify(body) }).catch(
    () => Promise.reject(new Refusal({ key: "page.error.offline" })),
  );
  if (answer.ok) return answer;
  const refusal = await answer.json().catch(() => null);
  const unexplained = { key: "page.error.status", params: { status: answer.status } };
  throw new Refusal(refusal?.error ?? unexplained, answer.status);
}

/** @template T @param {Response} answer @returns {Promise<T>} */
async function content(answer) {
  return JSON.parse((await answer.text()) || "null");
}

/** @template T @param {string} path @param {string | null} [token] @returns {Promise<T>} */
export async function get(path, token) {
  return content(await send("GET", path, { token }));
}

/** @template T
 * @param {string} path @param {Json} [body] @param {string | null} [token]
 * @returns {Promise<T>}
 */
export async function post(path, body = {}, token = null) {
  return content(await send("POST", path, { body, token }));
}

/**
 * Learn who this visitor is, and how the server can be reached. A new port has an empty local
 * storage, but the same cookies: the server then names the visitor from those.
 */
export async function hello() {
  /** @type {Hello} */
  const greeting = await get("hello");
  writeStored("visitor", greeting.visitor);
  return greeting;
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

/** The server keeps these for each visitor, so that they survive a change of port. */
export const preferences = {
  /** @template T @param {string} name @returns {Promise<Partial<T>>} */
  read: async (name) => (await get(`preferences/${name}`)) ?? {},
  /** @param {string} name @param {object} body */
  write: (name, body) => send("PUT", `preferences/${name}`, { body }),
};

/** Return what this visitor has said of themselves. @returns {Promise<{name?: string}>} */
export function readPlayer() {
  return preferences.read("player");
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
