// Looking at a move before making it. A mouse or the keyboard looks on its way to the move.
// A finger has no way there, so its first tap may only look, and its second then makes the move.

import { redraw } from "../lib/app.js";

/** @type {{piece: string, moment: string, tapped: boolean} | null} */
let looked = null;
let touching = false;

// A touch anywhere else, but for the words about it, puts the piece back.
addEventListener("click", ({ target }) => {
  if (!looked?.tapped || /** @type {Element} */ (target).closest("[data-move], .prompt")) return;
  looked = null;
  redraw();
});

/** Name the present turn, so that a look ends with it. @param {BoardView} view */
function moment(view) {
  return `${view.seat} ${view.legal} ${view.events.at(-1)?.n}`;
}

/** Return the piece that the player is looking at. @param {BoardView} view */
export function lookedAt(view) {
  return looked?.moment === moment(view) ? looked : null;
}

/** Return the handlers of a piece that can be looked at.
 * @param {BoardView} view @param {string} piece its name @param {string} move what it is used for
 * @param {{onMove?: (move: string) => unknown, twoTaps: boolean, onTapped?: () => void}} how
 */
export function lookingProps(view, piece, move, { onMove, twoTaps, onTapped }) {
  const legal = view.legal.includes(move);
  const look = (tapped = false) => {
    looked = { piece, moment: moment(view), tapped };
  };
  const lookAway = () => {
    if (looked?.piece === piece && !looked.tapped) looked = null;
  };
  return {
    onpointerdown: (/** @type {PointerEvent} */ { pointerType }) => {
      touching = pointerType !== "mouse";
    },
    onpointerenter: (/** @type {PointerEvent} */ e) =>
      (e.pointerType === "mouse" || !twoTaps) && look(),
    onpointerleave: lookAway,
    onfocus: (/** @type {{target: Element}} */ e) => e.target.matches(":focus-visible") && look(),
    onblur: lookAway,
    onclick: (/** @type {MouseEvent} */ { detail }) => {
      const tap = twoTaps && touching && detail > 0;
      if (tap && lookedAt(view)?.piece !== piece) {
        look(true);
        onTapped?.();
        if (legal || !view.legal.length) return;
      }
      if (tap && legal) looked = null; // so that its text gives way to the coach's answer
      return onMove?.(move);
    },
  };
}
