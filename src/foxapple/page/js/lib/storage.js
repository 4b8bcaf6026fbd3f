// Values in the browser's storage. With storage blocked, they last until the tab closes.
//
// A few names are the device's. Every other is one player's: the `heir`, who was here first, has
// the plain names, as when a browser held only one, and the others have "NAME@ID".

import { me } from "../profile/state.js";
import { hosting } from "./hosting.js";

const DEVICE = "visitor player heir settings unsent push.key answers held".split(" ");
const PREFIX = `${hosting.storagePrefix}.`;

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} name @returns {string} */
function keyOf(name) {
  const plain = DEVICE.includes(name) || me.id === (readStored("heir") ?? me.id);
  return PREFIX + (plain ? name : `${name}@${me.id}`);
}

/** @template T @param {string} name @param {"localStorage" | "sessionStorage"} [area]
 * @returns {T | undefined}
 */
export function readStored(name, area = "localStorage") {
  const key = keyOf(name);
  try {
    return JSON.parse(unsaved.get(key) ?? window[area].getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Store a value, and tell whether it will outlast a reload.
 * @param {string} name @param {unknown} value @param {"localStorage" | "sessionStorage"} [area]
 */
export function writeStored(name, value, area = "localStorage") {
  const [key, text] = [keyOf(name), JSON.stringify(value)];
  try {
    if (value === null) window[area].removeItem(key);
    else window[area].setItem(key, text);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, text);
    return false;
  }
}

/** Remove what is stored for anyone but these players. @param {string[]} ids */
export function keepOnly(ids) {
  try {
    for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
      const [name, owner = readStored("heir")] = key.slice(PREFIX.length).split("@");
      if (!DEVICE.includes(name) && !ids.includes(String(owner))) localStorage.removeItem(key);
    }
  } catch {
    // Blocked storage holds nothing.
  }
}

/**
 * `pace` multiplies every pause between moves; `aids` are the learners' aids that are on.
 * `facing` turns the far player's parts of a shared screen toward them.
 * @type {{lang: string, theme: string, sound: boolean, child: boolean, pace: number, facing: boolean,
 *   aids: Record<string, boolean>}}
 */
export const USUAL_SETTINGS = {
  lang: "",
  theme: "auto",
  sound: true,
  child: false,
  pace: 1,
  facing: false,
  aids: {},
};

/** The present player's settings. The device keeps a copy, for the next first paint. */
export const settings = { ...USUAL_SETTINGS, .../** @type {object} */ (readStored("settings")) };

/** The outbox listens here, and carries each change to the host. */
export const settingsListener = { onchange(/** @type {Json} */ _changes) {} };

/** @param {Partial<typeof settings>} changes */
export function changeSettings(changes) {
  writeStored("settings", Object.assign(settings, changes));
  settingsListener.onchange(changes);
}

/** Put the present player's settings in force. One from a file may be of any type. */
export function applySettings() {
  for (const [name, usual] of Object.entries(USUAL_SETTINGS)) {
    const own = me.settings[name] ?? usual;
    Reflect.set(settings, name, typeof own === typeof usual ? own : usual);
  }
  writeStored("settings", settings);
}

// A reload keeps a tab's player, whoever has been chosen in another tab since.
me.id = readStored("player", "sessionStorage") ?? readStored("player") ?? "";
