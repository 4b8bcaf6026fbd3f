// The progress page: for each game, stars, results by opponent and level, and mistakes over time.

import { get } from "../lib/api.js";
import { redraw } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { allGames, gameText, optionsSummary } from "../lib/games.js";
import { dayOf, t } from "../lib/i18n.js";
import { settings } from "../lib/storage.js";
import { playerHere } from "../profile/state.js";
import { ideaName } from "../screens/practice.js";
import { image, pictureUrl } from "../ui/art.js";
import { button, panel } from "../ui/widgets.js";
import { journeyButtons, Progress, readProgress } from "./progress.js";
import { bestName, typedGames } from "./typed-games.js";

/** @param {RegisteredGame} game @param {globalThis.Progress} progress */
function results(game, { opponents, people, typed_in }) {
  const who = (/** @type {OpponentTally} */ { partner, other }) => {
    if (partner !== "friend" && partner !== "local") return t(`bot.${partner}`);
    return (playerHere(other) ?? people[other ?? ""])?.name || t("page.friend");
  };
  const lines = opponents.map((tally) => {
    const [{ won, played }, level] = [tally, optionsSummary(game, tally.options)];
    return h(
      "li",
      {},
      h("span.game-text", {}, h("b", {}, h("bdi", {}, who(tally))), h("small", {}, level)),
      h("span.share", { style: { "--share": `${(100 * won) / played}%` } }),
      h("span", {}, t("page.progress.won", { won, played })),
    );
  });
  if (!lines.length) return !typed_in.length && h("p.about", {}, t("page.progress.none"));
  return [h("h3", {}, t("page.progress.results")), h("ul.best.results-list", {}, lines)];
}

const SETTLED = 5;

/** Show the rival whom the player matches. A child sees no number. @param {Progress} progress */
function level({ earned: { rating }, stages }) {
  const rival = stages.find((stage) => stage.rival && stage.bot === rating?.rival);
  if (!rating || !rival) return null;
  const points = t(rating.games < SETTLED ? "page.level.early" : "page.level.points", {
    ...rating,
  });
  return h(
    "div.inset.person",
    {},
    h("span.medal", {}, image(pictureUrl(rival.picture))),
    h(
      "div",
      {},
      h("b", {}, t("page.level", { rival: rival.title })),
      !settings.child && h("p.about", {}, rating.games ? points : t("page.level.none")),
    ),
  );
}

/** Name the idea that costs the player most. @param {RegisteredGame} game @param {globalThis.Progress} progress */
function advice(game, { costliest }) {
  return (
    costliest &&
    h(
      "div.inset.idea",
      {},
      h("p", {}, t("page.progress.costliest", { idea: ideaName(game, costliest) })),
      button(t("page.practice.idea"), `practice/${game.name}/${costliest}`, {
        icon: "puzzle",
        look: "primary",
      }),
    )
  );
}

/** @param {RegisteredGame} game @param {BestScore[]} best */
function bestScores(game, best) {
  const line = (/** @type {BestScore} */ each) =>
    h("li", {}, bestName(game, each), h("b", {}, each.score));
  const lines = best.map(line);
  const title = gameText(game, "best", { game: t(`game.${game.name}`) });
  return lines.length > 0 && [h("h3", {}, title), h("ul.best", {}, lines)];
}

/** @param {RecentGame[]} tables newest first */
function mistakesChart(tables) {
  const most = Math.max(3, ...tables.map(({ mistakes }) => mistakes ?? 0));
  const bar = (/** @type {RecentGame} */ { table: id, time: updated, mistakes: count }) => {
    const words = count === null ? t("page.review.thinking") : t("page.progress.count", { count });
    return h(
      "li",
      { key: id, style: { "--height": (count ?? 0) / most } },
      h("span", { role: "img", "aria-label": `${dayOf(updated)}: ${words}` }, count ?? "…"),
    );
  };
  return (
    tables.length > 0 && [
      h("h3", {}, t("page.progress.mistakes")),
      h("ol.bars", {}, [...tables].reverse().map(bar)),
      h("p.about", {}, t("page.progress.mistakes.about")),
    ]
  );
}

/** @returns {Promise<PageScreen>} */
export async function overview() {
  const games = allGames();
  const journeys = await Promise.all(games.map((game) => Progress.read(game)));
  const section = (/** @type {RegisteredGame} */ game, /** @type {number} */ index) => {
    const progress = journeys[index];
    return panel(
      t(`game.${game.name}`),
      game.journey && journeyButtons(game, progress),
      level(progress),
      advice(game, progress.earned),
      results(game, progress.earned),
      mistakesChart(progress.earned.recent),
      bestScores(game, progress.earned.best),
      typedGames(game, progress.earned.typed_in, async () => {
        progress.earned = await readProgress(game);
      }),
    );
  };
  return {
    title: () => t("page.progress"),
    async enter() {
      for (const [index, progress] of journeys.entries()) {
        for (const { table } of progress.earned.recent.filter((each) => each.mistakes === null)) {
          // The host keeps what a review finds.
          await get(`tables/${table}/review`, null, { search: true, quiet: true });
          progress.earned = await readProgress(games[index]);
          redraw();
        }
      }
    },
    draw: () => h("div.page.setup.overview", {}, games.map(section)),
  };
}
