// Bringing a player to this device: by a link, a typed code or a passkey. Nothing merges unasked.

import { post } from "../lib/api.js";
import { notify } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { Task } from "../lib/lifetime.js";
import { sendOutbox } from "../lib/outbox.js";
import { portrait } from "../ui/portrait.js";
import { button, row, textField } from "../ui/widgets.js";
import { become, deviceLabel } from "./device.js";
import { nameOf } from "./identity.js";
import { passkeysWork, usePasskey } from "./passkeys.js";

/** @returns {Promise<PageScreen>} */
export async function link(typed = "") {
  /** @type {LinkPreview & {code: string} | null} */
  let preview = null;
  const task = new Task();
  const look = (code = typed.split("/").at(-1) ?? "") =>
    task.run(async () => {
      await sendOutbox();
      /** @type {LinkPreview} */
      const found = await post("link/preview", { code });
      preview = { ...found, code };
      notify(null);
    });
  const use = (/** @type {boolean} */ merge) => () =>
    become(async () => {
      const wish = { code: preview?.code, merge, label: deviceLabel() };
      /** @type {Person} */
      const { id } = await post("link/use", wish, null, { search: true });
      return id;
    });
  const type = (/** @type {string} */ text) => {
    typed = text;
  };
  const byPasskey = async () => look((await usePasskey()).code);
  const form = () => [
    passkeysWork() && button(t("page.passkey.use"), byPasskey, { look: "plain.big" }),
    h(
      "p",
      {},
      t("page.transfer.about", { profile: t("page.profile"), add: t("page.share.device") }),
    ),
    textField(t("page.transfer.code"), typed, type, {
      inputmode: "numeric",
      autocomplete: "one-time-code",
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && look(),
    }),
    button(t("page.profile.ask.done"), () => look(), { look: "primary.big" }),
  ];
  const choices = (/** @type {LinkPreview} */ { theirs, ours, friend }) => {
    if (theirs.id === ours.id) return h("p", {}, t("page.transfer.same"));
    const question = h("p", {}, t("page.transfer.question"));
    if (ours.blank)
      return [question, button(t("page.transfer.yes"), use(true), { look: "primary" })];
    return [
      question,
      button(t("page.transfer.beside"), use(false), { look: "primary" }),
      h("p.inset", {}, t("page.transfer.merges", { name: nameOf(ours), games: ours.games })),
      friend && h("p", { role: "alert" }, h("b", {}, t("page.transfer.friend"))),
      button(t("page.transfer.yes"), use(true)),
    ];
  };
  const question = (/** @type {LinkPreview} */ shown) => [
    h(
      "div.person",
      {},
      portrait(shown.theirs),
      h("h2", {}, h("bdi", {}, nameOf(shown.theirs))),
      h("p.about", {}, t("page.transfer.holds", { games: shown.theirs.games })),
    ),
    choices(shown),
    row(button(t("page.home"), "", { look: "quiet" })),
  ];
  return {
    title: () => t("page.transfer"),
    draw: () => h("div.panel.lone.form", {}, preview ? question(preview) : form()),
    enter: () => typed && look(),
  };
}
