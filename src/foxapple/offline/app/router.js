// The transport of a page that has an engine. With no server, the engine answers everything.
//
// With one, the server answers until the engine has arrived and synced. From then on the engine
// has all that needs nobody else, and the server has friends, links and the ways into a player.

import { hosting } from "../js/lib/hosting.js";
import { credentials } from "../js/lib/request.js";
import { server } from "../js/lib/transport.js";
import { recall, tableOf } from "./answers.js";
import { engine, STORAGE, startEngine } from "./engine.js";
import { askEngine, atHome, builtAnswer, earlyAnswer, rememberSoon } from "./local.js";
import { askOrRecall, askQuietly, askServer, connection, noteReached } from "./remote.js";
import { catchUp, copy, heldPlayers, leads, readPlayers, sync, syncSoon } from "./sync.js";
import { betweenHandovers, isLocal, offsetAt, pass, watchTable } from "./tables.js";

const EITHER_HOST = /^(device\/|players?$|player\/file|games\b|study\/|options$|tables\b)/;
const SEATING = /^tables\/[^/]+\/(join|claim|invit)/;
/** The server's changes that can take a player off this device, or bring one. */
const CHANGES_PLAYERS = /^(player\b|link\/use)/;
/** How many games a page of the list has, and how many with friends are fetched ahead. */
const [PAGE, FETCHED] = [50, 10];
/** How long a first visit must be quiet before the engine is fetched without a move. */
const SETTLED_MS = 8000;
const NO_INBOX = { tables: [], invitations: [], friends: [], at_risk: false };

/** When each game with a friend had last changed, as it was fetched. @type {Map<string, number>} */
const fetched = new Map();
/** Ends once the engine has shown that its storage is still there. @type {Promise<unknown> | undefined} */
let checked;
let settling = 0;

/** @type {Transport["request"]} */
export async function request(asked) {
  const answer = await (isForEither(asked) ? betweenHandovers(() => route(asked)) : remote(asked));
  if (!hosting.offline && !copy.leading) fetchEngineAfter(asked);
  return { ...answer, release: null };
}

/** @param {Offline.Asked} asked */
function isForEither({ method, path, body }) {
  if (hosting.offline) return true;
  if (!EITHER_HOST.test(path) || SEATING.test(path)) return false;
  if (path === "player") return method !== "DELETE";
  // The engine knows a friend only from results.
  const [name, query] = path.split("?");
  const { partner, other } = name.endsWith("/head-start")
    ? Object.fromEntries(new URLSearchParams(query))
    : Object(body);
  return partner !== "friend" && (!other || !leads("") || heldPlayers().includes(other));
}

/** @param {Offline.Asked} asked @returns {Promise<Offline.Answer>} */
async function route(asked) {
  const { method, path, who } = asked;
  const [id, player] = [tableOf(path), who["x-player"]];
  const early = await earlyAnswer(asked);
  if (id) return early ? withPagesVersion(early, true, asked) : atTable(id, asked);
  if (!early && !(await isLed(player))) {
    // The server knows what became of a player whom the engine does not hold.
    if (!path.startsWith("device/") || !leads("")) return askServer(asked);
    return askServer(asked).catch(() => askEngine(asked));
  }
  if (method === "POST" && path === "tables") await copy.caughtUp; // a daily may have been begun
  const answer = early ?? (await askEngine(asked));
  if (await hasLost(answer, player)) return askServer(asked);
  if (hosting.offline || method !== "GET" || answer.status !== 200) return answer;
  if (/^tables\b/.test(path)) return withServersGames(answer, asked);
  const overview = location.hash.startsWith("#/progress") && path.includes("/progress");
  return overview ? withFriendsProgress(answer, asked) : answer;
}

/** Wait for an engine that is starting, since it may have outrun the server. @param {string} player */
async function isLed(player) {
  if (hosting.offline || !leads(player)) return hosting.offline;
  checked ??= readPlayers();
  await checked;
  return leads(player);
}

/** Tell whether the engine has refused because it, or its storage, is gone.
 * @param {Offline.Answer} answer @param {string} player
 */
async function hasLost({ status }, player) {
  if (status === 401 || status === 404) await readPlayers();
  return status >= 400 && !leads(player);
}

/** @param {string} id @param {Offline.Asked} asked @returns {Promise<Offline.Answer>} */
async function atTable(id, asked) {
  const { method, who } = asked;
  const local = await isLocal(id, who);
  const ask = local ? askEngine : leads("") ? askOrRecall : askServer;
  if (local && method !== "GET") await copy.caughtUp;
  let body = Object(asked.body);
  if (typeof body.version === "number") {
    if (offsetAt(id, local) === undefined) {
      const look = { ...asked, method: "GET", path: `tables/${id}`, body: undefined };
      withPagesVersion(await ask(look), local, look);
    }
    body = { ...body, version: body.version - (offsetAt(id, local) ?? 0) };
  }
  const answer = await ask({ ...asked, body: asked.body && body });
  if (local && (await hasLost(answer, who["x-player"]))) return atTable(id, asked);
  return withPagesVersion(answer, local, asked);
}

/** @param {Offline.Answer} answer @param {boolean} local @param {Offline.Asked} asked */
function withPagesVersion({ status, body }, local, { who }) {
  const view = Object(body);
  return {
    status,
    body: view.id && view.version >= 0 && view.events ? pass(view, local, who) : body,
  };
}

/** Add to a page of the engine's list the games that only the server has.
 * @param {Offline.Answer} own @param {Offline.Asked} asked
 */
async function withServersGames(own, asked) {
  const blank = { status: 200, body: { tables: [] } };
  const theirs = await askOrRecall(asked, { hurried: !engine.ready, blank });
  const [ours, others] = [own, theirs.status === 200 ? theirs : blank].map(
    ({ body }) => /** @type {SavedGames} */ (body).tables,
  );
  const ids = new Set(ours.map(({ id }) => id));
  const tables = [...ours, ...others.filter(({ id, synced }) => !synced && !ids.has(id))];
  tables.sort((a, b) => b.updated - a.updated || (a.id < b.id ? 1 : -1));
  if (engine.ready && !connection.away) fetchAhead(others, asked.who).catch(() => null);
  return { status: 200, body: { tables: tables.slice(0, PAGE) } };
}

/** The engine has the results of games with friends, but not their names or the games to review.
 * @param {Offline.Answer} own @param {Offline.Asked} asked
 */
async function withFriendsProgress(own, asked) {
  const theirs = await askOrRecall(asked, { blank: own });
  if (theirs.status !== 200) return own;
  const [ours, { people, recent }] = [own, theirs].map(
    ({ body }) => /** @type {Progress} */ (body),
  );
  const others = recent.filter(({ time }) => ours.recent.every((each) => each.time !== time));
  const all = [...ours.recent, ...others].sort((a, b) => b.time - a.time);
  const most = Math.max(recent.length, ours.recent.length);
  return { status: 200, body: { ...ours, people, recent: all.slice(0, most) } };
}

/** Get the player's own view of each open game with a friend, to show with no network.
 * @param {SavedGame[]} games @param {Credentials} who
 */
async function fetchAhead(games, who) {
  const open = games.filter(({ partner, status }) => partner === "friend" && status === "playing");
  for (const { id, updated } of open.slice(0, FETCHED)) {
    const key = `${who["x-player"]} ${id}`;
    if (fetched.get(key) === updated) continue;
    for (const path of [`tables/${id}/seats`, `tables/${id}`]) await askQuietly("GET", path, who);
    fetched.set(key, updated);
  }
}

/** Ask what only the server can answer. @param {Offline.Asked} asked @returns {Promise<Offline.Answer>} */
async function remote(asked) {
  const { method, path, who } = asked;
  if (!leads("")) return askServer(asked).finally(() => method === "GET" || syncSoon());
  if (path === "hello") {
    return askOrRecall(asked, { hurried: true, blank: await builtAnswer(path) });
  }
  if (method === "GET") {
    const blank = path.startsWith("inbox") ? { status: 200, body: NO_INBOX } : undefined;
    const how = { hurried: atHome() && !engine.ready, blank };
    const answer = await askOrRecall(asked, how);
    // The server may have yet to hear of a player who was added here.
    const again = answer.status === 401 && (await sync()) && leads(who["x-player"]);
    return again ? askOrRecall(asked, how) : answer;
  }
  if (path.includes("/talk")) return askServer(asked);
  // The server should know the player as they now are, and must before they leave this device.
  if (engine.ready) asked.onsend?.();
  if (!(await sync()) && signsThisDeviceOut(asked) && !copy.full) throw new Error("Not synced.");
  const answer = await askServer(asked);
  if (CHANGES_PLAYERS.test(path) && answer.status < 400) await sync();
  else syncSoon();
  return answer;
}

/** @param {Offline.Asked} asked */
function signsThisDeviceOut({ path, who }) {
  const kept = recall("server", { path: "player/access", who });
  const devices = /** @type {Access | undefined} */ (kept?.body)?.devices ?? [];
  return devices.some(({ id, current }) => current && path === `player/devices/${id}`);
}

/** A first visit stays light until its first move, or until it has been left alone for a while.
 * @param {Offline.Asked} asked
 */
function fetchEngineAfter({ path }) {
  if (!isSecureContext || engine.failure || Object(navigator).connection?.saveData) return;
  clearTimeout(settling);
  if (path.endsWith("/moves")) startEngine();
  else settling = setTimeout(startEngine, SETTLED_MS);
}

/** @type {Transport["watch"]} */
export function watch(wish) {
  if (wish.id) return watchTable(wish);
  const { who, onmessage, signal } = wish;
  const nudge = () => onmessage({ type: "inbox" });
  // The page looks again once the engine runs, and, away from a table, whenever a tab has saved.
  const tabs = new BroadcastChannel(STORAGE);
  tabs.onmessage = () => location.hash.startsWith("#/table/") || nudge();
  signal.addEventListener("abort", () => tabs.close());
  engine.addEventListener("change", () => engine.ready && nudge(), { signal });
  if (engine.ready) nudge();
  if (hosting.offline) return;
  connection.addEventListener("news", nudge, { signal });
  copy.addEventListener("synced", () => leads(who["x-player"]) || nudge(), { signal });
  server.watch({
    ...wish,
    onstate: noteReached,
    onmessage(push) {
      if (push.type !== "pong") void sync();
      onmessage(push);
    },
  });
}

/** Get ready for a first opening with no network. */
function prepare() {
  const who = credentials();
  rememberSoon();
  askQuietly("GET", "tables", who)
    .then(({ body }) => fetchAhead(/** @type {SavedGames} */ (body).tables, who))
    .catch(() => null);
}

function resume() {
  if (engine.failure === "download") startEngine();
  else if (engine.ready) catchUp();
}

if (!hosting.offline) {
  if (copy.leading) catchUp();
  engine.addEventListener("change", () => engine.ready && syncSoon(copy.leading ? undefined : 0));
  engine.addEventListener("saved", () => syncSoon());
  copy.addEventListener("change", () => copy.leading && prepare());
  addEventListener("online", resume);
  document.addEventListener("visibilitychange", () => (document.hidden ? sync() : resume()));
}
