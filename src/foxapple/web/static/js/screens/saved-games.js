// This visitor's games and best scores, and the way in for a record.

import { setupOf } from "../../games/index.js";
import { other, playersOf } from "../board/parts.js";
import { get, post, send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { readText } from "../lib/files.js";
import { language, t } from "../lib/i18n.js";
import { openTable, rememberedChoices } from "../table/start.js";
import { image } from "../ui/art.js";
import { confirm } from "../ui/confirm.js";
import { icon } from "../ui/icons.js";
import { button, fileButton, iconButton } from "../ui/widgets.js";

const PAGE = 8;

export async function savedGames() {
  /** @type {{tables: Json[], best: Json[]}} */
  let { tables, best } = await get("tables");
  let shown = PAGE;
  const more = async () => {
    shown += PAGE;
    if (shown < tables.length) return;
    tables = [...tables, ...(await get(`tables?before=${tables.at(-1)?.updated}`)).tables];
  };
  const remove = async (/** @type {Json} */ table) => {
    if (!(await confirm("page.ask.remove"))) return;
    await send("DELETE", `tables/${table.id}`);
    tables = tables.filter((listed) => listed !== table);
  };
  const item = (/** @type {Json} */ table) =>
    h(
      "li",
      { key: table.id },
      entry(table),
      iconButton("close", t("page.remove"), () => remove(table)),
    );
  const score = (/** @type {Json} */ { rules, level, score }) =>
    h("li", {}, setupOf("duet").summary({ rules, level }), h("b", {}, score));
  return {
    /** The newest game, if it is unfinished. */
    resume: () => tables[0] && !tables[0].result && h("div.resume", {}, entry(tables[0], true)),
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
      best.length > 0 &&
        h("section.panel", {}, h("h2", {}, t("page.best")), h("ul.best", {}, best.map(score))),
    ],
  };
}

/** @param {Json} table @param {boolean} [resume] */
function entry(table, resume) {
  const bots = ["friend", "local"].includes(table.partner)
    ? {}
    : { [other(table.seat)]: table.partner };
  const { names } = playersOf({ names: table.names, bots });
  const when = new Date(table.updated * 1000).toLocaleDateString(language(), {
    day: "numeric",
    month: "short",
  });
  const details = [`${names.A}, ${names.B}`, setupOf(table.game).summary(table.options), when];
  return h(
    "a.game",
    { href: `#/table/${table.id}` },
    image(setupOf(table.game).emblem),
    h(
      "span.game-text",
      {},
      h(
        "b",
        {},
        resume ? t("page.resume", { game: t(`game.${table.game}`) }) : t(`game.${table.game}`),
      ),
      h("small", {}, details.join(" · ")),
    ),
    resume
      ? icon("next")
      : h("span.badge", { class: { live: table.your_turn } }, standing(table, names)),
  );
}

/** @param {Json} table @param {BySeat<string>} names */
function standing({ result, seat, partner, your_turn, waiting }, names) {
  if (!result)
    return t(waiting ? "page.state.invited" : your_turn ? "page.your-turn" : "page.state.waiting");
  if (result.winner === null) return t("page.end.draw");
  if (result.winner && partner === "local")
    return `★ ${names[/** @type {Seat} */ (result.winner)]}`;
  return t(result.won || result.winner === seat ? "page.state.won" : "page.state.lost");
}

/** A finished record opens to be looked through; an unfinished one, to be played on with a bot.
 * @param {File} file
 */
async function importRecord(file) {
  const { record, steps } = await post("study/steps", { record: await readText(file) });
  const { bot } = await rememberedChoices(record.game);
  await openTable({ game: record.game, record, partner: steps.at(-1).result ? "local" : bot });
}
