// The name and the avatar: their form, and the one time that the page asks for them.

import { hello, preferences, readPlayer } from "../lib/api.js";
import { closeDialog, openDialog } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { AVATARS, portrait } from "../ui/portrait.js";
import { button, textField } from "../ui/widgets.js";
import { me } from "./state.js";

/** @param {typeof me} changes */
export function changeMe(changes) {
  Object.assign(me, changes);
  preferences.write("player", changes);
}

/** Each change is saved as it is made. @param {number} longest @param {() => unknown} [onenter] */
export function identityFields(longest, onenter) {
  const choice = (/** @type {(typeof AVATARS)[number]} */ avatar) =>
    h(
      "label",
      {},
      h("input", {
        type: "radio",
        name: "avatar",
        "aria-label": t(`page.avatar.${avatar}`),
        checked: me.avatar === avatar,
        onchange: () => changeMe({ avatar }),
      }),
      portrait({ avatar }),
    );
  return [
    textField(t("page.name"), me.name ?? "", (name) => changeMe({ name }), {
      maxlength: longest,
      autocomplete: "nickname",
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && onenter?.(),
    }),
    h(
      "fieldset.pick",
      {},
      h("legend", {}, t("page.avatar")),
      h("div.segments.avatars", {}, AVATARS.map(choice)),
    ),
  ];
}

/** Ask for a name before a first game with a friend. Tell whether to go on with that game. */
export async function askName() {
  await readPlayer();
  if (me.name?.trim() || me.asked) return true;
  const { limits } = await hello();
  return screenLife().bind(
    new Promise((resolve) => {
      const done = () => {
        changeMe({ asked: true });
        resolve(true);
        closeDialog();
      };
      openDialog({
        title: () => t("page.profile.ask"),
        draw: () => [
          identityFields(limits.name, done),
          button(t("page.profile.ask.done"), done, { look: "primary.big" }),
        ],
        onclose: () => resolve(false),
      });
    }),
  );
}
