// Changes that nobody waits for. Each stays on the device, under its player, until the host answers.

import { me } from "../profile/state.js";
import { notify } from "./app.js";
import { pageLife } from "./lifetime.js";
import { Refusal, send } from "./request.js";
import { readStored, settingsListener, writeStored } from "./storage.js";

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 30_000;

/** @typedef {{player: string, path: string, body: Partial<Player> & Json}} Unsent */

/** @type {Promise<void> | null} */
let sending = null;
let failures = 0;
let cancelRetry = () => {};

/** @returns {Unsent[]} */
export function unsent() {
  return readStored("unsent") ?? [];
}

/** @param {Unsent} entry */
function without(entry) {
  return unsent().filter((each) => JSON.stringify(each) !== JSON.stringify(entry));
}

/** Post something that may safely arrive twice. @param {string} path @param {Json} body */
export function postLater(path, body) {
  writeStored("unsent", [...unsent(), { player: me.id, path, body }]);
  void sendOutbox();
}

/** Return a player with some changes. Each setting replaces only itself.
 * @template {Partial<Player>} P @param {P} player @param {Partial<Player>} changes @returns {P}
 */
export function changed(player, changes) {
  return { ...player, ...changes, settings: { ...player.settings, ...changes.settings } };
}

/** Change the player's name, face or settings. @param {Partial<Player>} changes */
export function changeMe(changes) {
  Object.assign(me, changed(me, changes));
  const earlier = unsent().find(({ player, path }) => player === me.id && path === "player");
  if (earlier) writeStored("unsent", without(earlier));
  postLater("player", changed(earlier?.body ?? {}, changes));
}

/** Send what waits. If the host is away, this ends, and tries again by itself. */
export function sendOutbox() {
  sending ??= sendAll().finally(() => {
    sending = null;
  });
  return sending;
}

async function sendAll() {
  cancelRetry();
  await null; // what is added in the same breath goes too
  for (let [entry] = unsent(); entry; [entry] = unsent()) {
    const { player, path, body } = entry;
    const method = path === "player" ? "PATCH" : "POST";
    try {
      await send(method, path, { body, player, life: pageLife, quiet: true });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.temporary) {
        const wait = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** failures++);
        cancelRetry = pageLife.after(wait, sendOutbox);
        return;
      }
      notify([{ key: "page.error.unsent" }, error.reason]);
    }
    failures = 0;
    writeStored("unsent", without(entry));
  }
}

settingsListener.onchange = (settings) => changeMe({ settings });
addEventListener("online", sendOutbox);
