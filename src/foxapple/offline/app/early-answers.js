// Lets the home page show before the engine has started, from the engine's own earlier answers.
// A first visit has those that the build got from an empty database, whose player has the id "".

import { readStored, writeStored } from "../js/lib/storage.js";
import { me } from "../js/profile/state.js";
import { ask, engine } from "./engine.js";
import { RELEASE } from "./release.js";

const FIXED = /^(hello|games)$/;
const CHANGING = /^(tables$|games\/\w+\/progress|device\/)/;
const QUIET_MS = 700;

/** The last answers, by path with no query.
 * @type {{release: string, player: string, bodies: Json} | undefined}
 */
const stored = readStored("answers");
/** The method of each request that the home page makes. @type {Map<string, string>} */
const asked = new Map();
/** @type {Promise<Json | null>} */
const built = fetch(new URL("first-answers.json", import.meta.url))
  .then((response) => response.json())
  .catch(() => null);
let timer = 0;

export function atHome() {
  return location.hash.length <= 2;
}

/** Return an answer that need not wait for the engine, if there is one.
 * @param {string} method @param {string} path @param {string} player
 * @returns {Promise<Offline.Answer | undefined>}
 */
export async function earlyAnswer(method, path, player) {
  const [first, [name]] = [await built, path.split("?")];
  if (first && FIXED.test(path)) return { status: 200, body: structuredClone(first[path]) };
  const greeting = path.startsWith("device/");
  if (!CHANGING.test(path) || !(greeting || (method === "GET" && atHome()))) return;
  if (!asked.has(path)) rememberSoon();
  asked.set(path, method);
  const known = stored?.release === RELEASE && stored.player === player && stored.bodies;
  const bodies = known || (stored || player ? null : first);
  const body = bodies?.[name];
  if (body && !engine.ready) return { status: 200, body: structuredClone(body) };
}

/** Ask again for what is remembered, once the changes have paused. */
export function rememberSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => engine.ready && me.id && remember(me.id), QUIET_MS);
}

/** @param {string} player */
async function remember(player) {
  const bodies = stored?.release === RELEASE && stored.player === player ? stored.bodies : {};
  for (const [path, method] of asked) {
    const { status, body } = await ask({ method, path, player, seat: "", body: "" });
    if (status !== 200) return;
    bodies[path.split("?")[0]] = body;
  }
  writeStored("answers", { release: RELEASE, player, bodies });
}
