// The home page: each game one click away, and this visitor's games to resume.

import { GAME_NAMES, setupOf } from "../../games/index.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { rememberedChoices, startGame, today } from "../table/start.js";
import { image } from "../ui/art.js";
import { button } from "../ui/widgets.js";
import { savedGames } from "./saved-games.js";

/** @returns {Promise<PageScreen>} */
export async function home() {
  const [saved, ...choices] = await Promise.all([
    savedGames(),
    ...GAME_NAMES.map(rememberedChoices),
  ]);
  return {
    title: () => "Foxapple",
    draw: () =>
      h(
        "div.page.front",
        {},
        h("p.motto", {}, t("page.motto")),
        saved.resume(),
        h(
          "div.covers",
          {},
          GAME_NAMES.map((game, index) => cover(game, /** @type {Choices} */ (choices[index]))),
        ),
        saved.draw(),
        h("p.about.colophon", {}, t("page.colophon")),
      ),
  };
}

/** @param {string} game @param {Choices} choices */
function cover(game, choices) {
  const setup = setupOf(game);
  const start = (/** @type {string} */ partner) => () => startGame(game, { ...choices, partner });
  const daily = () => {
    const plain = { rules: choices.options.rules, level: choices.options.level };
    const alone = { ...choices, partner: "bot", series: null, first: null, options: plain };
    return startGame(game, alone, { deal: "daily", date: today() });
  };
  const link = (/** @type {string[]} */ [icon, key = "", route]) =>
    button(t(key), route ?? daily, { icon, look: "quiet" });
  return h(
    "section.cover",
    { "data-game": game, "aria-labelledby": `title-${game}` },
    image(`games/${game}/art/scene-${game}.svg`, "scene"),
    h(
      "div.cover-text",
      {},
      h("h2", { id: `title-${game}` }, t(`game.${game}`)),
      h("p", {}, t(`page.${game}.pitch`)),
    ),
    h(
      "div.starts",
      {},
      button(t(`page.${game}.play`), start("bot"), { icon: "play", look: "primary.big" }),
      button(t("page.partner.local"), start("local"), { icon: "two" }),
      button(t("page.play-friend"), start("friend"), { icon: "friend" }),
      h(
        "a.chosen",
        { href: `#/new/${game}` },
        h("span", {}, `${t(`bot.${choices.bot}`)} · ${setup.summary(choices.options)}`),
        h("b", {}, t("page.options")),
      ),
    ),
    h(
      "div.extras",
      {},
      [
        ["learn", "page.learn", `learn/${game}`],
        ["book", "page.rules", `rules/${game}`],
        ...setup.extras,
      ].map(link),
    ),
  );
}
