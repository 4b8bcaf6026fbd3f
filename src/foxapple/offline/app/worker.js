// The offline app's worker. It answers requests in order, and between them shows each watched
// table's changes and takes its bot's turns, even those that a closed tab has left.

import { boot } from "./boot.js";
import { DATABASE, DurableHost, storageReason } from "./durable-host.js";
import { Leases } from "./leases.js";
import { StoredFile } from "./stored-file.js";

const RETRY_MS = 5000;

/** @typedef {Offline.Leased & {type: "watch", version: number, next: Step | null}} Watch
 * @typedef {"show" | "bot" | "warm"} Step
 */

/** @type {Map<string, Offline.Leased & {type: "request" | "call"}>} */
const requests = new Map();
/** @type {Map<string, Watch>} */
const watches = new Map();
let wake = () => {};

/** @param {Offline.FromWorker} message */
function tell(message) {
  postMessage(message);
}

self.onmessage = (/** @type {MessageEvent<Offline.ToWorker>} */ { data }) => {
  if (data.type === "start") {
    serve(data.storage, new Leases(data.lease)).catch((error) =>
      tell({ type: "failed", reason: error.reason ?? "start", detail: String(error) }),
    );
  }
  if (data.type === "request" || data.type === "call") requests.set(data.lease, data);
  if (data.type === "watch") watches.set(data.lease, { ...data, version: -1, next: "show" });
  if (data.type === "drop") for (const jobs of [requests, watches]) jobs.delete(data.lease);
  wake();
};

/** @param {string} storage the name of the stored file, of its lock and of its channel
 * @param {Leases} leases
 */
async function serve(storage, leases) {
  const host = await start(new StoredFile(storage), leases);
  const otherTabs = new BroadcastChannel(storage);
  otherTabs.onmessage = lookAgain;
  let syncing = false;
  host.onsaved = () => {
    tell({ type: "saved", synced: syncing });
    otherTabs.postMessage("saved");
    lookAgain();
  };
  tell({ type: "ready" });
  for (;;) {
    const [request] = requests.values();
    const waiting = (/** @type {Step} */ step) =>
      [...watches.values()].find((w) => w.next === step);
    const watch = waiting("show") ?? (!request && (waiting("bot") ?? waiting("warm")));
    if (watch) {
      leases.begin(watch.lease);
      await attend(host, watch);
    } else if (request) {
      const { lease } = request;
      requests.delete(lease);
      leases.begin(lease);
      syncing = request.type === "call";
      const answer = await perform(host, request);
      syncing = false;
      tell({ type: "reply", lease, answer });
    } else {
      await new Promise((resolve) => {
        wake = () => resolve(null);
      });
    }
  }
}

/** @param {DurableHost} host @param {Offline.Job & {type: "request" | "call"}} job */
function perform(host, job) {
  if (job.type === "call") {
    const { name, text } = job;
    return host.run(
      (it) => (name === "players" ? it.players() : it[name](text)),
      name !== "download",
    );
  }
  const { method, path, player, seat, body } = job;
  return host.run((it) => it.request(method, path, player, seat, body), method === "GET");
}

/** @param {StoredFile} stored @param {Leases} leases */
async function start(stored, leases) {
  const reading = stored.refresh().catch((error) => {
    throw Object.assign(new Error(error), { reason: storageReason(error) });
  });
  const [pyodide] = await Promise.all([startPython(), reading]);
  const open = /** @type {(path: string, wanted: () => boolean) => Offline.PythonHost} */ (
    pyodide.runPython("from foxapple.offline import Host; Host")
  );
  const host = open(DATABASE, () => leases.wanted());
  return new DurableHost(host, pyodide.FS, stored);
}

function startPython() {
  let told = -1;
  return boot({
    onprogress({ loaded, total }) {
      const share = Math.floor((100 * loaded) / total) / 100;
      if (share > told) tell({ type: "progress", share });
      told = share;
    },
  });
}

function lookAgain() {
  for (const watch of watches.values()) watch.next = "show";
  wake();
}

/** Take a watched table's next step. @param {DurableHost} host @param {Watch} watch */
async function attend(host, watch) {
  const { id, player, seat, lease, next } = watch;
  watch.next = next === "show" ? "bot" : next === "bot" ? "warm" : null;
  if (next === "warm") return host.run((it) => it.warm_up(id), true);
  const answer = await (next === "bot"
    ? host.run((it) => it.bot_turn(id))
    : host.run((it) => it.request("GET", `tables/${id}`, player, seat, ""), true));
  if (answer.status >= 400) {
    watch.next = null;
    if (answer.status >= 500) setTimeout(lookAgain, RETRY_MS);
    return tell({ type: "reply", lease, answer });
  }
  if (next === "bot") return;
  const { version } = /** @type {TableView} */ (answer.body);
  if (version > watch.version) tell({ type: "reply", lease, answer });
  watch.version = version;
}
