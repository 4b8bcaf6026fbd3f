// One request to the host. It has a time limit, shows while it waits, and ends with its lifetime.

import { me } from "../profile/state.js";
import { Ended, screenLife } from "./lifetime.js";
import { readStored } from "./storage.js";
import * as transport from "./transport.js";

export const LIMIT_MS = 10_000;
const SEARCH_LIMIT_MS = 90_000;
const SLOW_MS = 500;
/** The statuses with which a proxy says that the host is away. */
const UNREACHABLE = [502, 504];

export class Refusal extends Error {
  /** Sends the same request again, where running its handler again would not be safe.
   * @type {(() => unknown) | undefined}
   */
  retry;

  /** @param {Message} reason @param {number} [status] the host's; 0 if it gave no answer */
  constructor(reason, status = 400) {
    super(reason.key);
    this.reason = reason;
    this.status = status;
  }

  /** Whether the same request may succeed later. */
  get temporary() {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
  }
}

/** What the frame shows of the host. */
export const host = {
  /** The requests that have kept the player waiting. @type {Set<unknown>} */
  slow: new Set(),
  /** The release that this page belongs to. @type {string | null} */
  release: null,
  /** Whether the host has answered from another release since. */
  updated: false,
  /** Whether this browser keeps neither storage nor cookies, so a reload makes a new player. */
  forgets: false,
  /** What to say once the next screen is shown. @type {Message | null} */
  news: null,
  /** The key of what to say when there is no answer. */
  away: "page.error.offline",
  /** What a page with an engine adds above every screen. @type {() => Child} */
  banner: () => null,
  /** What it adds to the home page. @type {() => Child} */
  footer: () => null,
  onchange() {},
  /** Called when the host does not know the player, or does not let them in. */
  onstranger() {},
};

/** @param {Seat | null} [seat] the one that is meant, where a screen holds both
 * @returns {Credentials}
 */
export function credentials(seat, player = me.id) {
  return { "x-device": readStored("visitor") ?? "", "x-player": player, "x-seat": seat ?? "" };
}

/** Return the answer's JSON, or a Blob for a file. Throws a `Refusal`, or `Ended`.
 * @template T @param {string} method @param {string} path under api/
 * @param {RequestOptions & {body?: unknown, seat?: Seat | null}} [options]
 * @returns {Promise<T>}
 */
export async function send(method, path, options = {}) {
  const { body, seat, player, search, quiet, life = screenLife() } = options;
  const wait = life.child();
  // The engine has no network to lose an answer on, and may still be downloading.
  const onsend = () => wait.after(search ? SEARCH_LIMIT_MS : LIMIT_MS, () => wait.end());
  if (!quiet) showWhileSlow(wait);
  const who = credentials(seat, player);
  const sent = { method, path, body, who, quiet, signal: wait.signal, onsend };
  const answer = await wait.bind(transport.request(sent)).catch(() => null);
  wait.end();
  if (life.ended) throw new Ended();
  if (!answer || UNREACHABLE.includes(answer.status)) {
    throw new Refusal({ key: host.away }, 0);
  }
  noteRelease(answer.release);
  if (answer.status < 400) return /** @type {T} */ (answer.body);
  if (answer.status === 401) host.onstranger();
  const refusal = /** @type {{error?: Message} | null} */ (answer.body);
  const unexplained = { key: "page.error.status", params: { status: answer.status } };
  throw new Refusal(refusal?.error ?? unexplained, answer.status);
}

/** @param {Lifetime} wait */
function showWhileSlow(wait) {
  wait.after(SLOW_MS, () => {
    host.slow.add(wait);
    host.onchange();
  });
  wait.onEnd(() => host.slow.delete(wait) && host.onchange());
}

/** @param {string | null} release */
function noteRelease(release) {
  host.release ??= release;
  if (!release || release === host.release || host.updated) return;
  host.updated = true;
  host.onchange();
}
