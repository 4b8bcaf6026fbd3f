// The player's own screen: name and face, the ways in, notifications, the file, and deleting.

import { get, hello, Refusal, send } from "../lib/api.js";
import { go } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { hosting } from "../lib/hosting.js";
import { say, t } from "../lib/i18n.js";
import { sendOutbox } from "../lib/outbox.js";
import { changeSettings, settings } from "../lib/storage.js";
import { openFile } from "../screens/import.js";
import { shared } from "../ui/art.js";
import { confirm } from "../ui/confirm.js";
import { settingsForm } from "../ui/settings.js";
import { button, fileButton, panel, row, toggle } from "../ui/widgets.js";
import { accessPanels } from "./access.js";
import { become } from "./device.js";
import { saveProfile } from "./file.js";
import { passGate } from "./gate.js";
import { askNewPlayer, childToggle, identityFields } from "./identity.js";
import { pushObstacle, turnOffPush, turnOnPush } from "./notifications.js";

/** @returns {Promise<PageScreen>} */
export async function profile() {
  let allowed = !settings.child;
  const [{ limits }, ...connected] = await Promise.all([
    hello(),
    ...(hosting.offline ? [] : [accessPanels(), notifications()].map(unlessAway)),
  ]);
  const add = async () => {
    const id = await askNewPlayer();
    if (id) await become(id);
  };
  return {
    title: () => t("page.profile"),
    async enter() {
      allowed ||= await passGate();
      if (!allowed) go("", { replace: true });
    },
    draw: () =>
      !allowed
        ? h("div.lone", {}, shared.art("fox", "mascot"))
        : h(
            "div.page.narrow-page",
            {},
            h(
              "section.panel.form",
              {},
              identityFields(limits.name),
              childToggle(settings.child, (child) => changeSettings({ child })),
            ),
            settings.child && panel(t("page.settings"), settingsForm()),
            panel(
              t("page.players"),
              h("p.about", {}, t("page.players.about")),
              row(button(t("page.players.add"), add, { icon: "plus" })),
            ),
            connected.map((draw) => draw()),
            panel(
              t("page.profile.file"),
              h("p.about", {}, t("page.profile.file.about")),
              row(
                button(t("page.profile.file.save"), saveProfile, { icon: "save" }),
                fileButton(t("page.profile.file.open"), openFile),
              ),
            ),
            row(button(t("page.profile.delete"), deletePlayer, { look: "quiet" })),
          ),
  };
}

/** The rest of the screen works without the server. @param {Promise<() => Child>} loading */
function unlessAway(loading, place = 0) {
  return loading.catch((error) => {
    if (!(error instanceof Refusal) || error.status) throw error;
    return () => !place && panel(t("page.profile.devices"), h("p.inset", {}, say(error.reason)));
  });
}

async function notifications() {
  /** @type {PushState} */
  const state = await get("push");
  const change = async (/** @type {boolean} */ on) => {
    if (!on) await turnOffPush();
    state.subscribed = on && (await turnOnPush(state.key ?? ""));
  };
  return () => {
    const obstacle = pushObstacle(state);
    return panel(
      t("page.push"),
      obstacle
        ? h("p.inset", {}, t(`page.push.${obstacle}`))
        : toggle(t("page.push.on"), t("page.push.about"), state.subscribed, change),
    );
  };
}

async function deletePlayer() {
  if (!(await confirm("delete-profile"))) return;
  await sendOutbox();
  await become(() => send("DELETE", "player", { search: true }).then(() => ""));
}
