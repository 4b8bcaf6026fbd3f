// Opening a new table from a player's choices, or from a record.

import { gameFacts, keepTicket, post, preferences, readPlayer } from "../lib/api.js";
import { go } from "../lib/app.js";
import { findGame } from "../lib/games.js";
import { hosting } from "../lib/hosting.js";
import { screenLife } from "../lib/lifetime.js";
import { askName } from "../profile/identity.js";

export const PARTNERS = /** @type {const} */ (["bot", "local", "friend"]);

/** The key of each table that a screen has asked for, so that a retry gets the same one.
 * @type {WeakMap<Lifetime, Record<string, string>>}
 */
const keys = new WeakMap();

/** @type {Choices} */
const DEFAULTS = { partner: "bot", bot: "easy", first: null, options: {} };

/** Return a game's set-up form as this visitor left it, or else its defaults.
 * @param {string} name @returns {Promise<Choices>}
 */
export async function savedChoices(name) {
  const defaults = structuredClone({ ...DEFAULTS, ...findGame(name).setup?.defaults });
  return { ...defaults, ...(await preferences.read(`setup-${name}`)) };
}

/** Return the choices for a game that starts without the form: one game, on the usual deal.
 * @param {string} name @returns {Promise<Choices>}
 */
export async function rememberedChoices(name) {
  return { ...(await savedChoices(name)), ...findGame(name).setup?.afresh, series: null };
}

/** Tell whether the solver has to search for a kind of deal. @param {unknown} kind */
export function isChosenDeal(kind = "random") {
  return !["random", "daily", "imported"].includes(String(kind));
}

/** Return the game's own part of the request for a new table.
 * @param {Game} game @param {Choices} choices @param {unknown} facts @returns {Json}
 */
export function gameRequest({ setup }, choices, facts) {
  return setup?.request?.(choices, facts) ?? { options: choices.options };
}

/** @param {Json} request with `friend`, the free seat is kept for that friend
 * @returns {Promise<void>}
 */
export async function openTable(request) {
  if (hosting.explainFriend && request.partner === "friend") {
    const playHere = () => openTable({ ...request, partner: "local" });
    return screenLife().bind(hosting.explainFriend(String(request.game), playHere));
  }
  const asked = keys.get(screenLife()) ?? {};
  keys.set(screenLife(), asked);
  const wish = JSON.stringify(request);
  asked[wish] ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
  const { friend, ...body } = /** @type {Json} */ ({ pause: true, key: asked[wish], ...request });
  const path = friend ? `friends/${friend}/challenge` : "tables";
  /** @type {Seating} */
  const seating = await post(path, body, null, {
    search: isChosenDeal(request.deal) || Boolean(request.stage),
  });
  keepTicket(seating.id, seating);
  go(`table/${seating.id}`);
}

/** @param {RegisteredGame} game @param {Choices} choices @param {Json} [more] */
export async function startGame(game, choices, more) {
  if (choices.partner === "friend" && !hosting.offline && !(await askName())) return;
  const [facts, { name }] = await Promise.all([gameFacts(game.name), readPlayer()]);
  const [unit, length] = choices.series?.split(":") ?? [];
  const withBot = choices.partner === "bot";
  const names = { A: name, B: choices.partner === "local" ? choices.guest : null };
  await openTable({
    game: game.name,
    partner: withBot ? choices.bot : choices.partner,
    first: choices.first,
    names: Object.fromEntries(Object.entries(names).filter(([, given]) => given?.trim())),
    series: unit ? { [unit]: Number(length) } : undefined,
    hints_for: !withBot && choices.hints ? [...choices.hints] : undefined,
    ...gameRequest(game, choices, facts),
    ...more,
  });
}

/** Start a stage or the daily, or go back to it if it was left unfinished.
 * @param {RegisteredGame} game @param {PlayableStage} stage @param {Choices["partner"]} partner
 * @param {string} [date] the daily's
 */
export async function startStage(game, stage, partner, date) {
  if (partner === "friend" && !hosting.offline && !(await askName())) return;
  const [{ guest }, { name }] = await Promise.all([savedChoices(game.name), readPlayer()]);
  await openTable({
    game: game.name,
    stage: stage.id,
    date,
    resume: true,
    partner: partner === "bot" ? stage.bot : partner,
    names: { A: name, B: partner === "local" ? guest : null },
    hints_for: partner === "local" ? ["A", "B"] : undefined,
  });
}

/** Return today on this device's calendar, as 2026-12-25. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
