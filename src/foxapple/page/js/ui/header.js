// The bar on top of every screen.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { playSound, SOUNDS, wakeSound } from "../lib/sound.js";
import { changeSettings, settings } from "../lib/storage.js";
import { hush } from "../lib/voice.js";
import { me, waitingCount } from "../profile/state.js";
import { shared } from "./art.js";
import { icon } from "./icons.js";
import { portrait } from "./portrait.js";
import { GROWN_UP, iconButton } from "./widgets.js";
import { wordmark } from "./wordmark.js";

/** @param {PageScreen} screen @param {() => void} openSettings */
export function header(screen, openSettings) {
  const home = screen.title() === "Foxapple";
  const logo = shared.art("icon", "logo");
  const count = waitingCount();
  const waiting = count > 0 && h("span.waits", {}, count);
  const label = [t("page.home"), ...(count ? [t("page.inbox.count", { count })] : [])].join(". ");
  return h(
    "header.top",
    { class: { home } },
    !home && h("a.to-home", { href: "#/", "aria-label": label }, icon("back"), logo, waiting),
    h(
      "h1",
      { tabindex: -1, class: { unseen: screen.banner } },
      home ? [wordmark(), h("span.unseen", {}, screen.title())] : screen.title(),
    ),
    screen.banner && h("div.banner", {}, screen.banner()),
    home && h("a.to-profile", { href: "#/profile", "aria-label": t("page.profile") }, portrait(me)),
    iconButton(settings.sound ? "sound" : "mute", t("page.sound"), switchSound, {
      key: "sound",
      "aria-pressed": settings.sound,
    }),
    iconButton("settings", t("page.settings"), openSettings, GROWN_UP),
  );
}

function switchSound() {
  changeSettings({ sound: !settings.sound });
  hush();
  wakeSound();
  playSound(SOUNDS.turn);
}
