// One game in a list: what it is, with whom, and how it stands.

import { label, other, playersOf, SEATS } from "../board/parts.js";
import { h } from "../lib/dom.js";
import { findGame, optionsSummary } from "../lib/games.js";
import { dayOf, say, t } from "../lib/i18n.js";
import { image, shared } from "../ui/art.js";

/** Tell whether a game, or the series that it belongs to, is still to be played on.
 * @param {SavedGame} table
 */
export function isOpen({ status, outcome, series }) {
  return ["waiting", "playing"].includes(status) && (!outcome || series?.over === false);
}

/** @param {SavedGame} table */
export function playersAt({ game, partner, seat, names, stage }) {
  const bots = partner === "friend" || partner === "local" ? {} : { [other(seat)]: partner };
  return playersOf({ game, names, bots, stage }, seat);
}

/** Say who plays a game, and how it was set. @param {SavedGame} table */
export function gameDetails(table) {
  const [game, players, { seat, stage, series }] = [findGame(table.game), playersAt(table), table];
  const who = SEATS.map((at) => label(players, at)).join(", ");
  const what = stage && !stage.rival ? say(stage.title) : optionsSummary(game, table.options);
  const sides = game.cooperative ? [seat] : SEATS;
  const score =
    series && t("page.series.score", { score: sides.map((at) => series.score[at]).join(" : ") });
  return [who, score, what].filter(Boolean);
}

/** @param {SavedGame} table */
export function gameLink(table) {
  const game = findGame(table.game);
  const live = table.your_turn || table.asked.includes(table.seat);
  const details = [...gameDetails(table), dayOf(table.updated)].join(" · ");
  return h(
    "a.game",
    { key: table.id, href: `#/table/${table.id}` },
    image(game.art?.emblem ?? shared.artUrl("fox")),
    h("span.game-text", {}, h("b", {}, t(`game.${game.name}`)), h("small", {}, details)),
    h("span.badge", { class: { live } }, status(game, table, playersAt(table).names)),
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
