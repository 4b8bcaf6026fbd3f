// The bar on top of every screen.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { shared } from "./art.js";
import { icon } from "./icons.js";
import { iconButton } from "./widgets.js";

/** @param {PageScreen} screen @param {() => void} openSettings */
export function header(screen, openSettings) {
  const home = screen.title() === "Foxapple";
  const logo = shared.art("icon", "logo");
  return h(
    "header.top",
    { class: { home } },
    home ? logo : h("a.to-home", { href: "#/", "aria-label": t("page.home") }, icon("back"), logo),
    h("h1", { tabindex: -1, class: { unseen: screen.banner } }, screen.title()),
    screen.banner && h("div.banner", {}, screen.banner()),
    iconButton("settings", t("page.settings"), openSettings),
  );
}
