// What the host keeps for each visitor. A change waits on the device until the host has taken it.

import { pageLife } from "./lifetime.js";
import { Refusal, send } from "./request.js";
import { readStored, writeStored } from "./storage.js";

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 30_000;

let sending = false;
let failures = 0;
let cancelRetry = () => {};

/** Return the fields that are still to be sent, by preference. @returns {Record<string, object>} */
export function outbox() {
  return readStored("outbox") ?? {};
}

export const preferences = {
  /** @template T @param {string} name @returns {Promise<Partial<T>>} */
  async read(name) {
    const unsent = outbox()[name];
    /** @type {Partial<T>} */
    const stored = await send("GET", `preferences/${name}`);
    return { ...stored, ...unsent, ...outbox()[name] };
  },

  /** Return the fields that the host has yet to take. @param {string} name */
  unsent(name) {
    return { ...outbox()[name] };
  },

  /** Set some top-level fields, and leave the others. It neither waits nor fails.
   * @param {string} name @param {object} fields
   */
  write(name, fields) {
    writeStored("outbox", { ...outbox(), [name]: { ...outbox()[name], ...fields } });
    void sendOutbox();
  },
};

/** Send what waits, and keep trying while the host is away. */
export async function sendOutbox() {
  const [[name, body] = []] = Object.entries(outbox());
  if (sending || !name) return;
  sending = true;
  cancelRetry();
  const away = await send("PATCH", `preferences/${name}`, { body, life: pageLife, quiet: true })
    .then(() => false)
    .catch((error) => error instanceof Refusal && error.temporary);
  sending = false;
  if (away) {
    const wait = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** failures++);
    cancelRetry = pageLife.after(wait, sendOutbox);
    return;
  }
  failures = 0;
  const { [name]: newest, ...others } = outbox();
  if (JSON.stringify(newest) === JSON.stringify(body)) writeStored("outbox", others);
  await sendOutbox();
}

addEventListener("online", sendOutbox);
