// The line under a live board, which says what is going on, and the buttons beside it.

import { coachSays, other, SEATS, warmingUp } from "../board/parts.js";
import { h } from "../lib/dom.js";
import { gameText } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { host } from "../lib/request.js";
import { button, GROWN_UP } from "../ui/widgets.js";
import { againLabel, onwardButton, pointsText, seriesResult } from "./ending.js";
import { dealText } from "./news.js";
import { openRequests } from "./requests.js";

/** @typedef {import("./session.js").Session} Session */

const PRIMARY = { look: "primary", "data-focus": true };

/** @param {string | false | null | undefined} text */
function aside(text) {
  return text && h("small.aside", {}, ` ${text}`);
}

/** @param {Session} session */
export function cancelledText({ latest, players, seat }) {
  if (latest.status !== "declined" || !seat) return t("page.cancelled");
  return t("page.declined", { name: players.names[other(seat)] });
}

/** Say what the player is to do. On one screen, also say who that is. @param {Session} session */
export function taskText({ latest, players, oneScreen, covered, renderer, seat }) {
  const task = covered ? t("page.your-turn") : renderer.prompt(latest, players.names);
  return oneScreen ? t("page.task-for", { name: players.names[seat ?? "A"], task }) : task;
}

/**
 * @param {Session} session @param {import("./coaching.js").Coaching} coaching
 * @param {{invite(): unknown, again(): unknown}} can
 * @returns {{prompt: Child, actions?: Child}}
 */
export function status(session, coaching, can) {
  const { latest, presenter, players, game, renderer, seat } = session;
  if (!session.settled) {
    const { event, view } = presenter;
    if (event) return { prompt: presenter.lastLine };
    const known = view.to_act.length && !session.oneScreen;
    return { prompt: known ? renderer.prompt(view, players.names) : "…" };
  }
  if (session.sending?.version === latest.version && host.slow.size) {
    return { prompt: t("page.sending") };
  }
  const home = latest.room
    ? button(t("page.next"), can.again, { ...PRIMARY, icon: "next" })
    : button(t("page.home"), "", { ...PRIMARY, icon: "home" });
  if (session.cancelled) return { prompt: cancelledText(session), actions: home };
  const fresh = latest.deal === "imported" ? latest.version < 3 : latest.events.length < 3;
  const deal = fresh && aside(dealText(session));
  if (session.reserved && seat) {
    const name = players.names[other(seat)];
    return { prompt: [t("page.waiting.reserved", { name }), deal], actions: home };
  }
  if (session.waiting) {
    const actions = seat && button(t("page.share.invite"), can.invite, { ...PRIMARY, ...GROWN_UP });
    return { prompt: [t("page.waiting.friend"), deal], actions };
  }
  const requests = openRequests(session);
  if (requests) return requests;
  if (latest.outcome) {
    const ending = renderer.ending(latest.outcome, players.names);
    return {
      prompt: [ending, aside(seriesResult(session) ?? pointsText(session))],
      actions:
        onwardButton(session, { ...PRIMARY, icon: "next" }) ||
        ((session.canRematch || latest.next) &&
          button(againLabel(session), can.again, { ...PRIMARY, icon: "again" })),
    };
  }
  if (latest.paused) {
    const awaited = seat && !latest.ready.includes(seat);
    const withBot = SEATS.some((each) => latest.bots[each]);
    const actions = awaited && [
      button(t("page.ready"), () => session.act("ready"), { ...PRIMARY, icon: "play" }),
      withBot && !latest.room && button(t("page.partner-plays"), `partner/${latest.id}`, GROWN_UP),
    ];
    return { prompt: t(awaited ? "page.paused" : "page.paused.waiting"), actions };
  }
  const { speech, thinking } = coaching;
  if (speech) return { prompt: coachSays(speech, thinking && warmingUp()) };
  const botThinks = !latest.legal.length && latest.to_act.some((each) => latest.bots[each]);
  if (botThinks) return { prompt: [taskText(session), warmingUp()] };
  const proposals = latest.legal.length ? [] : latest.proposable;
  const propose = (/** @type {Phrase} */ phrase) =>
    button(session.phraseText(phrase), () => session.act("proposal", { phrase }), { key: phrase });
  return {
    prompt: [proposals.length ? gameText(game, "propose") : taskText(session), deal],
    actions: proposals.map(propose),
  };
}
