// The engine as a host. Until it has started, the first screen is drawn from its last answers.

import { hosting } from "../js/lib/hosting.js";
import { credentials } from "../js/lib/request.js";
import { readStored } from "../js/lib/storage.js";
import { me } from "../js/profile/state.js";
import { deviceAnswers, keep, keepForDevice, keepView, recall, tableOf } from "./answers.js";
import { ask, engine, startEngine, submit } from "./engine.js";
import { askToPersist } from "./installation.js";
import { refusal } from "./refusal.js";
import { RELEASE } from "./release.js";
import { leads, readPlayers } from "./sync.js";

const AT_HOME = /^(tables$|games\/)/;
const AT_TABLE = /^tables\/[^/]+(\/seats)?$/;
const QUIET_MS = 700;

/** What the home page reads. */
const homePaths = new Set(["tables"]);
let lastTable = "";
let timer = 0;
/** @type {Promise<Json> | undefined} */
let built;

export function atHome() {
  return location.hash.length <= 2;
}

/** Return what the build got from an empty database, whose player has the id "".
 * @param {string} name @returns {Promise<Offline.Answer | undefined>}
 */
export async function builtAnswer(name) {
  built ??= fetch(new URL("first-answers.json", import.meta.url))
    .then((response) => response.json())
    .catch(() => ({}));
  const body = (await built)[name];
  return body ? { status: 200, body: structuredClone(body) } : undefined;
}

/** Note what a screen reads as it opens, whoever answers it now. @param {Offline.Asked} asked */
export function noteOpening({ method, path }) {
  if (method !== "GET") return false;
  const home = atHome() && AT_HOME.test(path);
  const table = location.hash.startsWith("#/table/") && AT_TABLE.test(path);
  if ((home && !homePaths.has(path)) || (table && lastTable !== tableOf(path))) rememberSoon();
  if (home) homePaths.add(path);
  if (table) lastTable = tableOf(path);
  return home || table;
}

/** Return an answer that need not wait for the engine, if there is one. The screens that get these
 * read again when it has started. @param {Offline.Asked} asked
 * @returns {Promise<Offline.Answer | undefined>}
 */
export async function earlyAnswer(asked) {
  const { path, who } = asked;
  const [opening, player] = [noteOpening(asked), who["x-player"]];
  if (!leads(player)) return;
  if (path === "games" || (path === "hello" && hosting.offline)) return builtAnswer(path);
  if (engine.ready || !(opening || path.startsWith("device/"))) return;
  if (hosting.offline && !player && !readStored("answers")) return builtAnswer(path.split("?")[0]);
  if (opening) return recall("engine", asked);
  const { greeting } = deviceAnswers();
  if (greeting?.release === RELEASE && greeting.players.some(({ id }) => id === player)) {
    return { status: 200, body: { ...greeting, player, secret: who["x-device"] } };
  }
}

/** @param {Offline.Asked} asked @returns {Promise<Offline.Answer>} */
export async function askEngine({ method, path, body, who, quiet, signal }) {
  if (path.startsWith("print/")) return sheet(path);
  if (path.startsWith("device/")) return greet(who, signal);
  // What nobody waits for must not start a failed engine again and again.
  if (engine.failure && quiet) return refusal(engine.failure);
  let player = who["x-player"];
  if (!player) {
    // A first visit acts before the engine has said who its player is.
    const first = await greet(who, signal);
    if (first.status >= 400) return first;
    ({ player } = /** @type {Greeting} */ (first.body));
  }
  const sent = { method, path, player, seat: who["x-seat"], body: JSON.stringify(body) ?? "" };
  const answer = await ask(sent, signal);
  if (method === "GET" || answer.status >= 400) return answer;
  if (path === "players" || method === "DELETE") await readPlayers();
  // A server has a copy, so its players are not troubled with the browser's question.
  if (hosting.offline) void askToPersist();
  return answer;
}

/** @param {Credentials} who @param {AbortSignal} [signal] @returns {Promise<Offline.Answer>} */
async function greet(who, signal) {
  startEngine();
  const player = (await readPlayers()).length ? who["x-player"] : "";
  if (engine.failure) return refusal(engine.failure);
  if (!leads("")) return refusal("storage"); // it is the server's to say who is here
  const sent = { method: "POST", path: "device/offline", player, seat: "", body: "" };
  const answer = await ask(sent, signal);
  if (answer.status >= 400) return answer;
  if (!player) await readPlayers();
  const greeting = /** @type {Greeting} */ (answer.body);
  keepForDevice({ greeting: { ...greeting, signed_out: false, release: RELEASE } });
  return { status: 200, body: { ...greeting, secret: who["x-device"] } };
}

/** @type {Transport["watch"]} */
export function watchOnEngine({ id, who, onmessage, onstate, signal }) {
  /** @param {Offline.Answer} answer */
  const pass = ({ status, body }) => {
    if (signal.aborted) return;
    onstate(true);
    if (status < 400) onmessage({ type: "view", view: /** @type {TableView} */ (body) });
    else onmessage({ type: "error", detail: "", .../** @type {{error: Message}} */ (body) });
  };
  const job = { id: id ?? "", player: who["x-player"], seat: who["x-seat"] };
  submit({ type: "watch", ...job }, pass, signal);
}

/** Ask again for what the next opening will show, once the changes have paused. */
export function rememberSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => engine.ready && me.id && leads(me.id) && remember(), QUIET_MS);
}

async function remember() {
  const who = credentials();
  const read = (/** @type {string} */ path, seat = "") =>
    ask({ method: "GET", path, player: who["x-player"], seat, body: "" });
  const table = `tables/${lastTable}`;
  /** @type {string[]} */
  let seats = [];
  for (const path of [...(lastTable ? [`${table}/seats`] : []), ...homePaths]) {
    const { status, body } = await read(path);
    if (status === 200) keep("engine", { path, who }, body);
    if (status === 200 && tableOf(path)) ({ seats } = /** @type {HeldSeats} */ (body));
  }
  for (const seat of seats.length > 1 ? ["", ...seats] : seats) {
    const { status, body } = await read(table, seat);
    if (status === 200) keepView("engine", who, /** @type {TableView} */ (body));
  }
  if ((await readPlayers()).includes(who["x-player"])) await greet(who);
}

/** Fetch a PDF that was built with the site. @param {string} path @returns {Promise<Offline.Answer>} */
async function sheet(path) {
  const [name, query] = path.split("?");
  const asked = new URLSearchParams(query);
  const file = `../${name}-${asked.get("lang")}-${asked.get("paper")}.pdf`;
  const body = await fetch(new URL(file, import.meta.url))
    .then((response) => (response.ok ? response.blob() : null))
    .catch(() => null);
  return body ? { status: 200, body } : refusal("print.network");
}

for (const event of ["change", "saved", "synced"]) engine.addEventListener(event, rememberSoon);
