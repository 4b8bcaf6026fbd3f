// The rules, as a screen or over a game, and a game's opening story.

import { Refusal } from "../lib/api.js";
import { closeDialog, openDialog, setAddress } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { findGame, gameText, hasRules } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { readStored, writeStored } from "../lib/storage.js";
import { loadStyles } from "../lib/styles.js";
import { RuleBook } from "../rules/book.js";
import { readTopics } from "../rules/topics.js";
import { rememberedChoices } from "../table/start.js";
import { coverImage } from "../ui/art.js";
import { button, pick, row } from "../ui/widgets.js";

const NO_PICTURES = () => ({});

/** @param {Game} game */
async function loadPictures(game) {
  const [pictures = NO_PICTURES] = await Promise.all([game.pictures?.(), loadStyles(game.styles)]);
  return pictures;
}

/** @param {RegisteredGame} game @param {Props} [props] */
function learnButton(game, props) {
  return game.lessons && button(t("page.learn"), `learn/${game.name}`, { icon: "learn", ...props });
}

/** Show one rule set: the one in the address, or else the one that was last chosen for a game.
 * @returns {Promise<PageScreen>}
 */
export async function rules(name = "", wished = "") {
  const game = findGame(name);
  if (!hasRules(game)) throw new Refusal({ key: "page.error.address" });
  const [pictures, sets = [], { options }] = await Promise.all([
    loadPictures(game),
    game.ruleSets?.(),
    rememberedChoices(name),
  ]);
  const book = new RuleBook(game, pictures, { heading: "h2", brief: true });
  /** @type {RuleSet | undefined} */
  let chosen = sets.find((set) => set.name === (wished || options.rules)) ?? sets[0];
  const choose = (/** @type {RuleSet} */ set) => {
    chosen = set;
    setAddress(`rules/${name}/${set.name}`);
  };
  const choices = () => sets.map((value) => ({ value, label: t(value.label) }));
  const aid = () =>
    game.sheets?.find(({ kind, ruleSet }) => kind === "aid" && ruleSet?.name === chosen?.name);
  return {
    title: () => `${t("page.rules")}: ${gameText(game, "short", { game: t(`game.${game.name}`) })}`,
    draw: () =>
      h(
        "div.page.narrow-page.rules-page",
        {},
        chosen && h("div.tabs", {}, pick(t("page.rules.set"), choices(), chosen, choose)),
        book.draw(chosen?.settings ?? {}),
        row(
          aid() && button(t("page.print.kind.aid"), `print/${aid()?.name}`, { icon: "print" }),
          learnButton(game, { look: "primary" }),
        ),
      ),
  };
}

/** Show the rules by which a game is being played, over it. The first time, they open with the game
 * in short, and from then on with the index.
 * @param {RegisteredGame} game @param {Json} [settings]
 */
export async function openRules(game, settings = {}) {
  const loading = loadPictures(game).catch(() => NO_PICTURES); // the words need no network
  const look = { heading: "h3", brief: !readStored(`looked-up.${game.name}`) };
  const book = new RuleBook(game, await screenLife().bind(loading), look);
  writeStored(`looked-up.${game.name}`, true);
  openDialog({ title: () => t("page.rules"), draw: () => book.draw(settings) });
}

/** Show a game's story, if it has one, before the first game. @param {RegisteredGame} game */
export function tellStoryOnce(game) {
  const story = () => readTopics(game.name).find(({ name }) => name === "story");
  if (!story() || readStored(`story.${game.name}`)) return;
  writeStored(`story.${game.name}`, true);
  const draw = () => [
    coverImage(game),
    story()?.paragraphs.map(({ text }) => h("p", {}, text)),
    row(learnButton(game), button(gameText(game, "story.go"), closeDialog, { look: "primary" })),
  ];
  openDialog({ title: () => story()?.title ?? "", draw });
}
