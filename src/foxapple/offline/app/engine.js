// The page's end of the worker. It starts it, hands it jobs, and starts it anew after a failure.

import { hosting } from "../js/lib/hosting.js";
import { readStored } from "../js/lib/storage.js";
import { refusal } from "./refusal.js";

/** The name of the stored file, of its lock and of its channel. A server that takes a static
 * site's address finds that site's games under the same name.
 */
export const STORAGE = `foxapple ${new URL("../", import.meta.url).pathname} games`;

/** It fires "change" whenever its fields do, and "saved" or "synced" for each change of its file. */
export const engine = Object.assign(new EventTarget(), {
  ready: false,
  /** How much has been downloaded, from 0 to 1. */
  share: 0,
  /** @type {Offline.Reason | null} */
  failure: null,
  /** The browser's own words for the failure. */
  detail: "",
});

/** @type {Map<string, {job: Offline.Leased, onanswer: (answer: Offline.Answer) => void}>} */
const jobs = new Map();
/** @type {Worker | null} */
let worker = null;

/** Start the worker, unless it is running. */
export function startEngine() {
  if (worker) return;
  change({ ready: false, share: 0, failure: null, detail: "" });
  if (!isSecureContext) return fail("insecure");
  if (!navigator.locks || !globalThis.Worker) return fail("unsupported");
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = (event) => {
    event.preventDefault();
    fail(event.message ? "start" : "download", event.message);
  };
  post({ type: "start", storage: STORAGE, lease: newLease() });
  for (const { job } of jobs.values()) post(job);
}

/** Have the worker do a job until `signal` ends it. A request has one answer, and a watch many.
 * @param {Offline.Job} wish @param {(answer: Offline.Answer) => void} onanswer
 * @param {AbortSignal} [signal]
 */
export function submit(wish, onanswer, signal) {
  if (signal?.aborted) return;
  const job = { ...wish, lease: newLease() };
  jobs.set(job.lease, { job, onanswer });
  signal?.addEventListener(
    "abort",
    () => end(job.lease) && post({ type: "drop", lease: job.lease }),
  );
  if (worker) post(job);
  else startEngine();
}

/** @param {Offline.Asking} request @param {AbortSignal} [signal]
 * @returns {Promise<Offline.Answer>}
 */
export function ask(request, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason));
    submit({ type: "request", ...request }, resolve, signal);
  });
}

/** @param {Offline.Call} name @returns {Promise<Offline.Answer>} */
export function call(name, text = "") {
  if (engine.failure) return Promise.resolve(refusal(engine.failure));
  return new Promise((resolve) => submit({ type: "call", name, text }, resolve));
}

/** @param {Offline.FromWorker} message */
function hear(message) {
  if (message.type === "progress") change({ share: message.share });
  if (message.type === "ready") change({ ready: true });
  if (message.type === "saved")
    engine.dispatchEvent(new Event(message.synced ? "synced" : "saved"));
  if (message.type === "failed") fail(message.reason, message.detail);
  if (message.type === "reply") reply(message.lease, message.answer);
}

/** @param {string} lease @param {Offline.Answer} answer */
function reply(lease, answer) {
  const entry = jobs.get(lease);
  if (entry?.job.type !== "watch") end(lease);
  entry?.onanswer(answer);
}

/** @param {Offline.Reason} failure */
function fail(failure, detail = "") {
  stop();
  change({ ready: false, failure, detail });
  for (const lease of [...jobs.keys()]) reply(lease, refusal(failure));
}

function stop() {
  worker?.terminate();
  worker = null;
}

/** See leases.js. */
function newLease() {
  return URL.createObjectURL(new Blob(["wanted"]));
}

/** @param {string} lease */
function end(lease) {
  URL.revokeObjectURL(lease);
  return jobs.delete(lease);
}

/** @param {Offline.ToWorker} message */
function post(message) {
  worker?.postMessage(message);
}

/** @param {Partial<typeof engine>} fields */
function change(fields) {
  Object.assign(engine, fields).dispatchEvent(new Event("change"));
}

// A page that the browser keeps for Back is frozen, and its worker could be holding the storage.
addEventListener("pagehide", stop);
addEventListener(
  "pageshow",
  ({ persisted }) => persisted && (engine.ready || jobs.size) && startEngine(),
);

// It takes longest, so it starts first. But on a first visit the page's own files come before it.
if (hosting.offline ? navigator.serviceWorker?.controller : lastHeld()) startEngine();

/** What the engine held when it last was the host. @returns {Offline.Held | undefined} */
export function lastHeld() {
  return readStored("held");
}
