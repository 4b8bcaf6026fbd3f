// Opening a new table from a player's choices, or from a record.

import { setupOf } from "../../games/index.js";
import { get, keepTicket, post, preferences } from "../lib/api.js";
import { go } from "../lib/app.js";

let opening = false;

/** A game's defaults, under what this visitor chose last time. @param {string} game */
export async function rememberedChoices(game) {
  const { defaults } = setupOf(game);
  const choices = { ...structuredClone(defaults), ...(await preferences.read(`setup-${game}`)) };
  return /** @type {Choices} */ (choices);
}

/** @param {Json} request */
export async function openTable(request) {
  if (opening) return; // a double click opens one table
  opening = true;
  document.body.classList.add("loading");
  try {
    const grant = await post("tables", { pause: true, ...request });
    keepTicket(grant.id, grant);
    go(`table/${grant.id}`);
  } catch (error) {
    document.body.classList.remove("loading");
    throw error;
  } finally {
    opening = false;
  }
}

/** @param {string} game @param {Choices} choices @param {Json} [more] */
export async function startGame(game, choices, more) {
  const facts = (await get("games"))[game];
  const { name } = await preferences.read("player");
  const [unit, length] = choices.series?.split(":") ?? [];
  const withBot = choices.partner === "bot";
  const names = { A: name, B: choices.partner === "local" ? choices.guest : null };
  await openTable({
    game,
    partner: withBot ? choices.bot : choices.partner,
    first: choices.first,
    names: Object.fromEntries(Object.entries(names).filter(([, given]) => given?.trim())),
    series: unit ? { [unit]: Number(length) } : undefined,
    hints_for: !withBot && choices.hints ? [...choices.hints] : undefined,
    ...setupOf(game).request(choices, facts),
    ...more,
  });
}

/** Today on this device's calendar, as 2026-12-25. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
