// The lessons' deals and moves.

import { range } from "../../js/lib/dom.js";
import { SUITS } from "./notation.js";

/** @param {string} rules @param {string} gems for each space from `low` up @param {number} low
 * @param {string} cards A's hand, B's hand and the decree
 */
function deal(rules, gems, low, cards) {
  const deck = SUITS.flatMap((suit) => range(10).map((index) => `${suit}${index + 1}`));
  const dealt = [...new Set([...cards.split(/ +/), ...deck])];
  const spaces = Object.fromEntries([...gems].map((count, index) => [low + index, count]));
  const board = { score: 0, tiles: 3, spaces };
  return { options: { rules, board }, first: "A", deals: [dealt, dealt, dealt] };
}

const BASICS = "D8 R1 R4 S6 S10 D10 S8 D7 D9 S9 D5  D4 R10 R6 R8 S1 D1 S3 R2 R3 D2 R5  S4";
const ABILITIES = "D8 D10 R3 R2 R6 S7 D4 D6 S8 S10 R10  D1 D5 R4 D9 R8 S6 S1 S2 R1 R5 D2  S4";

/** @type {Record<string, Lesson>} */
export const lessons = {
  basics: {
    title: "page.lesson.duet.basics",
    steps: [
      { text: "page.lesson.duet.basics.1", start: deal("basic", "12002010", -3, BASICS) },
      { text: "page.lesson.duet.basics.2" },
      { text: "page.lesson.duet.basics.3", expect: ["A D8"], point: true, replies: ["B D4"] },
      {
        text: "page.lesson.duet.basics.4",
        expect: ["A R1"],
        point: true,
        replies: ["B R10", "B R6"],
      },
      { text: "page.lesson.duet.basics.5", expect: ["A R4"], replies: ["B R8"] },
      { text: "page.lesson.duet.basics.6", expect: ["A S6"] },
      { text: "page.lesson.duet.basics.7", expect: ["A S10"], replies: ["B S1"] },
      { text: "page.lesson.duet.basics.8", expect: ["A D10"], point: true, replies: ["B D1"] },
      { text: "page.lesson.duet.basics.9" },
      { text: "page.lesson.duet.basics.10", expect: ["A S8"], replies: ["B S3"] },
      { text: "page.lesson.duet.basics.11" },
    ],
  },
  abilities: {
    title: "page.lesson.duet.abilities",
    steps: [
      { text: "page.lesson.duet.abilities.1", start: deal("full", "001110200", -4, ABILITIES) },
      { text: "page.lesson.duet.abilities.2", expect: ["A D8"], point: true, replies: ["B D1"] },
      { text: "page.lesson.duet.abilities.3", expect: ["A move 2"] },
      { text: "page.lesson.duet.abilities.4", expect: ["A D10"], point: true, replies: ["B D5"] },
      { text: "page.lesson.duet.abilities.5", expect: ["A move -3"] },
      { text: "page.lesson.duet.abilities.6", expect: ["A R3"], point: true },
      { text: "page.lesson.duet.abilities.7", expect: ["A foxes A"] },
      {
        text: "page.lesson.duet.abilities.8",
        expect: ["A swap R2"],
        point: true,
        replies: ["B R4", "B D9"],
      },
      { text: "page.lesson.duet.abilities.9", expect: ["A R6"] },
      { text: "page.lesson.duet.abilities.10", expect: ["A S7"], point: true },
      {
        text: "page.lesson.duet.abilities.11",
        expect: ["A give S4"],
        point: true,
        replies: ["B give R8", "B S6"],
      },
      { text: "page.lesson.duet.abilities.12" },
    ],
  },
};
