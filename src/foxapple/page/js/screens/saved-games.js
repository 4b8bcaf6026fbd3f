// The player's games, and the way in for a record.

import { after, get, send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { onNews } from "../profile/inbox.js";
import { confirm } from "../ui/confirm.js";
import { button, fileButton, fold, iconButton } from "../ui/widgets.js";
import { gameLink } from "./game-link.js";
import { openFile } from "./import.js";

const PAGE = 8;
/** How many games the host lists at once. */
const BATCH = 50;

/** @param {SavedGame} [last] of the page before @returns {Promise<SavedGames>} */
function listGames(last) {
  return get(`tables${after(last)}`);
}

export async function savedGames() {
  let { tables } = await listGames();
  let shown = PAGE;
  onNews(async () => {
    const newest = await listGames();
    const oldest = newest.tables[BATCH - 1]?.updated ?? 0;
    const listed = new Set(newest.tables.map(({ id }) => id));
    const older = tables.filter(({ id, updated }) => updated < oldest && !listed.has(id));
    tables = [...newest.tables, ...older];
  });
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
    get tables() {
      return tables;
    },
    draw: () =>
      h(
        "section.panel",
        {},
        h(
          "div.panel-head",
          {},
          h("h2", {}, t("page.games")),
          tables.length > 0 && button(t("page.progress"), "progress", { icon: "chart" }),
        ),
        tables.length
          ? h("ul.games", {}, tables.slice(0, shown).map(item))
          : h("p.about", {}, t("page.games.none")),
        tables.length > shown && button(t("page.games.more"), more, { look: "quiet" }),
        fold(t("page.import.fold"), false, fileButton(t("page.import"), openFile)),
      ),
  };
}
