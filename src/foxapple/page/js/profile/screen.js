// The profile: name and avatar, notifications, other devices, the file, and deleting it all.

import { get, hello, readPlayer, send } from "../lib/api.js";
import { go, redraw } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { hosting } from "../lib/hosting.js";
import { dayOf, t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { forgetProfile } from "../lib/storage.js";
import { confirm } from "../ui/confirm.js";
import { button, fileButton, panel, row, toggle } from "../ui/widgets.js";
import { openFile, saveFile, showCode } from "./carry.js";
import { identityFields } from "./identity.js";
import { inboxNews } from "./inbox.js";
import { pushObstacle, turnOffPush, turnOnPush } from "./notifications.js";

/** @returns {Promise<PageScreen>} */
export async function profile() {
  const [{ limits }, , ...connected] = await Promise.all([
    hello(),
    readPlayer(),
    ...(hosting.offline ? [] : [notifications(), devices()]),
  ]);
  return {
    title: () => t("page.profile"),
    draw: () =>
      h(
        "div.page.narrow-page",
        {},
        h("section.panel.form", {}, identityFields(limits.name)),
        connected.map((draw) => draw()),
        panel(
          t("page.profile.file"),
          h("p.about", {}, t("page.profile.file.about")),
          row(
            button(t("page.profile.file.save"), saveFile, { icon: "save" }),
            fileButton(t("page.profile.file.open"), openFile),
          ),
        ),
        row(button(t("page.profile.delete"), deleteProfile, { look: "quiet" })),
      ),
  };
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

async function devices() {
  /** @type {() => Promise<Profile>} */
  const read = () => get("profile");
  let { devices } = await read();
  const reread = async () => {
    ({ devices } = await read());
    redraw();
  };
  screenLife().listen(inboxNews, "change", () => reread().catch(() => null));
  const signOut = async (/** @type {Profile["devices"][0]} */ { id, current }) => {
    if (!(await confirm("sign-out"))) return;
    await send("DELETE", `profile/devices/${id}`);
    await (current ? location.reload() : reread());
  };
  const line = (/** @type {Profile["devices"][0]} */ device) =>
    h(
      "li.line",
      { key: device.id },
      h(
        "span.game-text",
        {},
        h("b", {}, device.label || t("page.profile.device")),
        h("small", {}, device.current ? t("page.profile.this-device") : dayOf(device.added)),
      ),
      button(t("page.profile.sign-out"), () => signOut(device)),
    );
  return () =>
    panel(
      t("page.profile.devices"),
      h("p.about", {}, t("page.profile.devices.about")),
      row(
        button(t("page.share.profile"), showCode, { icon: "friend" }),
        button(t("page.profile.code.enter"), "link", { icon: "edit" }),
      ),
      devices.length > 1 && h("ul.games", {}, devices.map(line)),
    );
}

async function deleteProfile() {
  if (!(await confirm("delete-profile"))) return;
  await send("DELETE", "profile", { search: true });
  forgetProfile();
  go("", { replace: true });
  location.reload();
}
