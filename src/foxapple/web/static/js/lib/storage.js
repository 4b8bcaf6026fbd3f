// Values in the browser's local storage. With storage blocked, they last until the tab closes.

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @template T @param {string} name @returns {T | undefined} */
export function readStored(name) {
  if (unsaved.has(name)) return /** @type {T} */ (unsaved.get(name));
  try {
    return JSON.parse(localStorage.getItem(`foxapple.${name}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Store a value, and tell whether it will outlast the tab.
 * @param {string} name @param {unknown} value
 */
export function writeStored(name, value) {
  try {
    localStorage.setItem(`foxapple.${name}`, JSON.stringify(value));
    unsaved.delete(name);
    return true;
  } catch {
    unsaved.set(name, JSON.parse(JSON.stringify(value)));
    return false;
  }
}

/**
 * `pace` multiplies every pause between moves; `aids` are the learners' aids that are on.
 * @type {{lang: string, theme: string, sound: boolean, pace: number, aids: Record<string, boolean>}}
 */
export const settings = {
  lang: "",
  theme: "auto",
  sound: false,
  pace: 1,
  aids: {},
  .../** @type {object | undefined} */ (readStored("settings")),
};

/** @param {Partial<typeof settings>} changes */
export function changeSettings(changes) {
  writeStored("settings", Object.assign(settings, changes));
}
