// The home page: what waits for the player, then one way into each game, then their games.

import { Progress } from "../journey/progress.js";
import { openDialog } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { allGames, gameText, hasRules, optionsSummary } from "../lib/games.js";
import { hosting } from "../lib/hosting.js";
import { say, t } from "../lib/i18n.js";
import { host } from "../lib/request.js";
import { recoveryOffer } from "../profile/access.js";
import { playerSwitch } from "../profile/identity.js";
import { onNews, readInbox } from "../profile/inbox.js";
import { me } from "../profile/state.js";
import { friendsPanel, waitingPanel } from "../profile/waiting.js";
import { HAS_FRIENDS, rememberedChoices, startGame, today } from "../table/start.js";
import { coverImage, image, pictureUrl, shared } from "../ui/art.js";
import { icon } from "../ui/icons.js";
import { button, row } from "../ui/widgets.js";
import { savedGames } from "./saved-games.js";

/** @returns {Promise<PageScreen>} */
export async function home() {
  const games = allGames();
  const read = () => Promise.all(games.map((game) => game.journey && Progress.read(game)));
  const [saved, journeys] = await Promise.all([savedGames(), read(), readInbox()]);
  onNews(async () => Object.assign(journeys, await read()));
  const covers = () =>
    games.map((game, at) => cover(game, rememberedChoices(game.name), journeys[at]));
  const welcome = () => {
    const back = !hosting.offline && !me.name && h("a", { href: "#/link" }, t("page.transfer"));
    return h("p.motto", {}, t("page.motto"), " ", back);
  };
  return {
    title: () => "Foxapple",
    draw: () =>
      h(
        "div.page.front",
        {},
        playerSwitch(),
        waitingPanel() || (saved.none && welcome()),
        saved.resume(),
        saved.finished && recoveryOffer(),
        friendsPanel(),
        h("div.covers", {}, covers()),
        row(button(t("page.real-table"), "real-table", { icon: "book", look: "quiet" })),
        saved.draw(),
        host.footer(),
        h("p.about.colophon", {}, t("page.colophon")),
      ),
  };
}

/** @param {RegisteredGame} game @param {Choices} choices @param {Progress} [progress] */
function cover(game, choices, progress) {
  const { name } = game;
  const start = (/** @type {Choices["partner"]} */ partner) => () =>
    startGame(game, { ...choices, partner });
  const summary = () => optionsSummary(game, choices.options);
  /** @param {() => Child} items */
  const menu = (items) => () =>
    openDialog({ title: () => t(`game.${name}`), draw: () => h("div.menu", {}, items()) });
  const options = () => button(t("page.options"), `new/${name}`, { icon: "settings" });
  const together = menu(() => [
    summary() && h("p.about", {}, summary()),
    button(t("page.partner.local"), start("local"), { icon: "two" }),
    HAS_FRIENDS && button(t("page.play-friend"), start("friend"), { icon: "friend" }),
    options(),
  ]);
  const play = button(gameText(game, "play"), start("bot"), { icon: "play", look: "primary.big" });
  const chosen = [t(`bot.${choices.bot}`), summary()].filter(Boolean).join(" · ");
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
    h("div.steps", {}, progress && [nextStep(game, progress), dailyStep(game, progress)]),
    h(
      "div.starts",
      {},
      play,
      h("p.about", {}, chosen),
      button(t("page.together"), together, { icon: "two", look: "quiet" }),
      button(
        t("page.more"),
        menu(() => [options(), links(game)]),
        { icon: "more", look: "quiet" },
      ),
    ),
  );
}

/** @param {string} route @param {Child} picture @param {string} kind @param {string} what */
function step(route, picture, kind, what) {
  return h(
    "a.step",
    { href: `#/${route}` },
    h("span.medal", {}, picture),
    h("span.game-text", {}, h("small", {}, kind), h("b", {}, what)),
  );
}

/** @param {RegisteredGame} game @param {Progress} progress */
function nextStep({ name }, { next, stages, stars }) {
  if (!next) {
    return step(`journey/${name}`, shared.art("star"), t("page.journey"), t("page.stars", stars));
  }
  const title = `${stages.indexOf(next) + 1}. ${say(next.title)}`;
  return step(
    `stage/${name}/${next.id}`,
    image(pictureUrl(next.picture)),
    t("page.journey"),
    title,
  );
}

/** @param {RegisteredGame} game @param {Progress} progress */
function dailyStep({ name }, progress) {
  const [done, count] = [progress.daily(today()), progress.streak];
  const news = count ? t("page.daily.streak", { count }) : t("page.daily.new");
  return step(`daily/${name}`, icon(done ? "check" : "day"), news, t("journey.daily"));
}

/** Link to each of the optional parts that a game has. @param {RegisteredGame} game */
function links(game) {
  /** @param {string} icon @param {string} key @param {string} route */
  const link = (icon, key, route) => button(t(key), route, { icon });
  return [
    game.journey && link("map", "page.journey", `journey/${game.name}`),
    game.journey && link("chart", "page.progress", "progress"),
    game.puzzles && link("puzzle", "page.puzzles", `puzzles/${game.name}`),
    game.lessons && link("learn", "page.learn", `learn/${game.name}`),
    game.links?.map(({ icon, label, route }) => link(icon, label, route)),
    hasRules(game) && link("book", "page.rules", `rules/${game.name}`),
  ];
}
