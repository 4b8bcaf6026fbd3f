// Line icons on a 24 × 24 grid.

import { h } from "../lib/dom.js";

/** @type {Record<string, string>} */
const LINES = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l5 5 9-12",
  play: "M8 5l11 7-11 7z",
  undo: "M8 5L4 9l4 4M4 9h10a5.5 5.5 0 010 11h-4",
  again: "M19 4v5h-5M19 9a8 8 0 10.5 5",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0112 0c0 3-3 4-3 6z",
  book: "M12 7c-2-2-5-2-9-2v13c4 0 7 0 9 2 2-2 5-2 9-2V5c-4 0-7 0-9 2v13",
  list: "M9 7h11M9 12h11M9 17h11M4 7h1M4 12h1M4 17h1",
  more: "M4 12h1.5M11.25 12h1.5M18.5 12H20",
  talk: "M4 5h16v11h-9l-4 4v-4H4z",
  settings:
    "M4 7h9M19 7h1M4 17h1M11 17h9M16 4a3 3 0 100 6 3 3 0 000-6M8 14a3 3 0 100 6 3 3 0 000-6",
  chart: "M4 4v16h16M7 15l4-5 3 3 5-7",
  friend: "M3 5h7v14H3zM14 5h7v14h-7zM6 16h1M17 16h1",
  two: "M8 5a3 3 0 100 6 3 3 0 000-6M17 7a2.5 2.5 0 100 5 2.5 2.5 0 000-5M2 19c0-6 12-6 12 0M17 15c3 0 5 1 5 4",
  learn: "M2 9l10-5 10 5-10 5zM6 12v5c3 3 9 3 12 0v-5",
  puzzle: "M5 8h4c-2-6 8-6 6 0h4v12H5v-4c5 2 5-6 0-4z",
  search: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13M15.5 15.5L21 21",
  day: "M4 6h16v14H4zM4 11h16M8 3v5M16 3v5",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  open: "M12 16V5M7 9l5-5 5 5M5 20h14",
  flag: "M6 21V4h12l-3 4 3 4H6",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M12 9a3 3 0 100 6 3 3 0 000-6",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  edit: "M4 20l1-5L16 4l4 4L9 19z",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  sound: "M4 9v6h4l5 4V5L8 9zM16.5 9a4 4 0 010 6M19 6a8 8 0 010 12",
  mute: "M4 9v6h4l5 4V5L8 9zM17 9.5l5 5M22 9.5l-5 5",
  home: "M3 12l9-8 9 8M6 10v10h12V10",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
};

/** @param {string} name */
export function icon(name) {
  const props = { viewBox: "0 0 24 24", "aria-hidden": true };
  return h("svg.icon", props, h("path", { d: LINES[name] }));
}
