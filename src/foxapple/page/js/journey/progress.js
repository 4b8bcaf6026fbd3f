// How far the player has come in one game, as the host reads it from their results.

import { gameFacts, get, Refusal } from "../lib/api.js";
import { findGame } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { sendOutbox, unsent } from "../lib/outbox.js";
import { settings } from "../lib/storage.js";
import { readInbox } from "../profile/inbox.js";
import { today } from "../table/start.js";
import { button, row } from "../ui/widgets.js";

const DAY_MS = 86_400_000;

/** Return a game, or refuse an address that names none with a journey. @param {string} name */
export function gameWithJourney(name) {
  const game = findGame(name);
  if (!game.journey) throw new Refusal({ key: "page.error.address" });
  return game;
}

/** Return the address of a journey's screen. A pair's has the `other` player at its end.
 * @param {"journey" | "stage" | "idea" | "daily"} screen @param {{name: string}} game
 * @param {string | null | undefined} other @param {string[]} parts
 */
export function journeyRoute(screen, { name }, other, ...parts) {
  return [screen, name, ...parts, other ?? ""].join("/").replace(/\/+$/, "");
}

/** @param {RegisteredGame} game @returns {Promise<globalThis.Progress>} */
export async function readProgress({ name }, other = "") {
  if (unsent().some(({ path }) => path !== "player")) await screenLife().bind(sendOutbox());
  return get(
    `games/${name}/progress?today=${today()}${other && `&other=${encodeURIComponent(other)}`}`,
  );
}

/** A journey's stages, with what has been earned on them. */
export class Progress {
  /** With an `other` player, it is that pair's own. @param {RegisteredGame} game */
  static async read(game, other = "") {
    const [facts, earned] = await Promise.all([
      /** @type {Promise<GameFacts>} */ (gameFacts(game.name)),
      readProgress(game, other),
      game.cooperative && readInbox(), // it names the friends who may come along
    ]);
    return new Progress(facts.journey, earned, other);
  }

  /** @param {JourneyStage[]} stages @param {globalThis.Progress} earned @param {string} other */
  constructor(stages, earned, other) {
    this.other = other;
    this.stages = stages;
    this.earned = earned;
    this.streak = earned.streak;
  }

  /** Tell which of a stage's goals have ever been met. @param {Stage} stage */
  goals({ id, goals }) {
    return goals.map((_, index) => Boolean(this.earned.stars[id]?.[index]));
  }

  /** The stars that are won, and all that there are. */
  get stars() {
    const all = this.stages.flatMap((stage) => this.goals(stage));
    return { count: all.filter(Boolean).length, total: all.length };
  }

  /** The stage after the furthest that is won, or else the first with a star left to win. */
  get next() {
    const furthest = this.stages.findLastIndex((stage) => this.goals(stage)[0]);
    const unfinished = (/** @type {Stage} */ stage) => this.goals(stage).includes(false);
    return this.stages.at(furthest + 1) ?? this.stages.find(unfinished);
  }

  /** Return the lesson to take before a stage, if it is still to be taken. @param {JourneyStage} stage */
  lessonFor(stage) {
    const known = this.earned.lessons.includes(stage.lesson ?? "") || this.goals(stage)[0];
    return known || settings.child ? null : stage.lesson; // a child is shown the way at the table
  }

  /** The first lesson that is still to be taken, unless a daily has been played without it. */
  get lessonForDaily() {
    if (Object.keys(this.earned.dailies).length) return null;
    return this.stages.map((stage) => this.lessonFor(stage)).find(Boolean) ?? null;
  }

  /** @param {string} date @returns {Earned | null} */
  daily(date) {
    return this.earned.dailies[date] ?? null;
  }
}

/** @param {number} days */
export function daysAgo(days) {
  return new Date(Date.parse(today()) - days * DAY_MS).toISOString().slice(0, 10);
}

/** Draw the stars and the streak, as ways into the journey and the daily.
 * @param {RegisteredGame} game @param {Progress} progress
 */
export function journeyButtons(game, { stars, streak, other }) {
  return row(
    button(t("page.stars", stars), journeyRoute("journey", game, other), { icon: "map" }),
    button(t("page.daily.streak", { count: streak }), journeyRoute("daily", game, other, ""), {
      icon: "day",
    }),
  );
}
