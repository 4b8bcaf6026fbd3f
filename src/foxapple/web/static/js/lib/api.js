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
  if (readStored("visitor")) headers.set("X-Visitor", readStored("visitor"));
  const answer = await fetch(`api/${path}`, { method, headers, body: JSON.stringify(body) }).catch(
    () => Promise.reject(new Refusal({ key: "page.error.offline" })),
  );
  if (answer.ok) return answer;
  const refusal = await answer.json().catch(() => null);
  const unexplained = { key: "page.error.status", params: { status: answer.status } };
  throw new Refusal(refusal?.error ?? unexplained, answer.status);
}

/** @param {Response} answer @returns {Promise<any>} */
async function content(answer) {
  return JSON.parse((await answer.text()) || "null");
}

/** @param {string} path @param {string | null} [token] */
export async function get(path, token) {
  return content(await send("GET", path, { token }));
}

/** @param {string} path @param {Json} [body] @param {string | null} [token] */
export async function post(path, body = {}, token = null) {
  return content(await send("POST", path, { body, token }));
}

/**
 * Learn who this visitor is, and how the server can be reached. A new port has an empty local
 * storage, but the same cookies: the server then names the visitor from those.
 * @returns {Promise<{shared: boolean, address: string, limits: Json}>}
 */
export async function hello() {
  const greeting = await get("hello");
  writeStored("visitor", greeting.visitor);
  return greeting;
}

/** What the server keeps for this visitor, so that it survives a change of port. */
export const preferences = {
  /** @param {string} name @returns {Promise<Json>} */
  read: async (name) => (await get(`preferences/${name}`)) ?? {},
  /** @param {string} name @param {Json} body */
  write: (name, body) => send("PUT", `preferences/${name}`, { body }),
  /** @param {string} name @param {Json} changes */
  async merge(name, changes) {
    await this.write(name, { ...(await this.read(name)), ...changes });
  },
};

/** @typedef {{tokens: Partial<BySeat<string>>, invite?: string}} Ticket */

/** Keep the seats that this browser holds at a table. @param {string} id @param {Json} grant */
export function keepTicket(id, { seat, token, tokens, invite }) {
  writeStored(`table.${id}`, { tokens: tokens ?? { [seat]: token }, invite });
}

/** This visitor's seats at a table: none for a spectator. @param {string} id */
export async function findTicket(id) {
  /** @type {Ticket | undefined} */
  const ticket = readStored(`table.${id}`);
  if (ticket) return ticket;
  /** @type {Json[]} */
  let tables = (await get("tables")).tables;
  while (tables.length && !tables.some((table) => table.id === id)) {
    tables = (await get(`tables?before=${tables.at(-1)?.updated}`)).tables;
  }
  return /** @type {Ticket} */ ({ tokens: tables.find((table) => table.id === id)?.tokens ?? {} });
}
