// Keeping the app on the device: its service worker, its updates, and persistent storage.

import { hosting } from "../js/lib/hosting.js";
import { language } from "../js/lib/i18n.js";
import { engine } from "./engine.js";
import { RELEASE } from "./release.js";

const CHECK_EVERY_MS = 3_600_000;
const [QUIET_MS, LONGEST_WAIT_MS] = [1500, 15_000];

/** It fires "change" whenever its fields do. */
export const installation = Object.assign(new EventTarget(), {
  /** @type {"installing" | "installed" | "not-installed" | "cannot-install" | null} */
  state: null,
  /** Whether a newer version has arrived whole, and waits. */
  update: false,
  /** Whether this page's files are no longer the installed ones. */
  outdated: false,
  /** Whether the server has another release than this page. */
  behind: false,
  /** Whether the browser has promised not to clear the storage by itself. */
  persisted: false,
});

const SCOPE = new URL("../", import.meta.url).href;
const WORKER = `${SCOPE}sw.js`;
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let checked = 0;
let asked = false;
let serversRelease = RELEASE;

/** Install the app, or look for an update to it. */
export async function install() {
  if (!navigator.serviceWorker) return change({ state: "cannot-install" });
  checked = Date.now();
  try {
    const known = await navigator.serviceWorker.getRegistration(SCOPE);
    if (known?.active?.scriptURL === WORKER) {
      registration = known;
      known.update().catch(() => null); // there may be no network
    } else {
      change({ state: "installing" });
      registration = await navigator.serviceWorker.register(WORKER);
    }
  } catch (error) {
    const refused = error instanceof DOMException && error.name === "SecurityError";
    return change({ state: refused ? "cannot-install" : "not-installed" });
  }
  registration.onupdatefound = review;
  await review();
}

/** Follow a server that has been upgraded. @param {string | null} release */
export function noteRelease(release) {
  if (!release || release === serversRelease) return;
  serversRelease = release;
  if (navigator.serviceWorker?.controller?.scriptURL !== WORKER) return change({ outdated: true });
  change({ behind: true });
  void install();
}

/** Move to the waiting version, which a reload then shows. It returns false if another tab is in the way. */
export async function applyUpdate() {
  const waiting = registration?.waiting;
  if (waiting) {
    const active = new Promise((resolve) => waiting.addEventListener("statechange", resolve));
    if (!(await ask(waiting, "activate"))) return false;
    await active;
  }
  return true;
}

/** Wait until the page's requests pause. In Chromium, one that wakes the old service worker while
 * it is making way for the new puts the switch off for minutes.
 */
export function requestsPause() {
  return new Promise((resolve) => {
    const done = () => resolve(requests.disconnect());
    let timer = setTimeout(done, QUIET_MS);
    const requests = new PerformanceObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(done, QUIET_MS);
    });
    requests.observe({ type: "resource" });
    setTimeout(done, LONGEST_WAIT_MS);
  });
}

/** Some browsers put this question to the player, so it waits until there is something to keep. */
export async function askToPersist() {
  if (asked) return;
  asked = true;
  change({ persisted: Boolean(await navigator.storage?.persist?.().catch(() => false)) });
}

async function review() {
  if (!registration) return;
  const { installing, waiting, active } = registration;
  const coming = [installing, waiting].filter((worker) => worker && worker.state !== "redundant");
  for (const worker of [installing, waiting, active]) if (worker) worker.onstatechange = review;
  change({ update: Boolean(active && waiting?.state === "installed") });
  if (active?.state === "activated" && active.scriptURL === WORKER) {
    /** @type {{release: string, whole: boolean}} */
    const { release, whole } = await ask(active, "check");
    if (whole) fetchExtras(active);
    change({ state: whole ? "installed" : "not-installed", outdated: release !== RELEASE });
  } else if (active?.scriptURL !== WORKER && !coming.length) change({ state: "not-installed" });
}

/** Get what else the player may want with no network. Without it, the app is still whole.
 * @param {ServiceWorker} worker
 */
function fetchExtras(worker) {
  // No service worker can answer for the address without its last slash. So the browser is shown
  // the host's redirect from there, which it remembers.
  if (new URL(SCOPE).pathname !== "/") void fetch(SCOPE.slice(0, -1)).catch(() => null);
  if (!hosting.offline || Object(navigator).connection?.saveData) return;
  const paper = /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4";
  worker.postMessage({ sheets: `-${language()}-${paper}.pdf` });
}

/** @template T @param {ServiceWorker} worker @param {"check" | "activate"} question
 * @returns {Promise<T>}
 */
function ask(worker, question) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage(question, [port2]);
  });
}

/** @param {Partial<typeof installation>} fields */
function change(fields) {
  Object.assign(installation, fields).dispatchEvent(new Event("change"));
}

/** Install after the engine's download, which the service worker then finds in the browser's cache.
 * An engine that fails looks for an update too, since that may be its only cure.
 */
function followEngine() {
  if (engine.ready ? installation.state !== "installed" : engine.failure && !checked && mayUpdate())
    install();
}

/** A server's page is not kept on a device where its engine cannot run. */
function mayUpdate() {
  return hosting.offline || navigator.serviceWorker?.controller?.scriptURL === WORKER;
}

followEngine();
engine.addEventListener("change", followEngine);
addEventListener("online", () => checked && install());
document.addEventListener("visibilitychange", () => {
  if (checked && !document.hidden && Date.now() - checked > CHECK_EVERY_MS) install();
});
navigator.storage?.persisted?.().then(
  (persisted) => change({ persisted }),
  () => null,
);
