// The end of a game: who won, why, the series so far, and what to do next.

import { SEATS } from "../board/parts.js";
import { h, range } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { image, shared } from "../ui/art.js";
import { button, row } from "../ui/widgets.js";
import { offerOf } from "./offers.js";

/** @typedef {import("./session.js").Session} Session */

/** Whether the people at this screen have something to cheer. @param {Session} session */
export function cheerful({ latest: { result, seat }, oneScreen, game }) {
  if (game.cooperative) return Boolean(result?.won);
  return Boolean(result?.winner) && (oneScreen || !seat || result?.winner === seat);
}

/** @param {Session} session */
export function headline(session) {
  const { result, seat } = session.latest;
  if (session.game.cooperative) return t(result?.won ? "page.end.team" : "page.end.lost");
  if (!result?.winner) return t("page.end.draw");
  if (result.winner === seat && !session.oneScreen) return t("page.end.you");
  return t("page.end.winner", { name: session.players.names[/** @type {Seat} */ (result.winner)] });
}

/** The series' score in a few words. @param {Session} session */
export function seriesScore({ latest: { series }, game, players }) {
  if (!series) return null;
  const goal = series.points
    ? t("page.series.points", { count: series.points })
    : t("page.series.game", { number: series.number, games: series.games });
  const order = players.near === "A" ? SEATS : [...SEATS].reverse();
  const points = order.slice(0, game.cooperative ? 1 : 2).map((seat) => series.score[seat]);
  return { goal, score: points.join(" : "), names: order.map((seat) => players.names[seat]) };
}

/** @param {Session} session */
export function againLabel({ latest: { series, next } }) {
  return t(next || (series && !series.over) ? "page.next-game" : "page.rematch");
}

/** @param {Session} session @param {() => unknown} again */
export function endingDialog(session, again) {
  return { title: () => headline(session), draw: () => ending(session, again) };
}

/** @param {Session} session @param {() => unknown} again */
function ending(session, again) {
  const { latest, game, players } = session;
  const { result, series } = latest;
  if (!result) return null;
  const score = seriesScore(session);
  const offer = offerOf(session);
  const happy = cheerful(session);
  const winner = series?.winner && players.names[/** @type {Seat} */ (series.winner)];
  const over = winner ? "won" : game.cooperative ? "done" : "drawn";
  const confetti = range(happy ? 10 : 0).map((index) => {
    const piece = game.cooperative ? "gem" : `apple-${"gr"[index % 2]}`;
    return h(
      "span.confetti",
      { style: { "--n": index } },
      image(`games/${game.name}/art/${piece}.svg`),
    );
  });
  return h(
    "div.ending",
    {},
    h(
      "div.ending-art",
      {},
      confetti,
      image(happy ? shared.artUrl("trophy") : game.mascot, "mascot"),
    ),
    h("p.why", {}, game.ending(result, players.names)),
    latest.assisted && h("p.about", {}, t("page.assisted.about")),
    score &&
      h(
        "div.inset.series",
        {},
        h("span", {}, score.goal),
        h("b", {}, score.score),
        !game.cooperative && h("span", {}, score.names.join(" — ")),
        series?.over && h("strong", {}, t(`page.series.${over}`, { name: winner })),
      ),
    offer && h("p.inset", { role: "status" }, offer.text),
    offer
      ? row(offer.buttons)
      : row(
          button(t("page.review"), `review/${latest.id}`, { icon: "chart" }),
          latest.seat && button(againLabel(session), again, { icon: "again", look: "primary" }),
        ),
  );
}
