// The progress page: for each game, stars, results by opponent and level, and mistakes over time.

import { other, playersOf } from "../board/parts.js";
import { listGames } from "../lib/api.js";
import { redraw } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { allGames, gameText, optionsSummary } from "../lib/games.js";
import { dayOf, t } from "../lib/i18n.js";
import { button, panel, row } from "../ui/widgets.js";
import { countMistakes, knownMistakes } from "./mistakes.js";
import { Progress } from "./progress.js";

const MOST_GAMES = 200;
const CHARTED = 10;

/** Return the newest finished games, and every best score. */
async function readGames() {
  let { tables: page, best } = await listGames();
  const all = [...page];
  while (page.length && all.length < MOST_GAMES) {
    ({ tables: page } = await listGames(page.at(-1)));
    all.push(...page);
  }
  return { finished: all.filter(({ outcome }) => outcome), best };
}

/** @param {SavedGame} table */
function opponent({ partner, seat, names, stage }) {
  if (partner === "local") return t("page.partner.local");
  const bots = partner === "friend" ? {} : { [other(seat)]: partner };
  return playersOf({ names, bots, stage }).names[other(seat)];
}

/** At one screen a duel has no "you", so it is left out.
 * @param {RegisteredGame} game @param {SavedGame[]} tables
 */
function results(game, tables) {
  /** @type {Map<string, {who: string, level: string, won: number, played: number}>} */
  const groups = new Map();
  for (const table of tables.filter(({ partner }) => game.cooperative || partner !== "local")) {
    const [who, level] = [opponent(table), optionsSummary(game, table.options)];
    const key = JSON.stringify([who, level]);
    const group = groups.get(key) ?? { who, level, won: 0, played: 0 };
    group.played++;
    if (table.outcome?.winners.includes(table.seat)) group.won++;
    groups.set(key, group);
  }
  const lines = [...groups.values()]
    .sort((a, b) => b.played - a.played)
    .map(({ who, level, won, played }) =>
      h(
        "li",
        {},
        h("span.game-text", {}, h("b", {}, h("bdi", {}, who)), h("small", {}, level)),
        h("span.share", { style: { "--share": `${(100 * won) / played}%` } }),
        h("span", {}, t("page.progress.won", { won, played })),
      ),
    );
  if (!lines.length) return h("p.about", {}, t("page.progress.none"));
  return [h("h3", {}, t("page.progress.results")), h("ul.best.results-list", {}, lines)];
}

/** @param {RegisteredGame} game @param {BestScore[]} best every game's */
function bestScores(game, best) {
  const line = (/** @type {BestScore} */ { options, score }) =>
    h("li", {}, optionsSummary(game, options), h("b", {}, score));
  const lines = best.filter((score) => score.game === game.name).map(line);
  const title = gameText(game, "best", { game: t(`game.${game.name}`) });
  return lines.length > 0 && [h("h3", {}, title), h("ul.best", {}, lines)];
}

/** @param {SavedGame[]} tables newest first @param {Record<string, number | undefined>} counts */
function mistakesChart(tables, counts) {
  const most = Math.max(3, ...tables.map(({ id }) => counts[id] ?? 0));
  const bar = (/** @type {SavedGame} */ { id, updated }) => {
    const count = counts[id];
    const words =
      count === undefined ? t("page.review.thinking") : t("page.progress.count", { count });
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
  const [{ finished, best }, counts, journeys] = await Promise.all([
    readGames(),
    knownMistakes(),
    Promise.all(games.map((game) => game.journey && Progress.read(game))),
  ]);
  const tablesOf = (/** @type {RegisteredGame} */ { name }) =>
    finished.filter(({ game }) => game === name);
  const charted = (/** @type {RegisteredGame} */ game) =>
    tablesOf(game)
      .filter(({ partner, outcome }) => partner !== "local" && outcome?.reason !== "resigned")
      .slice(0, CHARTED);
  const section = (/** @type {RegisteredGame} */ game, /** @type {number} */ index) => {
    const progress = journeys[index];
    return panel(
      t(`game.${game.name}`),
      progress &&
        row(
          button(t("page.stars", progress.stars), `journey/${game.name}`, { icon: "map" }),
          button(t("page.daily.streak", { count: progress.streak }), `daily/${game.name}`, {
            icon: "day",
          }),
        ),
      results(game, tablesOf(game)),
      mistakesChart(charted(game), counts),
      bestScores(game, best),
    );
  };
  return {
    title: () => t("page.progress"),
    async enter() {
      for (const table of games.flatMap(charted)) {
        counts[table.id] ??= await countMistakes(table);
        redraw();
      }
    },
    draw: () => h("div.page.setup.overview", {}, games.map(section)),
  };
}
