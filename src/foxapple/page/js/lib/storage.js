// Values in the browser's local storage. With storage blocked, they last until the tab closes.

import { hosting } from "./hosting.js";

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template T @param {string} name @returns {T | undefined} */
export function readStored(name) {
  if (unsaved.has(name)) return /** @type {T} */ (unsaved.get(name));
  try {
    return (
      JSON.parse(localStorage.getItem(`${hosting.storagePrefix}.${name}`) ?? "null") ?? undefined
    );
  } catch {
    return undefined;
  }
}

/** Store a value, and tell whether it will outlast the tab.
 * @param {string} name @param {unknown} value
 */
export function writeStored(name, value) {
  try {
    localStorage.setItem(`${hosting.storagePrefix}.${name}`, JSON.stringify(value));
    unsaved.delete(name);
    return true;
  } catch {
    unsaved.set(name, JSON.parse(JSON.stringify(value)));
    return false;
  }
}

/**
 * `pace` multiplies every pause between moves; `aids` are the learners' aids that are on.
 * `facing` turns the far player's parts of a shared screen toward them.
 * @type {{lang: string, theme: string, sound: boolean, pace: number, facing: boolean,
 *   aids: Record<string, boolean>}}
 */
export const settings = {
  lang: "",
  theme: "auto",
  sound: false,
  pace: 1,
  facing: false,
  aids: {},
  .../** @type {object | undefined} */ (readStored("settings")),
};

/** @param {Partial<typeof settings>} changes */
export function changeSettings(changes) {
  writeStored("settings", Object.assign(settings, changes));
}

/** Forget all that this browser keeps of its profile, and keep only its settings. */
export function forgetProfile() {
  unsaved.clear();
  try {
    const prefix = `${hosting.storagePrefix}.`;
    const kept = [`${prefix}settings`, `${prefix}visitor`];
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(prefix) && !kept.includes(key)) localStorage.removeItem(key);
    }
  } catch {
    // Blocked storage holds nothing.
  }
}
