// A yes-or-no question in the dialog.

import { closeDialog, openDialog } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, row } from "./widgets.js";

/**
 * @param {string} key the question; `key.title` and `key.yes` go with it
 * @returns {Promise<boolean>}
 */
export function confirm(key) {
  return new Promise((resolve) => {
    const agree = () => {
      resolve(true);
      closeDialog();
    };
    openDialog({
      title: () => t(`${key}.title`),
      draw: () => [
        h("p", {}, t(key)),
        row(
          button(t("page.cancel"), closeDialog),
          button(t(`${key}.yes`), agree, { look: "primary" }),
        ),
      ],
      onclose: () => resolve(false),
    });
  });
}
