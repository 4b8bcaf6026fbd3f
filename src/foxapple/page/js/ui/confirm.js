// A yes-or-no question in the dialog.

import { closeDialog, openDialog } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { gameText } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { button, row } from "./widgets.js";

/**
 * @param {"undo" | "resign" | "give-up" | "call-off" | "remove" | "rash" | "sign-out"
 *   | "delete-profile" | "unfriend" | "leave" | "withdraw"} question
 * @param {RegisteredGame} [game] the game that may reword it
 * @returns {Promise<boolean>}
 */
export function confirm(question, game) {
  return new Promise((resolve) => {
    const agree = () => {
      resolve(true);
      closeDialog();
    };
    openDialog({
      title: () => gameText(game, `ask.${question}.title`),
      draw: () => [
        h("p", {}, gameText(game, `ask.${question}`)),
        row(
          button(t("page.cancel"), closeDialog),
          button(gameText(game, `ask.${question}.yes`), agree, { look: "primary" }),
        ),
      ],
      onclose: () => resolve(false),
    });
  });
}
