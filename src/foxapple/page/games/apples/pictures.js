// The rules' illustrations: positions drawn by the real board.

import { recordOf, replay } from "../../js/board/study.js";
import { h } from "../../js/lib/dom.js";
import { shared } from "../../js/ui/art.js";
import { art } from "./art.js";
import { basket } from "./baskets.js";
import { orchard } from "./orchard.js";
import { tokenPicture } from "./tokens.js";

const SQUARE = "g3,r2,g5,r1,r5/r1,g3,r3,g1,g2/r5,P,g1,g5,r3/g5,r5,g2,r2,g1/r3,g3,r1,g5,r5 0,0 0,0";
const LONG = "g3,r2,g5/r1,r5,r1/>g3,r3,g1/g2,r5,g1/g5,r3,g5/r5,g2,r2/g1,r3,g3/r1,g5,r5 0,0 0,0";
/** Only a green 5 is left in the picker's lines. */
const LATE = "g3,.,g5,r1,r5/r1,.,r3,g1,g2/.,P,.,g5,./g5,.,g2,r2,g1/r3,.,r1,g5,r5 7,5 1,10";

/** @param {string} start */
async function stillBoard(start) {
  const view = /** @type {ApplesView} */ ((await replay(recordOf("apples", { start }))).steps[0]);
  return () => h("div.still", { inert: true }, orchard({ view, onMove: () => {} }));
}

/** @param {number} green @param {number} red */
function baskets(green, red) {
  return [basket("", "g", green), basket("", "r", red)];
}

export async function pictures() {
  const positions = [
    `${SQUARE} A -`,
    `${SQUARE} A d3`,
    `${LONG} A -`,
    `${LATE} A -`,
    `${LATE} A d2`,
    `${LATE.replace("P,.,g5", "P,.,.")} A -`,
    `${LATE} B d3?`,
  ];
  const [turn, dog, long, forced, guard, stranded, stuck] = await Promise.all(
    positions.map(stillBoard),
  );
  return () => ({
    "short.1": () => art("token-back"),
    "short.2": () => art("picker"),
    "short.3": () => shared.art("star"),
    "short.4": () => art("apple-r"),
    "short.5": () => art("tree-g"),
    short: turn,
    goal: () => baskets(11, 11),
    setup: () => ["g1", "r2", "g3", "r5"].map(tokenPicture),
    turn,
    end: () => baskets(9, 13),
    dog,
    long,
    rotten: () => [art("token-back-brown"), ["g2", "r4"].map(tokenPicture)],
    pass: () => [forced(), baskets(7, 5)],
    eleven: () => baskets(11, 6),
    tie: stranded,
    guard,
    stuck,
  });
}
