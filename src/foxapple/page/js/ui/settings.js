// The settings form: language, colours and pace.

import { LANGUAGES, language, loadCatalogue, t } from "../lib/i18n.js";
import { changeSettings, settings } from "../lib/storage.js";
import { renewPush } from "../profile/notifications.js";
import { pick } from "./widgets.js";

const THEMES = /** @type {const} */ (["auto", "light", "dark"]);
const PACES = /** @type {const} */ ([
  ["slow", 1.6],
  ["normal", 1],
  ["quick", 0.5],
]);

export function settingsForm() {
  const languages = Object.entries(LANGUAGES).map(([value, label]) => ({ value, label }));
  const themes = THEMES.map((value) => ({ value, label: t(`page.theme.${value}`) }));
  const paces = PACES.map(([name, value]) => ({ value, label: t(`page.pace.${name}`) }));
  return [
    pick(t("page.language"), languages, language(), (lang) => {
      changeSettings({ lang });
      renewPush().catch(() => null);
      return loadCatalogue();
    }),
    pick(t("page.theme"), themes, settings.theme, (theme) => changeSettings({ theme })),
    pick(t("page.pace"), paces, settings.pace, (pace) => changeSettings({ pace })),
  ];
}
