// Opening a new table from a player's choices, or from a record.

import { gameFacts, keepTicket, post, preferences, readPlayer } from "../lib/api.js";
import { go } from "../lib/app.js";
import { findGame } from "../lib/games.js";

let opening = false;

/** @type {Choices} */
const DEFAULTS = { partner: "bot", bot: "easy", first: null, options: {} };

/** Return what this visitor chose for a game last time, or else its defaults.
 * @param {string} name @returns {Promise<Choices>}
 */
export async function rememberedChoices(name) {
  const defaults = structuredClone({ ...DEFAULTS, ...findGame(name).setup?.defaults });
  return { ...defaults, ...(await preferences.read(`setup-${name}`)) };
}

/** Return the game's own part of the request for a new table.
 * @param {Game} game @param {Choices} choices @param {unknown} facts @returns {Json}
 */
export function gameRequest({ setup }, choices, facts) {
  return setup?.request?.(choices, facts) ?? { options: choices.options };
}

/** @param {Json} request */
export async function openTable(request) {
  if (opening) return; // a double click opens one table
  opening = true;
  document.body.classList.add("loading");
  try {
    /** @type {Seating} */
    const seating = await post("tables", { pause: true, ...request }, null, { search: true });
    keepTicket(seating.id, seating);
    go(`table/${seating.id}`);
  } catch (error) {
    document.body.classList.remove("loading");
    throw error;
  } finally {
    opening = false;
  }
}

/** @param {RegisteredGame} game @param {Choices} choices @param {Json} [more] */
export async function startGame(game, choices, more) {
  const facts = await gameFacts(game.name);
  const { name } = await readPlayer();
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

/** Return today on this device's calendar, as 2026-12-25. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
