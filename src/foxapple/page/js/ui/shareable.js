// Text to pass on to someone: by the clipboard, by the device's share sheet, or else by hand.

import { announce, notify } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, row } from "./widgets.js";

/** The text that was last copied. */
let copied = "";

/** Draw a text in a field, with the buttons that copy and send it.
 * @param {{url: string} | {text: string}} content
 * @param {{field: string, copy: string}} labels @param {Child} [more] further buttons
 */
export function shareable(content, labels, more) {
  const text = "url" in content ? content.url : content.text;
  const select = () => {
    const field = /** @type {HTMLInputElement} */ (
      document.querySelector("dialog[open] .link") ?? document.querySelector(".link")
    );
    field.focus();
    field.select();
  };
  const byHand = () => {
    select();
    notify({ key: "page.by-hand" });
  };
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      select(); // a plain-HTTP address has no clipboard API, but has this older way
      if (!document.execCommand("copy")) return byHand();
    }
    copied = text;
    announce(t("page.copied"));
  };
  const send = () =>
    navigator.share(content).catch(({ name }) => name === "AbortError" || byHand());
  return [
    h("input.link", { readonly: true, value: text, "aria-label": labels.field, onfocus: select }),
    row(
      button(copied === text ? t("page.copied") : labels.copy, copy, {
        icon: "copy",
        look: "primary",
      }),
      "share" in navigator && button(t("page.send"), send, { icon: "open" }),
      more,
    ),
  ];
}
