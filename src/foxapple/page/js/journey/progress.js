// How far a visitor has come in one game: stars, lessons and dailies. Each is a field of its own
// in a preference, so that two devices never overwrite each other.

import { gameFacts, preferences, Refusal } from "../lib/api.js";
import { findGame } from "../lib/games.js";
import { PuzzleProgress } from "../screens/puzzle-progress.js";
import { today } from "../table/start.js";

const DAY_MS = 86_400_000;

/** @param {RegisteredGame} game */
function preferenceOf({ name }) {
  return `progress-${name}`;
}

/** Return a game, or refuse an address that names none with a journey. @param {string} name */
export function gameWithJourney(name) {
  const game = findGame(name);
  if (!game.journey) throw new Refusal({ key: "page.error.address" });
  return game;
}

/** @param {RegisteredGame} game @param {string} topic */
export function noteLesson(game, topic) {
  preferences.write(preferenceOf(game), { [`lesson/${topic}`]: 1 });
}

/** Keep a stage's new stars, or a daily's first result.
 * @param {RegisteredGame} game @param {TableFields} table
 */
export async function noteEarned(game, { stage, earned, date }) {
  if (!stage || !earned) return;
  const name = preferenceOf(game);
  if (stage.id !== "daily") {
    const met = earned.goals.flatMap((on, index) => (on ? [[`star/${stage.id}/${index}`, 1]] : []));
    return met.length ? preferences.write(name, Object.fromEntries(met)) : undefined;
  }
  /** @type {Json} */
  const stored = await preferences.read(name).catch(() => preferences.unsent(name));
  // As text, so that merging two profiles keeps one result whole.
  const field = `daily/${date}`;
  if (!stored[field]) preferences.write(name, { [field]: JSON.stringify(earned) });
}

export class Progress {
  /** @param {RegisteredGame} game */
  static async read(game) {
    const [facts, stored, puzzles] = await Promise.all([
      /** @type {Promise<GameFacts>} */ (gameFacts(game.name)),
      preferences.read(preferenceOf(game)),
      game.puzzles && PuzzleProgress.read(game),
    ]);
    return new Progress(facts.journey, stored, puzzles);
  }

  /** @param {JourneyStage[]} stages @param {Json} stored @param {PuzzleProgress} [puzzles] */
  constructor(stages, stored, puzzles) {
    this.stages = stages;
    this.stored = stored;
    this.puzzles = puzzles;
  }

  /** Tell which of a stage's goals have ever been met. @param {Stage} stage */
  goals({ id, goals }) {
    return goals.map((_, index) => Boolean(this.stored[`star/${id}/${index}`]));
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
    const known = this.stored[`lesson/${stage.lesson}`] || this.goals(stage)[0];
    return known ? null : stage.lesson;
  }

  /** The first lesson that is still to be taken, unless a daily has been played without it. */
  get lessonForDaily() {
    if (Object.keys(this.stored).some((field) => field.startsWith("daily/"))) return null;
    return this.stages.map((stage) => this.lessonFor(stage)).find(Boolean) ?? null;
  }

  /** @param {string} date @returns {Earned | null} */
  daily(date) {
    try {
      const earned = JSON.parse(String(this.stored[`daily/${date}`]));
      return Array.isArray(earned.goals) ? earned : null;
    } catch {
      return null;
    }
  }

  /** The first release's daily was a puzzle, and its days count too. @param {string} date */
  playedOn(date) {
    return Boolean(this.daily(date) || this.puzzles?.solvedOn(date));
  }

  /** The run of days that ends today or yesterday. */
  get streak() {
    const last = this.playedOn(today()) ? 0 : 1;
    let days = 0;
    while (this.playedOn(daysAgo(last + days))) days++;
    return days;
  }
}

/** @param {number} days */
export function daysAgo(days) {
  return new Date(Date.parse(today()) - days * DAY_MS).toISOString().slice(0, 10);
}
