// This visitor's games and best scores, and the way in for a record.

import { listGames, send } from "../lib/api.js";
import { redraw } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { allGames, gameText, optionsSummary } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { inboxNews } from "../profile/inbox.js";
import { inbox } from "../profile/state.js";
import { confirm } from "../ui/confirm.js";
import { button, fileButton, iconButton } from "../ui/widgets.js";
import { gameLink } from "./game-link.js";
import { importRecord } from "./import.js";

const PAGE = 8;

export async function savedGames() {
  let { tables, best } = await listGames();
  let shown = PAGE;
  const reread = async () => {
    const newest = await listGames();
    const oldest = newest.tables.at(-1)?.updated ?? Infinity;
    const listed = new Set(newest.tables.map(({ id }) => id));
    const older = tables.filter(({ id, updated }) => updated < oldest && !listed.has(id));
    tables = [...newest.tables, ...older];
    best = newest.best;
    redraw();
  };
  screenLife().listen(inboxNews, "change", () => reread().catch(() => null));
  const more = async () => {
    const older = shown + PAGE < tables.length ? [] : (await listGames(tables.at(-1))).tables;
    tables = [...tables, ...older];
    shown += PAGE;
  };
  const remove = async (/** @type {SavedGame} */ table) => {
    if (!(await confirm("remove"))) return;
    await send("DELETE", `tables/${table.id}`);
    tables = tables.filter(({ id }) => id !== table.id);
  };
  const item = (/** @type {SavedGame} */ table) =>
    h(
      "li",
      { key: table.id },
      gameLink(table),
      iconButton("close", t("page.remove"), () => remove(table)),
    );
  return {
    /** The newest game, if it is unfinished. */
    resume() {
      const [newest] = tables;
      const open = newest && !newest.outcome && !newest.cancelled;
      const shownAbove = inbox.tables.some(({ id }) => id === newest?.id);
      return open && !shownAbove && h("div.resume", {}, gameLink(newest, true));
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
