// The home page: each game one click away, and this visitor's games to resume.

import { readPlayer } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { allGames, gameText, hasRules, optionsSummary } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { host } from "../lib/request.js";
import { readInbox } from "../profile/inbox.js";
import { friendsPanel, waitingPanel } from "../profile/waiting.js";
import { rememberedChoices, startGame, today } from "../table/start.js";
import { coverImage } from "../ui/art.js";
import { button } from "../ui/widgets.js";
import { savedGames } from "./saved-games.js";

/** @returns {Promise<PageScreen>} */
export async function home() {
  const [saved, choices] = await Promise.all([
    savedGames(),
    Promise.all(allGames().map(({ name }) => rememberedChoices(name))),
    readInbox(),
    readPlayer(),
  ]);
  return {
    title: () => "Foxapple",
    draw: () =>
      h(
        "div.page.front",
        {},
        waitingPanel() || h("p.motto", {}, t("page.motto")),
        saved.resume(),
        friendsPanel(),
        h(
          "div.covers",
          {},
          allGames().map((game, index) => cover(game, choices[index])),
        ),
        saved.draw(),
        host.footer(),
        h("p.about.colophon", {}, t("page.colophon")),
      ),
  };
}

/** @param {RegisteredGame} game @param {Choices} choices */
function cover(game, choices) {
  const { name } = game;
  const start = (/** @type {Choices["partner"]} */ partner) => () =>
    startGame(game, { ...choices, partner });
  const chosen = [t(`bot.${choices.bot}`), optionsSummary(game, choices.options)];
  return h(
    "section.cover",
    { "data-game": name, "aria-labelledby": `title-${name}` },
    coverImage(game),
    h(
      "div.cover-text",
      {},
      h("h2", { id: `title-${name}` }, t(`game.${name}`)),
      h("p", {}, t(`page.${name}.pitch`)),
    ),
    h(
      "div.starts",
      {},
      button(gameText(game, "play"), start("bot"), { icon: "play", look: "primary.big" }),
      button(t("page.partner.local"), start("local"), { icon: "two" }),
      button(t("page.play-friend"), start("friend"), { icon: "friend" }),
      h(
        "a.chosen",
        { href: `#/new/${name}` },
        h("span", {}, chosen.filter(Boolean).join(" · ")),
        h("b", {}, t("page.options")),
      ),
    ),
    h("div.extras", {}, links(game, choices)),
  );
}

/** Link to each of the optional parts that a game has.
 * @param {RegisteredGame} game @param {Choices} choices
 */
function links(game, choices) {
  /** @param {string} icon @param {string} key @param {(() => unknown) | string} action */
  const link = (icon, key, action) => button(t(key), action, { icon, look: "quiet" });
  const startDaily = () => {
    const options = game.daily?.(choices.options) ?? {};
    /** @type {Choices} */
    const alone = { ...choices, partner: "bot", series: null, first: null, options };
    return startGame(game, alone, { deal: "daily", date: today(), resume: true });
  };
  return [
    game.lessons && link("learn", "page.learn", `learn/${game.name}`),
    hasRules(game) && link("book", "page.rules", `rules/${game.name}`),
    game.daily && link("day", "page.daily-deal", startDaily),
    game.links?.map(({ icon, label, route }) => link(icon, label, route)),
  ];
}
