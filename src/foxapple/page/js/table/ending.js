// The end of a game: who won, why, the series so far, and what to do next.

import { SEATS } from "../board/parts.js";
import { journeyRoute } from "../journey/progress.js";
import { goalList } from "../journey/stars.js";
import { get } from "../lib/api.js";
import { h, range } from "../lib/dom.js";
import { gameText } from "../lib/games.js";
import { isolate, say, t } from "../lib/i18n.js";
import { settings } from "../lib/storage.js";
import { me } from "../profile/state.js";
import { image, shared } from "../ui/art.js";
import { button, GROWN_UP, row } from "../ui/widgets.js";
import { remarkOf } from "./remarks.js";
import { openRequests } from "./requests.js";

/** @typedef {import("./session.js").Session} Session */

/** Tell whether the people at this screen have something to cheer. @param {Session} session */
export function isCelebrated({ latest: { outcome, seat }, oneScreen }) {
  const winners = outcome?.winners ?? [];
  return winners.length > 0 && (oneScreen || !seat || winners.includes(seat));
}

/** @param {Session} session */
function headline({ latest: { outcome, seat }, game, oneScreen, players }) {
  const winner = outcome?.winners[0];
  if (game.cooperative) return t(winner ? "page.end.team" : "page.end.lost");
  if (!winner) return t("page.end.draw");
  if (winner === seat && !oneScreen) return t("page.end.you");
  return t("page.end.winner", { name: players.names[winner] });
}

/** Put the series' score in a few words. @param {Session} session */
export function seriesScore({ latest: { series }, game, players }) {
  if (!series) return null;
  const goal = series.points
    ? t("page.series.points", { count: series.points })
    : t("page.series.game", { number: series.number, games: series.games });
  const order = players.near === "A" ? SEATS : [...SEATS].reverse();
  const points = order.slice(0, game.cooperative ? 1 : 2).map((seat) => series.score[seat]);
  return { goal, score: points.join(" : "), names: order.map((seat) => players.names[seat]) };
}

/** Say how the series ended, if it has. @param {Session} session */
export function seriesResult({ latest: { series }, game, players }) {
  if (!series?.over) return null;
  const name = series.winner && players.names[series.winner];
  return t(`page.series.${name ? "won" : game.cooperative ? "done" : "drawn"}`, { name });
}

/** Say what the winner has scored in a series. A team's ending says so itself. @param {Session} session */
export function pointsText({ latest: { outcome, series }, game, players }) {
  const winner = outcome?.winners[0];
  if (!series || !outcome || !winner || game.cooperative) return null;
  const key = winner === players.names.you ? "page.end.points.you" : "page.end.points";
  return t(key, { name: players.names[winner], count: outcome.points[winner] });
}

/** @param {Session} session */
export function againLabel({ latest: { series, next, stage, room } }) {
  if (room) return t("page.next");
  if (stage?.id === "daily" && !next) return t("page.new-game"); // the daily's own screen replays it
  return t(next || (series && !series.over) ? "page.next-game" : "page.rematch");
}

/** Draw the button that leads on from a stage that is won, or from the daily.
 * @param {Session} session @param {Props} props
 */
export function onwardButton({ latest: { stage, earned, date, players }, game, seat }, props) {
  if (!seat || !stage) return null;
  const other = SEATS.map((at) => players[at]?.id).find((id) => id && id !== me.id);
  if (stage.id === "daily" && settings.child)
    return button(t("page.home"), "", { ...props, icon: "home" });
  if (stage.id === "daily")
    return button(t("page.daily.compare"), journeyRoute("daily", game, other, date ?? ""), props);
  return (
    earned?.goals[0] &&
    button(t("page.journey.onward"), journeyRoute("journey", game, other), props)
  );
}

/** Count a score up, one part after another. @param {ScorePart[]} parts */
export function scoreSheet(parts) {
  const line = (/** @type {ScorePart} */ { label, points }, /** @type {number} */ index) =>
    h(
      "li",
      { style: { "--n": index } },
      h("span", {}, label),
      h("b", {}, index && index < parts.length ? `+${points}` : points),
    );
  const total = parts.reduce((sum, { points }) => sum + points, 0);
  return h(
    "ul.score-sheet",
    {},
    [...parts, { label: t("page.end.score"), points: total }].map(line),
  );
}

/** @param {Session} session @param {() => unknown} again */
export function endingDialog(session, again) {
  const recap = recapOf(session);
  return { title: () => headline(session), draw: () => ending(session, again, recap()) };
}

/** Return what draws a team's recap. It takes a search, so it waits until it is asked for.
 * @param {Session} session
 */
function recapOf(session) {
  /** @type {Message[]} */
  let said = [];
  const ask = async () => {
    /** @type {Recap} */
    const { recap } = await get(`tables/${session.latest.id}/recap`, session.seat, {
      search: true,
    });
    said = recap;
  };
  // The button stays, so that the keyboard's focus does.
  return () =>
    session.game.cooperative &&
    session.seat &&
    h(
      "div.recap.grown-up",
      {},
      button(t("page.end.recap"), ask, { icon: "search", look: "quiet" }),
      h("div", { role: "status", class: { inset: said.length } }, said.map(say).join(" ")),
    );
}

/** @param {Session} session @param {() => unknown} again @param {Child} recap */
function ending(session, again, recap) {
  const { latest, game, renderer, players } = session;
  const { outcome, series, stage, earned } = latest;
  if (!outcome) return null;
  const score = seriesScore(session);
  const asked = openRequests(session);
  const points = pointsText(session);
  const remark = remarkOf(session);
  const happy = isCelebrated(session);
  const pieces = (happy && game.art?.confetti) || [];
  const confetti = range(pieces.length ? 10 : 0).map((index) =>
    h("span.confetti", { style: { "--n": index } }, image(pieces[index % pieces.length])),
  );
  const { picture, words, parts } = renderer.finale?.(latest, players) ?? {};
  const onward = onwardButton(session, { icon: "next", look: "primary" });
  const look = onward ? "plain" : "primary";
  const replay = session.canRematch && button(againLabel(session), again, { icon: "again", look });
  const suggests =
    happy && game.journey && session.seat && !stage && !series && !asked && !latest.room;
  return h(
    "div.ending",
    {},
    h("div.ending-art", {}, picture ?? shared.art("fox", "mascot"), confetti),
    remark && h("p.bubble", { "data-aloud": true }, remark.text),
    h("p.why", { "data-aloud": true }, words ?? renderer.ending(outcome, players.names)),
    points && h("p.points", {}, points),
    stage && (earned ? goalList(stage, earned.goals) : h("p.about", {}, t("page.stage.practice"))),
    parts && scoreSheet(parts),
    latest.assisted && !stage && h("p.about", {}, gameText(game, "assisted.about")),
    score &&
      h(
        "div.inset.series",
        {},
        h("span", {}, score.goal),
        h("b", {}, score.score),
        !game.cooperative && h("span", {}, score.names.map(isolate).join(" — ")),
        series?.over && h("strong", {}, seriesResult(session)),
      ),
    session.talk.drawUnread(),
    !asked && !latest.room && recap,
    asked && h("div.inset", { role: "status" }, asked.prompt),
    !asked &&
      !latest.room &&
      row(
        button(t("page.review"), `review/${latest.id}`, { icon: "chart", ...GROWN_UP }),
        onward && replay,
      ),
    suggests &&
      button(t("page.journey.onward"), `journey/${game.name}`, { icon: "map", look: "quiet" }),
    (asked || onward || replay) && h("div.go", {}, asked ? row(asked.actions) : onward || replay),
  );
}
