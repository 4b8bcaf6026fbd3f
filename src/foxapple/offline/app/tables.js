// Which host has each table, and handing one in play from the server to the engine.
//
// The two count a table's versions differently. The page is given one count, which never goes back.

import { hosting } from "../js/lib/hosting.js";
import { server } from "../js/lib/transport.js";
import { keepView, recall } from "./answers.js";
import { ask, engine } from "./engine.js";
import { watchOnEngine } from "./local.js";
import { keepFriendsView, noteReached } from "./remote.js";
import { copy, heldPlayers, leads, sync, takeOver, within } from "./sync.js";

const HANDOVER_MS = 3000;

/** The newest view that the page has had of each table. Its version is the host's plus `offset`.
 * @type {Map<string, {local: boolean, offset: number, version: number, position: string,
 *   friend: boolean}>}
 */
const seen = new Map();
/** The tables that this page has used on the server, so that the engine's copy may be behind. */
const onServer = new Set();
/** @type {Set<Promise<unknown>>} */
const underWay = new Set();
/** It fires "pause" before a handover, and "moved" whenever a table may have another host. */
const hosts = new EventTarget();
/** @type {Promise<unknown> | null} */
let handover = null;
let handingOver = false;

/** Make a request that either host could answer, clear of any handover.
 * @template T @param {() => Promise<T>} request @returns {Promise<T>}
 */
export async function betweenHandovers(request) {
  while (handover) await handover;
  const answer = request();
  underWay.add(answer);
  return answer.finally(() => underWay.delete(answer));
}

/** Tell whether the engine is a table's host. @param {string} id @param {Credentials} who */
export async function isLocal(id, who) {
  if (hosting.offline) return true;
  const local =
    leads(who["x-player"]) &&
    !onServer.has(id) &&
    !recall("server", { path: `tables/${id}`, who }) &&
    (seen.get(id)?.local || (await engineHolds(id, who["x-player"])));
  if (!local) onServer.add(id);
  return local;
}

/** @param {string} id */
export function isWithFriend(id) {
  return Boolean(seen.get(id)?.friend);
}

/** Return what the page's count is ahead of a host's. Undefined: that host has given no view yet.
 * @param {string} id @param {boolean} local
 */
export function offsetAt(id, local) {
  const last = seen.get(id);
  return !last ? 0 : last.local === local ? last.offset : undefined;
}

/** Keep a host's view, and return it as the page should have it.
 * @param {TableView} view @param {boolean} local @param {Credentials} who @returns {TableView}
 */
export function pass(view, local, who) {
  const last = seen.get(view.id);
  const position = JSON.stringify([view.events.at(-1)?.n, view.to_act, view.status, view.paused]);
  const following = last ? last.version + Number(position !== last.position) : view.version;
  const offset = offsetAt(view.id, local) ?? following - view.version;
  const version = view.version + offset;
  if (!last || version >= last.version) {
    seen.set(view.id, { local, offset, version, position, friend: view.partner === "friend" });
    if (local) keepView("engine", who, view);
    else keepFriendsView(who, view);
  }
  return { ...view, version };
}

/** Watch a table wherever it is, and follow it to another host. @type {Transport["watch"]} */
export function watchTable({ id: given, who, onmessage, onstate, signal }) {
  const id = given ?? "";
  let [watch, local] = [new AbortController(), /** @type {boolean | null} */ (null)];
  const open = async () => {
    const now = await betweenHandovers(() => isLocal(id, who));
    if (signal.aborted || (now === local && !watch.signal.aborted)) return;
    watch.abort();
    [watch, local] = [new AbortController(), now];
    (now ? watchOnEngine : server.watch)({
      id,
      who,
      signal: watch.signal,
      onstate(online) {
        if (!now) noteReached(online);
        onstate(online);
      },
      onmessage(push) {
        if (push.type === "view") onmessage({ ...push, view: pass(push.view, now, who) });
        else if (!now || leads(who["x-player"])) onmessage(push);
      },
    });
  };
  signal.addEventListener("abort", () => watch.abort());
  hosts.addEventListener("pause", () => local || isWithFriend(id) || watch.abort(), { signal });
  hosts.addEventListener("moved", open, { signal });
  void open();
}

/** @param {string} id @param {string} player */
async function engineHolds(id, player) {
  const path = `tables/${id}/seats`;
  return (await ask({ method: "GET", path, player, seat: "", body: "" })).status === 200;
}

async function movable() {
  const ids = [];
  for (const id of [...onServer].filter((each) => !isWithFriend(each))) {
    if (await engineHolds(id, heldPlayers()[0] ?? "")) ids.push(id);
  }
  return ids;
}

/** Hold the page's requests for one more sync, after which the engine has all that the page has seen. */
async function handOver() {
  if (copy.leading && !(await movable()).length) return;
  while (underWay.size) await Promise.allSettled(underWay);
  const move = async () => {
    hosts.dispatchEvent(new Event("pause"));
    if (!(await within(HANDOVER_MS, sync()))) return;
    await takeOver();
    for (const id of await movable()) onServer.delete(id);
  };
  handover = move().finally(() => {
    handover = null;
    hosts.dispatchEvent(new Event("moved"));
  });
  await handover;
}

copy.addEventListener("synced", () => {
  if (handingOver) return;
  handingOver = true;
  void handOver().finally(() => {
    handingOver = false;
  });
});
for (const source of [copy, engine]) {
  source.addEventListener("change", () => leads("") || hosts.dispatchEvent(new Event("moved")));
}
