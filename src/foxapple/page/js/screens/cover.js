// One game's card on the home page. Its big button is the one right next thing for this player.

import { journeyRoute } from "../journey/progress.js";
import { playStage } from "../journey/stage.js";
import { openDialog } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { gameText, hasRules, optionsSummary } from "../lib/games.js";
import { say, t } from "../lib/i18n.js";
import { settings } from "../lib/storage.js";
import { inbox, personOf } from "../profile/state.js";
import { HAS_FRIENDS, rememberedChoices, startGame, today } from "../table/start.js";
import { coverImage, image, pictureUrl, shared } from "../ui/art.js";
import { icon } from "../ui/icons.js";
import { portrait } from "../ui/portrait.js";
import { button, GROWN_UP } from "../ui/widgets.js";
import { gameDetails, isOpen, playersAt } from "./game-link.js";

/** @typedef {import("../journey/progress.js").Progress} Progress */
/** Something to do. `label` is for the big button, and `kind` and `what` for a small one.
 * @typedef {{picture: Child, label: string, kind: string, what: string, about?: string,
 *   action: string | (() => unknown)}} Thing
 */

/** Return the player's last game, whose partner's journey is the one to go on with.
 * @param {RegisteredGame} game @param {SavedGame[]} tables newest first
 */
export function lastGame({ name }, tables) {
  return tables.find(({ game, deal }) => game === name && deal !== "imported");
}

/** @param {RegisteredGame} game @param {SavedGame[]} tables newest first
 * @param {Progress} [progress]
 */
export function cover(game, tables, progress) {
  const { name } = game;
  const choices = rememberedChoices(name);
  const last = lastGame(game, tables);
  const travels = last ? last.stage_id && last.stage_id !== "daily" : settings.child;
  const [journey, match] = [
    progress && nextStage(game, progress),
    evenGame(game, choices, progress),
  ];
  const order = travels && progress?.next ? [journey, match] : [match, journey];
  const [big, ...small] = [
    waitingGame(game, tables),
    ...order,
    progress && daily(game, tables, progress),
  ].filter((thing) => thing !== undefined);
  const start = (/** @type {Choices["partner"]} */ partner) => () =>
    startGame(game, { ...choices, partner });
  /** @param {() => Child} items */
  const menu = (items) => () =>
    openDialog({ title: () => t(`game.${name}`), draw: () => h("div.menu", {}, items()) });
  const options = () => button(t("page.options"), `new/${name}`, { icon: "settings" });
  const summary = optionsSummary(game, choices.options);
  const together = menu(() => [
    summary && h("p.about", {}, summary),
    button(t("page.partner.local"), start("local"), { icon: "two" }),
    HAS_FRIENDS && button(t("page.play-friend"), start("friend"), { icon: "friend" }),
    options(),
  ]);
  const more = menu(() => [options(), links(game)]);
  return h(
    "section.cover",
    { "data-game": name, "aria-labelledby": `title-${name}` },
    coverImage(game),
    h(
      "div.cover-text",
      {},
      h("h2", { id: `title-${name}` }, t(`game.${name}`)),
      !last && !settings.child && h("p", {}, t(`page.${name}.pitch`)),
    ),
    control("button.primary.big.next-thing", big, big.label, big.about ?? big.what, icon("play")),
    h(
      "div.starts",
      {},
      h(
        "div.steps",
        {},
        small.map((thing) => control("step", thing, thing.what, thing.kind)),
      ),
      button(t("page.together"), together, { icon: "two", look: "quiet", ...GROWN_UP }),
      button(t("page.more"), more, { icon: "more", look: "quiet", ...GROWN_UP }),
    ),
  );
}

/** @param {string} look @param {Thing} thing @param {string} strong @param {string} light
 * @param {Child} [end]
 */
function control(look, { action, picture, label }, strong, light, end) {
  const words = h("span.game-text", {}, h("b", {}, strong), h("small", {}, light));
  const content = [h("span.medal", {}, picture), words, end];
  if (typeof action === "string")
    return h(`a.${look}`, { key: label, href: `#/${action}` }, content);
  return h(`button.${look}`, { key: label, type: "button", onclick: action }, content);
}

/** A friend's game that waits for the player, or else their last one if it is unfinished.
 * @param {RegisteredGame} game @param {SavedGame[]} tables @returns {Thing | undefined}
 */
function waitingGame(game, tables) {
  const own = (/** @type {SavedGame} */ each) => each.game === game.name;
  // The list may also hold games that are only borrowed, such as the terminal's.
  const newest = tables.find((each) => own(each) && (each.synced || each.partner === "friend"));
  const table =
    inbox.tables.find(own) ??
    (newest && isOpen(newest) && newest.partner !== "friend" ? newest : undefined);
  if (!table) return;
  const [person, { stage }] = [personOf(table.other), table];
  const { face, bots } = playersAt(table);
  const place = stage && pictureUrl(stage.picture);
  const other = bots.A || bots.B ? shared.artUrl("bot") : game.art?.emblem;
  const emblem = image(face ?? place ?? other ?? shared.artUrl("fox"));
  const asked = table.outcome ? "page.state.rematch" : "page.state.asked";
  const turn = table.partner === "friend" ? "page.your-turn" : "page.resume";
  const label = t(table.asked.includes(table.seat) ? asked : turn);
  const what = gameDetails(table).join(" · ");
  return {
    picture: person ? portrait(person) : emblem,
    label,
    kind: label,
    what,
    action: `table/${table.id}`,
  };
}

/** @param {RegisteredGame} game @param {Choices} choices @param {Progress} [progress]
 * @returns {Thing}
 */
function evenGame(game, choices, progress) {
  const even = progress?.earned.rating?.rival;
  const bot = choices.bot === "even" ? (even ?? "expert") : choices.bot;
  const rival = progress?.stages.find((stage) => stage.rival && stage.bot === bot);
  const [what, label] = [t(`bot.${bot}`), gameText(game, "play")];
  return {
    picture: rival ? image(pictureUrl(rival.picture)) : shared.art("bot"),
    label,
    kind: t(choices.bot === "even" && even ? "page.even" : "page.one-game"),
    what,
    about: [what, optionsSummary(game, choices.options)].filter(Boolean).join(" · "),
    action: () => startGame(game, { ...choices, partner: "bot" }),
  };
}

/** A pair goes straight on from where they stopped. One player hears the stage's story first.
 * @param {RegisteredGame} game @param {Progress} progress @returns {Thing}
 */
function nextStage(game, progress) {
  const { next, stages, stars, other } = progress;
  const companion = personOf(other);
  const kind = companion ? t("page.journey.with", { name: companion.name }) : t("page.journey");
  const label = companion ? kind : t("page.journey.onward");
  if (!next) {
    const what = t("page.stars", stars);
    return {
      picture: shared.art("star"),
      label,
      kind,
      what,
      action: journeyRoute("journey", game, other),
    };
  }
  const direct = companion && !progress.lessonFor(next);
  return {
    picture: image(pictureUrl(next.picture)),
    label,
    kind,
    what: `${stages.indexOf(next) + 1}. ${say(next.title)}`,
    action: direct
      ? () => playStage(game, next, other)
      : journeyRoute("stage", game, other, next.id),
  };
}

/** @param {RegisteredGame} game @param {SavedGame[]} tables @param {Progress} progress
 * @returns {Thing}
 */
function daily(game, tables, progress) {
  const [done, count, { other }] = [progress.daily(today()), progress.streak, progress];
  const begun =
    !done &&
    tables.some((each) => each.game === game.name && each.date === today() && isOpen(each));
  const news = count ? t("page.daily.streak", { count }) : t("page.daily.new");
  const [what, kind] = [t("journey.daily"), begun ? t("page.daily.begun") : news];
  return {
    picture: icon(done ? "check" : "day"),
    label: what,
    kind,
    what,
    action: journeyRoute("daily", game, other, ""),
  };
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
