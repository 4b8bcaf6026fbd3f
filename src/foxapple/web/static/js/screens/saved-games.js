// This visitor's games and best scores, and the way in for a record.

import { other, playersOf } from "../board/parts.js";
import { listGames, send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { allGames, findGame, gameText, optionsSummary } from "../lib/games.js";
import { language, t } from "../lib/i18n.js";
import { image, shared } from "../ui/art.js";
import { confirm } from "../ui/confirm.js";
import { icon } from "../ui/icons.js";
import { button, fileButton, iconButton } from "../ui/widgets.js";
import { importRecord } from "./import.js";

const PAGE = 8;

export async function savedGames() {
  let { tables, best } = await listGames();
  let shown = PAGE;
  const more = async () => {
    const older = shown + PAGE < tables.length ? [] : (await listGames(tables.at(-1))).tables;
    tables = [...tables, ...older];
    shown += PAGE;
  };
  const remove = async (/** @type {SavedGame} */ table) => {
    if (!(await confirm("remove"))) return;
    await send("DELETE", `tables/${table.id}`);
    tables = tables.filter((listed) => listed !== table);
  };
  const item = (/** @type {SavedGame} */ table) =>
    h(
      "li",
      { key: table.id },
      entry(table),
      iconButton("close", t("page.remove"), () => remove(table)),
    );
  return {
    /** The newest game, if it is unfinished. */
    resume() {
      const [newest] = tables;
      const open = newest && !newest.outcome && !newest.cancelled;
      return open && h("div.resume", {}, entry(newest, true));
    },
    draw: () => [
      h(
        "section.panel",
        {},
        h(
          "div.panel-head",
          {},
          h("h2", {}, t("page.games")),
          fileButton(t("page.import"), importRecord),
        ),
        tables.length
          ? h("ul.games", {}, tables.slice(0, shown).map(item))
          : h("p.about", {}, t("page.games.none")),
        tables.length > shown && button(t("page.games.more"), more, { look: "quiet" }),
      ),
      allGames().map((game) => bestScores(game, best)),
    ],
  };
}

/** @param {RegisteredGame} game @param {BestScore[]} best every game's */
function bestScores(game, best) {
  const line = (/** @type {BestScore} */ { options, score }) =>
    h("li", {}, optionsSummary(game, options), h("b", {}, score));
  const lines = best.filter((score) => score.game === game.name).map(line);
  const title = gameText(game, "best", { game: t(`game.${game.name}`) });
  return lines.length > 0 && h("section.panel", {}, h("h2", {}, title), h("ul.best", {}, lines));
}

/** @param {SavedGame} table @param {boolean} [resume] */
function entry(table, resume) {
  const game = findGame(table.game);
  const title = t(`game.${game.name}`);
  const { partner } = table;
  const bots = partner === "friend" || partner === "local" ? {} : { [other(table.seat)]: partner };
  const { names } = playersOf({ names: table.names, bots });
  const when = new Date(table.updated * 1000).toLocaleDateString(language(), {
    day: "numeric",
    month: "short",
  });
  const details = [`${names.A}, ${names.B}`, optionsSummary(game, table.options), when];
  return h(
    "a.game",
    { href: `#/table/${table.id}` },
    image(game.art?.emblem ?? shared.artUrl("fox")),
    h(
      "span.game-text",
      {},
      h("b", {}, resume ? t("page.resume", { game: title }) : title),
      h("small", {}, details.filter(Boolean).join(" · ")),
    ),
    resume
      ? icon("next")
      : h("span.badge", { class: { live: table.your_turn } }, status(game, table, names)),
  );
}

/** Say whose turn it is, or how the game ended for this visitor.
 * @param {Game} game @param {SavedGame} table @param {BySeat<string>} names
 */
function status({ cooperative }, { outcome, seat, partner, your_turn, waiting, cancelled }, names) {
  if (cancelled) return t("page.state.cancelled");
  if (!outcome) {
    return t(waiting ? "page.state.invited" : your_turn ? "page.your-turn" : "page.state.waiting");
  }
  const [winner] = outcome.winners;
  if (!cooperative && !winner) return t("page.end.draw");
  if (!cooperative && partner === "local") return `★ ${names[winner]}`;
  return t(outcome.winners.includes(seat) ? "page.state.won" : "page.state.lost");
}
