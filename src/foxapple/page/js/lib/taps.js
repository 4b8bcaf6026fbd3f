// The one guard against presses that nobody meant, for every control of every screen.
//
// - A button takes no press while its last one is still being handled.
// - The second half of a double tap counts only on the control that took the first half, and only
//   while that still does the same. A button that leads onward, or is risky, never takes it.
// - A finger takes no piece just after someone else has made the board shift.
// - A key that an input method uses to compose a word reaches no handler.

import { purposeOf } from "./dom.js";

const DOUBLE_TAP_MS = 450;
const FINGER_PX = 24;
/** About how long it takes to notice a shift, and hold the finger back. */
const SHIFT_MS = 600;
const CONTROLS = "button, a, summary, input, [data-move], [role=button], [tabindex]";
/** Safari ends the composition before it sends the key, which then has only this code. */
const COMPOSING_KEY_CODE = 229;

/** The buttons whose press is being handled, each with its purpose then.
 * @type {Map<Element, {purpose: string}>}
 */
const busy = new Map();
/** @type {{tap: MouseEvent, control: Element, purpose: string} | null} */
let last = null;
let byMouse = true;
let shifted = -Infinity;

/** Note that the board may be about to move on the screen, through no press of the player's. */
export function noteShift() {
  shifted = performance.now();
}

/** Run an event's handler. A button is busy until the handler of its click is done.
 * @param {Element | null} button what was clicked, if anything @param {() => unknown} handle
 */
export async function whileBusy(button, handle) {
  if (!button?.matches(".button")) return handle();
  if (busy.has(button)) return;
  const work = { purpose: purposeOf(button) };
  busy.set(button, work);
  button.setAttribute("aria-busy", "true");
  try {
    await handle();
  } finally {
    if (busy.get(button) === work) release(button);
  }
}

/** Free the busy buttons that a redraw has given another job. */
export function releaseChanged() {
  for (const [button, { purpose }] of busy) if (purpose !== purposeOf(button)) release(button);
}

/** @param {Element} button */
function release(button) {
  busy.delete(button);
  button.removeAttribute("aria-busy");
}

/** A mouse counts its own clicks. Phones do not all count taps. @param {MouseEvent} tap */
function isSecondHalf({ timeStamp, detail, clientX, clientY }) {
  if (!last || timeStamp - last.tap.timeStamp > DOUBLE_TAP_MS) return false;
  if (byMouse) return detail > 1;
  return Math.hypot(clientX - last.tap.clientX, clientY - last.tap.clientY) < FINGER_PX;
}

/** @param {MouseEvent} tap */
function check(tap) {
  if (!tap.detail) return; // the keyboard's
  const target = /** @type {Element} */ (tap.target);
  const control = target.closest("label") ?? target.closest(CONTROLS) ?? target;
  const purpose = purposeOf(control);
  // A finger's first tap only looks at a move, where a mouse's first click has made it.
  const once = control.matches(byMouse ? ".primary, .risky, [data-move]" : ".primary, .risky");
  const misplaced =
    !byMouse && control.matches("[data-move]") && tap.timeStamp - shifted < SHIFT_MS;
  const unmeant =
    misplaced ||
    (isSecondHalf(tap) && (once || control !== last?.control || purpose !== last.purpose));
  if (unmeant) {
    tap.preventDefault();
    tap.stopImmediatePropagation();
  }
  // However long a finger drums on a risky button, each tap is the second half of the one before.
  if (tap.type === "click" && (!unmeant || control.matches(".risky"))) {
    last = { tap, control, purpose };
  }
}

/** Start guarding. @param {() => void} drawNow does at once any redraw that is due */
export function guardPresses(drawNow) {
  let clickedInThisFrame = false;
  /** @template {Event} E @param {string} type @param {(event: E) => unknown} listener */
  const first = (type, listener) =>
    addEventListener(type, /** @type {EventListener} */ (listener), true);
  first("pointerdown", (/** @type {PointerEvent} */ { pointerType }) => {
    byMouse = pointerType === "mouse";
  });
  // A second press within one frame must find the controls as the first has left them.
  for (const type of ["mousedown", "keydown"]) first(type, () => clickedInThisFrame && drawNow());
  first("mousedown", check);
  first("click", check);
  first("click", () => {
    clickedInThisFrame = true;
    requestAnimationFrame(() => {
      clickedInThisFrame = false;
    });
  });
  first("keydown", (/** @type {KeyboardEvent} */ key) => {
    if (key.isComposing || key.keyCode === COMPOSING_KEY_CODE) key.stopImmediatePropagation();
  });
}
