// What this browser keeps. With storage blocked, it lasts until the tab closes.

/** @type {Map<string, any>} */
const unsaved = new Map();

/** @param {string} name @returns {any} */
export function readStored(name) {
  try {
    return JSON.parse(localStorage.getItem(`foxapple.${name}`) ?? "null") ?? unsaved.get(name);
  } catch {
    return unsaved.get(name);
  }
}

/** @param {string} name @param {unknown} value */
export function writeStored(name, value) {
  try {
    localStorage.setItem(`foxapple.${name}`, JSON.stringify(value));
  } catch {
    unsaved.set(name, value);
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
  ...readStored("settings"),
};

/** @param {Partial<typeof settings>} changes */
export function changeSettings(changes) {
  writeStored("settings", Object.assign(settings, changes));
}
