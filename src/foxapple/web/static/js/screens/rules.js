// The illustrated rules, as a screen or over a game, and a game's opening story.

import { setupOf } from "../../games/index.js";
import { closeDialog, openDialog } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { keysUnder, t } from "../lib/i18n.js";
import { readStored, writeStored } from "../lib/storage.js";
import { image } from "../ui/art.js";
import { button, row } from "../ui/widgets.js";

/** @typedef {Record<string, () => Child>} Pictures a picture for each section that has one */

/** @param {string} game @returns {Promise<Pictures>} */
async function picturesOf(game) {
  setupOf(game); // refuses an unknown name
  const { pictures } = await import(`../../games/${game}/pictures.js`);
  return pictures();
}

/** @param {string} prefix */
function paragraphs(prefix) {
  const paragraph = (/** @type {string} */ key) =>
    key.includes(".ruling.")
      ? h("p.ruling", {}, h("b", {}, `${t("rules.ruling")}: `), t(key))
      : h("p", {}, t(key));
  return keysUnder(`${prefix}.`)
    .filter((key) => !key.endsWith(".title"))
    .map(paragraph);
}

/** @param {string} game @param {Pictures} pictures @param {string} heading its tag */
function rulesText(game, pictures, heading) {
  const section = (/** @type {string} */ title) => {
    const prefix = title.replace(/\.title$/, "");
    const picture = pictures[prefix.split(".")[2] ?? ""];
    return h(
      "section",
      {},
      h(heading, {}, t(title)),
      picture && h("div.picture", {}, picture()),
      paragraphs(prefix),
    );
  };
  const titles = keysUnder(`rules.${game}.`).filter((key) => /^(\w+\.){3}title$/.test(key));
  return h("article.rules", { tabindex: 0, "aria-label": t("page.rules") }, titles.map(section));
}

/** @returns {Promise<PageScreen>} */
export async function rules(game = "") {
  const pictures = await picturesOf(game);
  return {
    title: () => `${t("page.rules")}: ${t(`game.${game}`)}`,
    draw: () =>
      h(
        "div.page.narrow-page",
        {},
        h("div.panel", {}, rulesText(game, pictures, "h2")),
        row(
          button(t("page.print"), `print/${game}-rules`, { icon: "print" }),
          button(t("page.learn"), `learn/${game}`, { icon: "learn", look: "primary" }),
        ),
      ),
  };
}

/** @param {string} game */
export async function openRules(game) {
  const pictures = await picturesOf(game);
  openDialog({ title: () => t("page.rules"), draw: () => rulesText(game, pictures, "h3") });
}

/** Open a game that has a story with it, the first time. @param {string} game */
export function tellStoryOnce(game) {
  const prefix = `rules.${game}.story`;
  if (!keysUnder(prefix).length || readStored(`story.${game}`)) return;
  writeStored(`story.${game}`, true);
  const draw = () => [
    image(`games/${game}/art/scene-${game}.svg`, "scene"),
    paragraphs(prefix),
    row(
      button(t("page.learn"), `learn/${game}`, { icon: "learn" }),
      button(t("page.story.go"), closeDialog, { look: "primary" }),
    ),
  ];
  openDialog({ title: () => t(`${prefix}.title`), draw });
}
