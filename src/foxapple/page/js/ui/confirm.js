// Questions in the dialog.

import { closeDialog, openDialog, redraw } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { gameText } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { settings } from "../lib/storage.js";
import { button } from "./widgets.js";

/** At the normal pace, the risky answer can be given only after this long. */
const READING_MS = 900;

/** Ask before something that cannot be taken back. The safe answer is the prominent one.
 * @param {"undo" | "resign" | "give-up" | "call-off" | "remove" | "rash" | "sign-out"
 *   | "delete-profile" | "unfriend" | "leave" | "withdraw" | "typed"
 *   | "next-round" | "leave-room" | "expel" | "close-room"} question
 * @param {RegisteredGame} [game] the game that may reword it
 * @param {Child} [picture] shows what would happen
 * @returns {Promise<boolean>}
 */
export function confirm(question, game, picture) {
  return new Promise((resolve) => {
    const agree = () => {
      resolve(true);
      closeDialog();
    };
    const risky = { look: "quiet.risky", disabled: true };
    const cancelWait = screenLife().after(READING_MS * settings.pace, () => {
      risky.disabled = false;
      redraw();
    });
    const safe = () => t(question === "rash" ? "page.ask.rash.no" : "page.cancel");
    openDialog({
      title: () => gameText(game, `ask.${question}.title`),
      draw: () => [
        picture,
        h("p", {}, gameText(game, `ask.${question}`)),
        button(safe(), closeDialog, { icon: "undo", look: "primary.big", key: "safe" }),
        button(gameText(game, `ask.${question}.yes`), agree, risky),
      ],
      onclose: () => {
        cancelWait();
        resolve(false);
      },
    });
  });
}

/** Ask in a sheet. Return what `answer` is given, or undefined if the sheet is closed.
 * @template T @param {string} title a key @param {(answer: (value: T) => void) => Child} draw
 * @returns {Promise<T | undefined>}
 */
export function ask(title, draw) {
  const asked = new Promise((resolve) => {
    const answer = (/** @type {T} */ value) => {
      resolve(value);
      closeDialog();
    };
    const onclose = () => resolve(undefined);
    openDialog({ title: () => t(title), draw: () => draw(answer), onclose });
  });
  return screenLife().bind(asked);
}
