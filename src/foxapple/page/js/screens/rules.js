// The illustrated rules, as a screen or over a game, and a game's opening story.

import { Refusal } from "../lib/api.js";
import { closeDialog, openDialog } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { findGame, gameText, hasRules } from "../lib/games.js";
import { keysUnder, t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { readStored, writeStored } from "../lib/storage.js";
import { loadStyles } from "../lib/styles.js";
import { coverImage } from "../ui/art.js";
import { button, row } from "../ui/widgets.js";

/** @param {Game} game @returns {Promise<RulePictures>} */
async function loadPictures(game) {
  const [pictures = {}] = await Promise.all([game.pictures?.(), loadStyles(game.styles)]);
  return pictures;
}

/** @param {RegisteredGame} game @param {Props} [props] */
function learnButton(game, props) {
  return game.lessons && button(t("page.learn"), `learn/${game.name}`, { icon: "learn", ...props });
}

/** Draw the paragraphs of one section. @param {string} title the key of its title */
function paragraphs(title) {
  const paragraph = (/** @type {string} */ key) =>
    key.includes(".ruling.")
      ? h("p.ruling", {}, h("b", {}, `${t("rules.ruling")}: `), t(key))
      : h("p", {}, t(key));
  return keysUnder(title.replace(/title$/, ""))
    .filter((key) => !key.endsWith(".title"))
    .map(paragraph);
}

/** @param {RegisteredGame} game @param {RulePictures} pictures @param {string} heading its tag */
function rulesText(game, pictures, heading) {
  const section = (/** @type {string} */ title) => {
    const picture = pictures[title.split(".")[2] ?? ""];
    return h(
      "section",
      {},
      h(heading, {}, t(title)),
      picture && h("div.picture", {}, picture()),
      paragraphs(title),
    );
  };
  const titles = keysUnder(`rules.${game.name}.`).filter((key) => /^(\w+\.){3}title$/.test(key));
  return h("article.rules", { tabindex: 0, "aria-label": t("page.rules") }, titles.map(section));
}

/** @returns {Promise<PageScreen>} */
export async function rules(name = "") {
  const game = findGame(name);
  if (!hasRules(game)) throw new Refusal({ key: "page.error.address" });
  const sheet = game.sheets?.find(({ kind }) => kind === "rules");
  const pictures = await loadPictures(game);
  return {
    title: () => `${t("page.rules")}: ${t(`game.${game.name}`)}`,
    draw: () =>
      h(
        "div.page.narrow-page",
        {},
        h("div.panel", {}, rulesText(game, pictures, "h2")),
        row(
          sheet && button(t("page.print"), `print/${sheet.name}`, { icon: "print" }),
          learnButton(game, { look: "primary" }),
        ),
      ),
  };
}

/** @param {RegisteredGame} game */
export async function openRules(game) {
  const loading = loadPictures(game).catch(() => ({})); // the words need no network
  const pictures = await screenLife().bind(loading);
  openDialog({ title: () => t("page.rules"), draw: () => rulesText(game, pictures, "h3") });
}

/** Show a game's story, if it has one, before the first game. @param {RegisteredGame} game */
export function tellStoryOnce(game) {
  const [title] = keysUnder(`rules.${game.name}.story.title`);
  if (!title || readStored(`story.${game.name}`)) return;
  writeStored(`story.${game.name}`, true);
  const draw = () => [
    coverImage(game),
    paragraphs(title),
    row(learnButton(game), button(gameText(game, "story.go"), closeDialog, { look: "primary" })),
  ];
  openDialog({ title: () => t(title), draw });
}
