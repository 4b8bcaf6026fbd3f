// The second half of a double tap counts only on the control that took the first half, and only
// while that still does the same. A primary button leads onward, so it takes just the first.

import { purposeOf } from "./dom.js";

const DOUBLE_TAP_MS = 450;
const FINGER_PX = 24;
const CONTROLS = "button, a, summary, input, [data-move], [role=button], [tabindex]";

export function guardDoubleTaps() {
  /** @type {{tap: MouseEvent, control: Element, purpose: string} | null} */
  let first = null;
  let byMouse = true;

  /** A mouse counts its own clicks. Phones do not all count taps. @param {MouseEvent} tap */
  const follows = ({ timeStamp, detail, clientX, clientY }) => {
    if (!first || timeStamp - first.tap.timeStamp > DOUBLE_TAP_MS) return false;
    if (byMouse) return detail > 1;
    return Math.hypot(clientX - first.tap.clientX, clientY - first.tap.clientY) < FINGER_PX;
  };

  /** @param {MouseEvent} tap */
  const check = (tap) => {
    if (!tap.detail) return; // the keyboard's
    const target = /** @type {Element} */ (tap.target);
    const control = target.closest("label") ?? target.closest(CONTROLS) ?? target;
    const purpose = purposeOf(control);
    const same = control === first?.control && purpose === first.purpose;
    if (follows(tap) && (!same || control.matches(".primary"))) {
      tap.preventDefault();
      tap.stopImmediatePropagation();
    } else if (tap.type === "click") {
      first = { tap, control, purpose };
    }
  };

  const notePointer = (/** @type {PointerEvent} */ { pointerType }) => {
    byMouse = pointerType === "mouse";
  };
  addEventListener("pointerdown", notePointer, true);
  addEventListener("mousedown", check, true);
  addEventListener("click", check, true);
}
