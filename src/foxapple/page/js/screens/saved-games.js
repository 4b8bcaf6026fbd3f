// This visitor's games, and the way in for a record.

import { listGames, send } from "../lib/api.js";
import { redraw } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { inboxNews } from "../profile/inbox.js";
import { inbox } from "../profile/state.js";
import { confirm } from "../ui/confirm.js";
import { button, fileButton, fold, iconButton } from "../ui/widgets.js";
import { gameLink } from "./game-link.js";
import { importRecord } from "./import.js";

const PAGE = 8;
const RESUMED = 2;

export async function savedGames() {
  let { tables } = await listGames();
  let shown = PAGE;
  const reread = async () => {
    const newest = await listGames();
    const oldest = newest.tables.at(-1)?.updated ?? Infinity;
    const listed = new Set(newest.tables.map(({ id }) => id));
    const older = tables.filter(({ id, updated }) => updated < oldest && !listed.has(id));
    tables = [...newest.tables, ...older];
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
    get none() {
      return !tables.length;
    },
    /** The newest games, if they are unfinished. */
    resume() {
      const open = tables.slice(0, RESUMED).filter(({ id, outcome, cancelled }) => {
        return !outcome && !cancelled && !inbox.tables.some((above) => above.id === id);
      });
      return (
        open.length > 0 &&
        h(
          "div.resume",
          {},
          open.map((table) => gameLink(table, true)),
        )
      );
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
        fold(t("page.import.fold"), false, fileButton(t("page.import"), importRecord)),
      ),
  };
}
