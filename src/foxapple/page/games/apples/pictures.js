// The rules' illustrations: positions drawn by the real board.

import { recordOf, replay } from "../../js/board/study.js";
import { h } from "../../js/lib/dom.js";
import { art } from "./art.js";
import { basket } from "./baskets.js";
import { orchard } from "./orchard.js";
import { tokenPicture } from "./tokens.js";

const SQUARE = "g3,r2,g5,r1,r5/r1,g3,r3,g1,g2/r5,P,g1,g5,r3/g5,r5,g2,r2,g1/r3,g3,r1,g5,r5";
const LONG = "g3,r2,g5/r1,r5,r1/>g3,r3,g1/g2,r5,g1/g5,r3,g5/r5,g2,r2/g1,r3,g3/r1,g5,r5";

/** @param {string} start */
async function stillBoard(start) {
  const view = /** @type {ApplesView} */ ((await replay(recordOf("apples", { start }))).steps[0]);
  return () => h("div.still", { inert: true }, orchard({ view, onMove: () => {} }));
}

export async function pictures() {
  const [turn, dog, long] = await Promise.all(
    [`${SQUARE} 0,0 0,0 A -`, `${SQUARE} 0,0 0,0 A d3`, `${LONG} 0,0 0,0 A -`].map(stillBoard),
  );
  return {
    goal: () => [basket("", "g", 11, []), art("picker"), basket("", "r", 11, [])],
    setup: () => ["g1", "r2", "g3", "r5"].map(tokenPicture),
    turn,
    end: () => [basket("", "g", 9, []), basket("", "r", 13, [])],
    dog,
    long,
    rotten: () => [art("token-back-brown"), ["g2", "r4"].map(tokenPicture)],
  };
}
