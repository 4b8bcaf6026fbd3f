// The lesson's positions and moves. The catalogue holds each step's words, by its number.

const OPENING = "g3,r2,g5,r1,r5/r1,g3,r3,g1,g2/r5,g1,P,g5,r3/g5,r5,g2,r2,g1/r3,g3,r1,g5,r5";
const CAREFUL = ".,g5,.,r1,./r3,.,g3,.,g2/r5,P,g3,.,r2/.,g5,.,r2,./g1,.,r1,.,r5";
const TRAP = "g1,.,r3,.,g1/.,g5,.,r1,./.,r1,P,.,g1/g2,.,.,.,./.,r5,.,g2,r2";
const EXACT = ".,r1,.,g2,./g3,.,.,r3,g1/.,g5,r2,P,./r5,.,.,r5,./.,g1,.,.,g2";
const STRANDED = "g5,.,.,.,./.,.,.,r5,./.,r1,P,g1,./.,.,.,g2,./r3,.,.,.,g5";

/** @type {Record<string, LessonStep[]>} */
export const lessons = {
  basics: [
    { start: { start: `${OPENING} 0,0 0,0 A -` } },
    { expect: ["d3"], point: true, replies: ["d1"] },
    { expect: ["e1"], replies: ["e2"] },
    {},
    { start: { start: `${CAREFUL} 9,8 7,6 A -` }, expect: ["e3"] },
    { start: { start: `${TRAP} 6,7 8,9 A -` }, expect: ["b3"], replies: ["e3"] },
    { start: { start: `${STRANDED} 9,8 7,6 A -` }, expect: ["b3"] },
    { start: { start: `${EXACT} 11,8 9,10 A -` }, expect: ["d2"] },
    {},
  ],
};
