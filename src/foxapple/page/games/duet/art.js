// The pictures of the Duet, by name.

import { artFolder } from "../../js/ui/art.js";

export const { art, artUrl, sprite } = artFolder(new URL("art/", import.meta.url));

/** The colour of the ground in each place of the journey, which its picture ends in.
 * @type {Record<string, string>}
 */
const GROUNDS = {
  edge: "#39703f",
  brook: "#2c6b4d",
  clearing: "#3f6b3c",
  stars: "#1c3a4a",
  song: "#2f3558",
  gazelle: "#5f5c2b",
  den: "#54402a",
  gift: "#1d5150",
  spell: "#33245a",
  marsh: "#35574f",
  thicket: "#1a3a2b",
  cage: "#28543d",
};

/** Return where a stage is played. Any other game is played by the cage. @param {string} [stage] */
export function placeOf(stage = "") {
  const name = Object.hasOwn(GROUNDS, stage) ? stage : "cage";
  return { name, ground: GROUNDS[name], picture: artUrl(`place-${name}`) };
}
