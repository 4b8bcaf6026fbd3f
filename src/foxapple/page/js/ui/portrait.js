// People's pictures: the avatar that they chose, or else their first letter.

import { h } from "../lib/dom.js";
import { shared } from "./art.js";

export const AVATARS = /** @type {const} */ ([
  "fox",
  "hare",
  "bear",
  "hedgehog",
  "cat",
  "frog",
  "mouse",
  "deer",
]);

/** Draw an avatar, if it is one that we have. @param {string | undefined} name @param {Mood} [mood] */
export function avatarArt(name, mood) {
  const known = AVATARS.some((each) => each === name);
  return known && shared.art(mood ? `avatars/${name}-${mood}` : `avatars/${name}`);
}

/** @param {Partial<Person>} person */
export function portrait({ name = "", face }) {
  const picture = avatarArt(face) || [...name][0]?.toUpperCase() || shared.art("avatars/fox");
  return h("span.avatar.likeness", { "aria-hidden": true }, picture);
}
