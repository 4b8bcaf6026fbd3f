// Keeps the engine's copy of this device's players in step with the server's: see profiles/sync.py.

import { hosting } from "../js/lib/hosting.js";
import { credentials } from "../js/lib/request.js";
import { writeStored } from "../js/lib/storage.js";
import { deviceLabel } from "../js/profile/device.js";
import { deviceAnswers, keepGreetingOf } from "./answers.js";
import { call, engine, lastHeld, STORAGE } from "./engine.js";
import { askQuietly } from "./remote.js";

const GATHER_MS = 1000;
const CATCH_UP_MS = 1500;
const ROUND_MS = 20_000;
const TURN_MS = 25_000;
const LONGEST_WAIT_MS = 60_000;

/** It fires "change" when its fields do, and "synced" when both hosts are known to hold the same. */
export const copy = Object.assign(new EventTarget(), {
  /** Whether the engine has taken over from the server. */
  leading: hosting.offline || heldPlayers().length > 0,
  /** Whether the browser was found to have emptied the engine's storage. */
  cleared: false,
  /** Whether the last sync found no room. */
  full: false,
  /** Ends when a device that has been away has heard the news, or has waited long enough.
   * @type {Promise<unknown>}
   */
  caughtUp: Promise.resolve(),
});

/** The sync that has yet to begin, which all who ask meanwhile share. @type {Promise<boolean> | null} */
let next = null;
let timer = 0;
let failures = 0;
let greeted = false;

/** Return the players that the engine was last seen to hold. */
export function heldPlayers() {
  return lastHeld()?.players ?? [];
}

/** Tell whether the engine is this player's host. With "", whether it is anybody's.
 * @param {string} player
 */
export function leads(player) {
  if (hosting.offline) return true;
  const held = copy.leading && !engine.failure ? heldPlayers() : [];
  return player ? held.includes(player) : held.length > 0;
}

/** Ask the engine whom it holds. Another database than last time means that storage was lost. */
export async function readPlayers() {
  const { status, body } = await call("players");
  if (status >= 400) return heldPlayers();
  const held = /** @type {Offline.Held} */ (body);
  keepGreetingOf(held.players);
  if (!copy.leading) return held.players;
  const cleared = heldPlayers().length > 0 && lastHeld()?.database !== held.database;
  const leading = hosting.offline || (held.players.length > 0 && !cleared);
  writeStored("held", leading ? held : null);
  if (cleared || !leading) change({ leading, cleared: copy.cleared || cleared });
  return held.players;
}

/** Make the engine the host of the players that it holds. */
export async function takeOver() {
  const { status, body } = await call("players");
  if (status >= 400 || !(/** @type {Offline.Held} */ (body).players.length)) return;
  writeStored("held", body);
  change({ leading: true });
}

/** Send and fetch all that has changed until now, and tell whether that worked. */
export function sync() {
  if (hosting.offline || engine.failure || !(engine.ready || copy.leading)) {
    return Promise.resolve(false);
  }
  next ??= inTurn(async () => {
    next = null;
    clearTimeout(timer);
    timer = 0;
    const done = await exchange().catch(() => false);
    failures = done ? 0 : failures + 1;
    if (done) copy.dispatchEvent(new Event("synced"));
    else syncSoon(Math.min(LONGEST_WAIT_MS, GATHER_MS * 2 ** failures));
    return done;
  });
  return next;
}

/** Tabs take turns. One that the browser has frozen in its turn loses it.
 * @param {() => Promise<boolean>} work @returns {Promise<boolean>}
 */
async function inTurn(work) {
  const name = `${STORAGE} sync`;
  /** @type {Promise<boolean> | undefined} */
  let begun;
  const begin = () => {
    begun ??= work();
    return begun;
  };
  await navigator.locks
    .request(name, { signal: AbortSignal.timeout(TURN_MS) }, begin)
    .catch(() => null);
  if (!begun) await navigator.locks.request(name, { steal: true }, begin).catch(() => null);
  return begin();
}

export function syncSoon(ms = GATHER_MS) {
  timer ||= setTimeout(() => {
    timer = 0;
    void sync();
  }, ms);
}

/** Another device may have played on, so a move here waits a little for the news. */
export function catchUp() {
  const done = sync();
  copy.caughtUp = readPlayers().then(() => within(CATCH_UP_MS, done)); // timed from the engine's start
}

/** Return whether work succeeds in time. @param {number} ms @param {Promise<boolean>} work
 * @returns {Promise<boolean>}
 */
export function within(ms, work) {
  return Promise.race([work, new Promise((resolve) => setTimeout(resolve, ms, false))]);
}

async function exchange() {
  const who = credentials();
  if (!who["x-device"]) return false;
  for (let again = true; again; ) {
    await readPlayers();
    const upload = await call("upload", deviceLabel());
    if (!succeeded(upload)) return false;
    const answer = await askQuietly("POST", "sync", who, upload.body, ROUND_MS);
    if (answer.status >= 400) return false;
    const download = await call("download", JSON.stringify(answer.body));
    if (!succeeded(download)) return false;
    again = Boolean(download.body);
    await readPlayers();
  }
  const { hello } = deviceAnswers();
  if (hello && !greeted && leads(who["x-player"])) {
    greeted = true; // only the server's own greeting renews the cookie that outlasts storage
    askQuietly("POST", `device/${hello.id}`, who, {}).catch(() => null);
  }
  return true;
}

/** @param {Offline.Answer} answer the engine's */
function succeeded({ status, body }) {
  const full = Object(body).error?.key === "page.device.full";
  if (full !== copy.full) change({ full });
  return status < 400;
}

/** @param {Partial<typeof copy>} fields */
function change(fields) {
  Object.assign(copy, fields).dispatchEvent(new Event("change"));
}
