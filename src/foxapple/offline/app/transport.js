// The offline app's transport, which its build puts in the place of js/lib/transport.js.

import { hosting } from "../js/lib/hosting.js";
import { earlyAnswer, rememberSoon } from "./early-answers.js";
import { ask, engine, submit } from "./engine.js";
import { askToPersist } from "./installation.js";
import { refusal } from "./refusal.js";

/** @type {Transport["request"]} */
export async function request({ method, path, body, who, quiet, signal }) {
  let player = who["x-player"];
  const early = await (path.startsWith("print/") ? sheet(path) : earlyAnswer(method, path, player));
  if (early) return { ...early, release: null };
  const greeting = path.startsWith("device/");
  // What nobody waits for must not start a failed engine again and again.
  if (engine.failure && quiet && !greeting) return { ...refusal(engine.failure), release: null };
  const sent = { method, path, player, seat: who["x-seat"], body: JSON.stringify(body) ?? "" };
  if (!player && !greeting) {
    // A first visit acts before the engine has said who its player is.
    const first = await ask({ ...sent, method: "POST", path: "device/offline", body: "" }, signal);
    if (first.status >= 400) return { ...first, release: null };
    ({ player } = /** @type {Greeting} */ (first.body));
  }
  const answer = await ask({ ...sent, player }, signal);
  if (method !== "GET" && answer.status < 400) {
    rememberSoon();
    if (!greeting) void askToPersist();
  }
  return { ...answer, release: null };
}

/** The page looks again once the engine runs, and, away from a table, whenever a tab has saved.
 * @param {() => void} nudge @param {AbortSignal} signal
 */
function watchInbox(nudge, signal) {
  const tabs = new BroadcastChannel(`${hosting.storagePrefix} games`);
  tabs.onmessage = () => location.hash.startsWith("#/table/") || nudge();
  signal.addEventListener("abort", () => tabs.close());
  engine.addEventListener("change", () => engine.ready && nudge(), { signal });
  if (engine.ready) nudge();
}

/** @type {Transport["watch"]} */
export function watch({ id, who, onmessage, onstate, signal }) {
  if (!id) return watchInbox(() => onmessage({ type: "inbox" }), signal);
  /** @param {Offline.Answer} answer */
  const pass = ({ status, body }) => {
    onstate(true);
    rememberSoon();
    if (status < 400) onmessage({ type: "view", view: /** @type {TableView} */ (body) });
    else onmessage({ type: "error", detail: "", .../** @type {{error: Message}} */ (body) });
  };
  submit({ type: "watch", id, player: who["x-player"], seat: who["x-seat"] }, pass, signal);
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
