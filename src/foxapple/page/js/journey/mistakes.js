// How many mistakes the coach found in each of a visitor's games. A review is slow, so it is kept.

import { get, preferences } from "../lib/api.js";

const PREFERENCE = "progress-mistakes";
const MISTAKES = ["mistake", "decisive"];

/** Keep and return the count for one's own seat. At one screen, nobody knows which that is.
 * @param {Pick<TableFields, "id" | "seat" | "partner">} table @param {Verdict[]} verdicts
 */
export function noteMistakes({ id, seat, partner }, verdicts) {
  const count = verdicts.filter((v) => v.seat === seat && MISTAKES.includes(v.verdict)).length;
  if (partner !== "local") preferences.write(PREFERENCE, { [id]: count });
  return count;
}

/** Return the counts that are known, by table. @returns {Promise<Record<string, number | undefined>>} */
export function knownMistakes() {
  return preferences.read(PREFERENCE);
}

/** Have a game reviewed. @param {SavedGame} table */
export async function countMistakes(table) {
  /** @type {{verdicts: Verdict[]}} */
  const { verdicts } = await get(`tables/${table.id}/review`, null, { search: true, quiet: true });
  return noteMistakes(table, verdicts);
}
