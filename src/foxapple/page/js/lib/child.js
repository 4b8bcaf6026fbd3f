// Whether the page is dealing with a child, who may also share a screen with a grown-up.

import { settings } from "./storage.js";

/** At one screen with a child: tells whether it is the child's turn. @type {(() => boolean) | null} */
let sharing = null;

/** Tell whether the player is a child, or has one at their table on this screen. */
export function childListens() {
  return settings.child || sharing !== null;
}

/** Tell whether the page's words are meant for a child just now. */
export function childAddressed() {
  return sharing?.() ?? settings.child;
}

/** @param {() => boolean} childActs @returns {() => void} leaves the table */
export function seatChild(childActs) {
  sharing = childActs;
  return () => {
    if (sharing === childActs) sharing = null;
  };
}
