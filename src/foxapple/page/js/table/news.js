// Tells the players what has happened at a table, beside the events that the board plays.

import { SEATS } from "../board/parts.js";
import { announce, notify } from "../lib/app.js";
import { t } from "../lib/i18n.js";
import { headStartText } from "./head-start.js";
import { endingsOf, requestText } from "./requests.js";
import { isUndone } from "./session.js";

const MOST_MISSED = 6;

/** @typedef {import("./session.js").Session} Session */

/** Say which deal the solver chose, or that a stage is only being practised. @param {Session} session */
export function dealText({ game, latest, players }) {
  if (latest.stage && latest.deal === "imported") return t("page.stage.practice");
  if (latest.head_start) return headStartText(latest.head_start, players.names);
  return game.describeDeal?.(latest, players.names);
}

/** Announce what happened before this screen opened, since the player last acted.
 * @param {Session} session
 */
export function announceArrival(session) {
  const { latest, renderer, players, seat } = session;
  const events = renderer.logged?.(latest) ?? latest.events;
  const acted = events.findLastIndex((event) => event.n > 0 && event.seat === seat);
  const missed = events.slice(acted + 1).slice(-MOST_MISSED);
  const lines = [
    dealText(session),
    renderer.describeChange?.(null, latest),
    ...missed.map((event) => renderer.describe(event, players.names)),
    ...(seat ? latest.requests : []).map((request) => requestText(session, request)),
  ];
  for (const line of lines) if (line) announce(line, { aloud: false });
  const lastWords = latest.answered.filter(
    ({ by, ended }) => by === seat && ended === latest.version,
  );
  const endings = endingsOf(session, lastWords);
  if (endings.length) notify(endings);
}

/** @param {Session} session @param {TableView} before @param {TableView} after */
export function announceChange(session, before, after) {
  const { renderer, seat } = session;
  /** @template {TableRequest} R @param {R[]} old @param {R[]} all */
  const added = (old, all) => all.filter(({ id }) => seat && !old.some((each) => each.id === id));
  const joined = before.status === "waiting" && after.status === "playing";
  const lines = [
    joined && t("page.join.done"),
    isUndone(before, after) && t("page.undone"),
    renderer.describeChange?.(before, after),
    ...SEATS.map((at) => {
      const phrase = after.proposals[at]?.phrase;
      const fresh = phrase && phrase !== before.proposals[at]?.phrase;
      return fresh && `${session.players.names[at]}: ${session.phraseText(phrase)}`;
    }),
    ...added(before.requests, after.requests).map((request) => requestText(session, request)),
  ];
  for (const line of lines) if (line) announce(line);
  const endings = endingsOf(session, added(before.answered, after.answered));
  if (endings.length) notify(endings);
}
