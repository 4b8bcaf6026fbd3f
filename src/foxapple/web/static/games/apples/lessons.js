// The lesson's positions and moves.

const OPENING = "g3,r2,g5,r1,r5/r1,g3,r3,g1,g2/r5,g1,P,g5,r3/g5,r5,g2,r2,g1/r3,g3,r1,g5,r5";
const CAREFUL = ".,g5,.,r1,./r3,.,g3,.,g2/r5,P,g3,.,r2/.,g5,.,r2,./g1,.,r1,.,r5";
const TRAP = "g1,.,r3,.,g1/.,g5,.,r1,./.,r1,P,.,g1/g2,.,.,.,./.,r5,.,g2,r2";
const EXACT = ".,r1,.,g2,./g3,.,.,r3,g1/.,g5,r2,P,./r5,.,.,r5,./.,g1,.,.,g2";
const STRANDED = "g5,.,.,.,./.,.,.,r5,./.,r1,P,g1,./.,.,.,g2,./r3,.,.,.,g5";

/** @type {Record<string, Lesson>} */
export const lessons = {
  basics: {
    title: "page.lesson.apples.basics",
    steps: [
      { text: "page.lesson.apples.basics.1", start: { start: `${OPENING} 0,0 0,0 A -` } },
      { text: "page.lesson.apples.basics.2", expect: ["d3"], point: true, replies: ["d1"] },
      { text: "page.lesson.apples.basics.3", expect: ["e1"], replies: ["e2"] },
      { text: "page.lesson.apples.basics.4" },
      {
        text: "page.lesson.apples.basics.5",
        start: { start: `${CAREFUL} 9,8 7,6 A -` },
        expect: ["e3"],
      },
      {
        text: "page.lesson.apples.basics.6",
        start: { start: `${TRAP} 6,7 8,9 A -` },
        expect: ["b3"],
        replies: ["e3"],
      },
      {
        text: "page.lesson.apples.basics.7",
        start: { start: `${STRANDED} 9,8 7,6 A -` },
        expect: ["b3"],
      },
      {
        text: "page.lesson.apples.basics.8",
        start: { start: `${EXACT} 11,8 9,10 A -` },
        expect: ["d2"],
      },
      { text: "page.lesson.apples.basics.9" },
    ],
  },
};
