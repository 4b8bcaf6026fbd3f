// Bringing a profile to this browser, by its link or by typing its code. Nothing merges unasked.

import { post } from "../lib/api.js";
import { go, notify, setAddress } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { Task } from "../lib/lifetime.js";
import { portrait } from "../ui/portrait.js";
import { button, row, textField } from "../ui/widgets.js";
import { joinProfile } from "./carry.js";

/** @returns {Promise<PageScreen>} */
export async function link(code = "") {
  /** @type {TransferPreview | null} */
  let preview = null;
  const task = new Task();
  const look = () =>
    task.run(async () => {
      preview = await post("profile/preview", { code });
      notify(null);
    });
  const merge = async () => {
    await joinProfile(code);
    go("", { replace: true });
  };
  const type = (/** @type {string} */ typed) => {
    code = typed;
    setAddress(`link/${typed.replace(/\D/g, "")}`);
  };
  const form = () => [
    h(
      "p",
      {},
      t("page.transfer.about", { profile: t("page.profile"), add: t("page.share.profile") }),
    ),
    textField(t("page.transfer.code"), code, type, {
      inputmode: "numeric",
      autocomplete: "one-time-code",
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && look(),
    }),
    button(t("page.profile.ask.done"), look, { look: "primary.big" }),
  ];
  const question = (/** @type {TransferPreview} */ { theirs, ours, same, friend }) => [
    h(
      "div.person",
      {},
      portrait(theirs),
      h("h2", {}, h("bdi", {}, theirs.name || t("page.profile"))),
    ),
    h("p.about", {}, t("page.transfer.holds", { ...theirs })),
    same
      ? [h("p", {}, t("page.transfer.same")), row(button(t("page.home"), ""))]
      : [
          friend
            ? h("p", { role: "alert" }, h("b", {}, t("page.transfer.friend")))
            : h("p", {}, t("page.transfer.question")),
          ours.games + ours.friends > 0 && h("p.inset", {}, t("page.transfer.merges", { ...ours })),
          row(
            button(t("page.cancel"), "", { look: friend ? "primary" : "plain" }),
            button(t("page.transfer.yes"), merge, { look: friend ? "plain" : "primary" }),
          ),
        ],
  ];
  return {
    title: () => t("page.profile.code.enter"),
    draw: () => h("div.panel.lone.form", {}, preview ? question(preview) : form()),
    enter: () => code.length >= 12 && look(),
  };
}
