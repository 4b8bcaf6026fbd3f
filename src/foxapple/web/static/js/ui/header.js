// The bar on top of every screen, and the settings that it opens.

import { openDialog } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { LANGUAGES, language, loadCatalogue, t } from "../lib/i18n.js";
import { playSound } from "../lib/sound.js";
import { changeSettings, settings } from "../lib/storage.js";
import { shared } from "./art.js";
import { icon } from "./icons.js";
import { iconButton, pick, toggle } from "./widgets.js";

const PACES = { slow: 1.6, normal: 1, quick: 0.5 };

/** @param {PageScreen} screen */
export function header(screen) {
  const home = screen.title() === "Foxapple";
  const logo = shared.art("icon", "logo");
  return h(
    "header.top",
    { class: { home } },
    home ? logo : h("a.to-home", { href: "#/", "aria-label": t("page.home") }, icon("back"), logo),
    h("h1", { tabindex: -1, class: { unseen: screen.banner } }, screen.title()),
    screen.banner && h("div.banner", {}, screen.banner()),
    iconButton("settings", t("page.settings"), () =>
      openDialog({ title: () => t("page.settings"), draw: settingsForm }),
    ),
  );
}

export function languagePicker() {
  const languages = Object.entries(LANGUAGES).map(([value, label]) => ({ value, label }));
  return pick(t("page.language"), languages, language(), (lang) => {
    changeSettings({ lang });
    return loadCatalogue();
  });
}

function settingsForm() {
  const themes = ["auto", "light", "dark"].map((value) => ({
    value,
    label: t(`page.theme.${value}`),
  }));
  const paces = Object.entries(PACES).map(([name, value]) => ({
    value,
    label: t(`page.pace.${name}`),
  }));
  return [
    languagePicker(),
    pick(t("page.theme"), themes, settings.theme, (theme) => changeSettings({ theme })),
    pick(t("page.pace"), paces, settings.pace, (pace) => changeSettings({ pace })),
    toggle(t("page.sound"), t("page.sound.about"), settings.sound, (sound) => {
      changeSettings({ sound });
      playSound("turn");
    }),
  ];
}
