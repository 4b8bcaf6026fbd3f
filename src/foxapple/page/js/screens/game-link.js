// One game in a list: what it is, with whom, and how it stands.

import { label, other, playersOf, SEATS } from "../board/parts.js";
import { h } from "../lib/dom.js";
import { findGame, optionsSummary } from "../lib/games.js";
import { dayOf, say, t } from "../lib/i18n.js";
import { image, shared } from "../ui/art.js";
import { icon } from "../ui/icons.js";

/** @typedef {GameLine & Partial<SavedGame> & {updated: number}} Listed */

/** @param {Listed} table @param {boolean} [resume] */
export function gameLink(table, resume) {
  const game = findGame(table.game);
  const title = t(`game.${game.name}`);
  const { partner, your_turn, asked, unread, stage } = table;
  const bots = partner === "friend" || partner === "local" ? {} : { [other(table.seat)]: partner };
  const players = playersOf({ names: table.names, bots, stage }, table.seat);
  const { names } = players;
  const who = SEATS.map((seat) => label(players, seat)).join(", ");
  const what = stage && !stage.rival ? say(stage.title) : optionsSummary(game, table.options);
  const details = [who, what, dayOf(table.updated)];
  const live = Boolean(your_turn || asked || unread);
  return h(
    "a.game",
    { key: table.id, href: `#/table/${table.id}` },
    image(game.art?.emblem ?? shared.artUrl("fox")),
    h(
      "span.game-text",
      {},
      h("b", {}, resume ? t("page.resume", { game: title }) : title),
      h("small", {}, details.filter(Boolean).join(" · ")),
    ),
    resume ? icon("next") : h("span.badge", { class: { live } }, status(game, table, names)),
  );
}

/** Say what waits, whose turn it is, or how the game ended for this visitor.
 * @param {Game} game @param {Listed} table @param {BySeat<string>} names
 */
function status({ cooperative }, table, names) {
  const { outcome, seat, partner, your_turn, waiting } = table;
  if (table.cancelled) return t("page.state.cancelled");
  if (table.asked) return t(outcome ? "page.state.rematch" : "page.state.asked");
  if (table.unread && !your_turn) return t("page.state.unread");
  if (!outcome) {
    return t(waiting ? "page.state.invited" : your_turn ? "page.your-turn" : "page.state.waiting");
  }
  const [winner] = outcome.winners;
  if (!cooperative && !winner) return t("page.end.draw");
  if (!cooperative && partner === "local") return `★ ${names[winner]}`;
  return t(outcome.winners.includes(seat) ? "page.state.won" : "page.state.lost");
}
