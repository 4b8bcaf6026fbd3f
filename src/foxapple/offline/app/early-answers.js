// Lets the home page show before the engine has started, from the engine's own earlier answers.
// A first visit has those that the build got from an empty database.

import { go } from "../js/lib/history.js";
import { readStored, writeStored } from "../js/lib/storage.js";
import { engine, submit } from "./engine.js";
import { RELEASE } from "./release.js";

const FIXED = /^(hello|games)$/;
const CHANGING = /^(tables|preferences\/[^/?]+)$/;
const QUIET_MS = 700;

/** @type {{release: string, bodies: Record<string, unknown>} | undefined} */
const stored = readStored("answers");
/** The last answers, by path. @type {Record<string, unknown>} */
const bodies = stored?.release === RELEASE ? stored.bodies : {};
/** What the home page asks for. */
const paths = new Set(Object.keys(bodies));
/** @type {Promise<Record<string, unknown> | null>} */
const built = fetch(new URL("first-answers.json", import.meta.url))
  .then((response) => response.json())
  .catch(() => null);
let unconfirmed = false;
let timer = 0;

export function atHome() {
  return location.hash.length <= 2;
}

/** Return an answer to a GET that need not wait for the engine, if there is one.
 * @param {string} path @returns {Promise<Offline.Answer | undefined>}
 */
export async function earlyAnswer(path) {
  const first = await built;
  if (!first) return;
  if (FIXED.test(path)) return { status: 200, body: structuredClone(first[path]) };
  if (!CHANGING.test(path) || !atHome()) return;
  paths.add(path);
  if (engine.ready) return void rememberSoon();
  if (!stored) bodies[path] ??= first[path] ?? null;
  if (!(path in bodies)) return;
  unconfirmed = true;
  return { status: 200, body: structuredClone(bodies[path]) };
}

/** Ask again for what is remembered, once the changes have paused. */
export function rememberSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => engine.ready && remember(), QUIET_MS);
}

async function remember() {
  const [shown, before] = [unconfirmed, JSON.stringify(bodies)];
  unconfirmed = false;
  for (const path of paths) {
    /** @type {Offline.Answer} */
    const { status, body } = await new Promise((resolve) =>
      submit({ type: "request", method: "GET", path, token: "", body: "" }, resolve),
    );
    if (status !== 200) return;
    bodies[path] = body;
  }
  writeStored("answers", { release: RELEASE, bodies });
  const outdated = shown && JSON.stringify(bodies) !== before;
  const busy = document.querySelector("dialog[open], [aria-busy=true]");
  if (outdated && atHome() && !busy) go("");
}

engine.addEventListener("change", () => engine.ready && remember());
