// Opening a new table from a player's choices, or from a record.

import { gameFacts, post } from "../lib/api.js";
import { go } from "../lib/app.js";
import { findGame } from "../lib/games.js";
import { hosting } from "../lib/hosting.js";
import { screenLife } from "../lib/lifetime.js";
import { changeMe, sendOutbox } from "../lib/outbox.js";
import { askOther } from "../profile/identity.js";
import { me } from "../profile/state.js";
import { askFair } from "./head-start.js";

/** Whether a game on two devices can be had, here or at a static site's server. */
export const HAS_FRIENDS = !hosting.offline || Boolean(hosting.server);
/** @type {Choices["partner"][]} */
export const PARTNERS = HAS_FRIENDS ? ["bot", "local", "friend"] : ["bot", "local"];

/** The key of each table that a screen has asked for, so that a retry gets the same one.
 * @type {WeakMap<Lifetime, Record<string, string>>}
 */
const keys = new WeakMap();

/** @type {Choices} */
const DEFAULTS = { partner: "bot", bot: "even", first: null, options: {} };

/** Return a game's set-up form as the player left it, or else its defaults.
 * @param {string} name @returns {Choices}
 */
export function savedChoices(name) {
  const saved = Object(me.settings[`setup-${name}`]);
  return structuredClone({ ...DEFAULTS, ...findGame(name).setup?.defaults, ...saved });
}

/** Change some fields of a game's set-up form. @param {string} name @param {object} fields */
export function saveChoices(name, fields) {
  const key = `setup-${name}`;
  changeMe({ settings: { [key]: structuredClone({ ...Object(me.settings[key]), ...fields }) } });
}

/** Return the choices for a game that starts without the form: one game, on the usual deal.
 * @param {string} name @returns {Choices}
 */
export function rememberedChoices(name) {
  return { ...savedChoices(name), ...findGame(name).setup?.afresh, series: null };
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

/** Open a table. If a second person is to play and `other` names nobody, ask who that is.
 * @param {Json} request @returns {Promise<void>}
 */
export async function openWithCompany(request) {
  if (hosting.offline && request.partner === "friend") {
    const playHere = () => openWithCompany({ ...request, partner: "local" });
    if (!hosting.explainFriend) return playHere();
    return void hosting.explainFriend(String(request.game), playHere);
  }
  const [{ partner }, game] = [request, String(request.game)];
  if (partner !== "local" && partner !== "friend") return openTable(request);
  const other = request.other ?? (await askOther(partner, savedChoices(game).guest));
  if (other === undefined) return;
  await screenLife().bind(sendOutbox()); // a new name comes first
  const chosen =
    isChosenDeal(request.deal) || request.hints_for || request.duplicate || request.record;
  const duel = other && !chosen && !findGame(game).cooperative;
  const fair = duel ? await askFair(game, String(other)) : false;
  if (fair !== undefined) await openTable({ ...request, other, fair });
}

/** @param {Json} request */
export async function openTable(request) {
  const asked = keys.get(screenLife()) ?? {};
  keys.set(screenLife(), asked);
  const wish = JSON.stringify(request);
  asked[wish] ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
  const body = { pause: true, key: asked[wish], ...request };
  /** @type {Seating} */
  const seating = await post("tables", body, null, {
    search: isChosenDeal(request.deal) || Boolean(request.stage),
  });
  go(`table/${seating.id}`);
}

/** @param {RegisteredGame} game @param {Choices} choices @param {string} [other] who plays too */
export async function startGame(game, choices, other) {
  const facts = await gameFacts(game.name);
  const [unit, length] = choices.series?.split(":") ?? [];
  if (choices.bot === "even") await screenLife().bind(sendOutbox()); // a child starts lower
  const withBot = choices.partner === "bot";
  await openWithCompany({
    game: game.name,
    partner: withBot ? choices.bot : choices.partner,
    first: choices.first,
    series: unit ? { [unit]: Number(length) } : undefined,
    hints_for: !withBot && choices.hints ? [...choices.hints] : undefined,
    ...gameRequest(game, choices, facts),
    other,
  });
}

/** Return today on this device's calendar, as 2026-12-25. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
