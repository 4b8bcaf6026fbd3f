// The name, in drawn letters: its "o" is a fruit, and it ends in a fox's tail.

import { h } from "../lib/dom.js";

/** A letter's round part. @param {number} x its left edge */
const bowl = (x) => `M${x} 23a8.5 8.5 0 1017 0 8.5 8.5 0 10-17 0`;

export function wordmark() {
  return h(
    "svg.wordmark",
    { viewBox: "0 0 214 46", "aria-hidden": true },
    h("path.tail", { d: "M183 36c22 9 34-9 27-31-6 7-17 7-18 18-1 7-4 11-9 13z" }),
    h("path.tail-tip", { d: "M210 5c-4 4-10 6-14 10l5 1 2 5 4-4 5 3q0-8-2-15z" }),
    h("path.first", { d: "M5 32V9q0-3 3-3h12M5 19h10M47 14l14 18M61 14L47 32" }),
    h("path.fruit", { d: "M31 15c-5-5-12-1-12 7 0 8 6 15 12 12 6 3 12-4 12-12 0-8-7-12-12-7z" }),
    h("path.sprout", { d: "M31 14c-1-7 4-11 11-10-1 6-5 9-11 10z" }),
    h("path.shine", { d: "M24 23q0-4 3-5" }),
    h("path.second", {
      d: `${bowl(69)}M86 14v18M96 14v27${bowl(96)}M123 14v27${bowl(123)}M150 5v22q0 5 5 5M163 23h17a8.5 8.5 0 10-2.5 6`,
    }),
  );
}
