// The way out of a child's screens: a sum in words, which one who cannot read will not pass.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { settings } from "../lib/storage.js";
import { ask } from "../ui/confirm.js";
import { button, textField } from "../ui/widgets.js";

const ANSWER = "12";

/** Tell whether a grown-up is here. */
export async function passGate() {
  if (!settings.child) return true;
  let typed = "";
  const passed = await ask("page.gate", (answer) => {
    const done = () => answer(typed.trim() === ANSWER);
    const type = (/** @type {string} */ text) => {
      typed = text;
      if (text.trim() === ANSWER) done();
    };
    return [
      textField(t("page.gate.question"), typed, type, {
        inputmode: "numeric",
        autocomplete: "off",
      }),
      h(
        "div.go",
        {},
        button(t("page.back"), () => answer(false), { icon: "back", look: "primary" }),
      ),
    ];
  });
  return Boolean(passed);
}
