// One game in a list: what it is, with whom, and how it stands.

import { label, other, playersOf, SEATS } from "../board/parts.js";
import { h } from "../lib/dom.js";
import { findGame, optionsSummary } from "../lib/games.js";
import { dayOf, say, t } from "../lib/i18n.js";
import { image, shared } from "../ui/art.js";
import { icon } from "../ui/icons.js";

/** Tell whether a game, or the series that it belongs to, is still to be played on.
 * @param {SavedGame} table
 */
export function isOpen({ status, outcome, series }) {
  return ["waiting", "playing"].includes(status) && (!outcome || series?.over === false);
}

/** @param {SavedGame} table @param {boolean} [resume] */
export function gameLink(table, resume) {
  const game = findGame(table.game);
  const title = t(`game.${game.name}`);
  const { partner, your_turn, asked, seat, stage, series } = table;
  const bots = partner === "friend" || partner === "local" ? {} : { [other(table.seat)]: partner };
  const players = playersOf({ names: table.names, bots, stage }, table.seat);
  const { names } = players;
  const who = SEATS.map((seat) => label(players, seat)).join(", ");
  const what = stage && !stage.rival ? say(stage.title) : optionsSummary(game, table.options);
  const sides = game.cooperative ? [seat] : SEATS;
  const score =
    series && t("page.series.score", { score: sides.map((at) => series.score[at]).join(" : ") });
  const details = [who, score, what, dayOf(table.updated)];
  const live = your_turn || asked.includes(seat);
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

/** Say what waits, whose turn it is, or how the game ended for the player.
 * @param {Game} game @param {SavedGame} table @param {BySeat<string>} names
 */
function status({ cooperative }, table, names) {
  const { outcome, seat, partner, your_turn } = table;
  const waiting = table.status === "waiting";
  if (table.status === "declined") return t("page.state.declined");
  if (table.status === "cancelled") return t("page.state.cancelled");
  if (table.asked.includes(seat)) return t(outcome ? "page.state.rematch" : "page.state.asked");
  if (outcome && isOpen(table)) return t("page.next-game");
  if (!outcome) {
    return t(waiting ? "page.state.invited" : your_turn ? "page.your-turn" : "page.state.waiting");
  }
  const [winner] = outcome.winners;
  if (!cooperative && !winner) return t("page.end.draw");
  if (!cooperative && partner === "local") return `★ ${names[winner]}`;
  return t(outcome.winners.includes(seat) ? "page.state.won" : "page.state.lost");
}
