// The profile file: saving a copy of a player, and adding one.

import { get, post } from "../lib/api.js";
import { download } from "../lib/files.js";
import { sendOutbox } from "../lib/outbox.js";
import { host } from "../lib/request.js";
import { today } from "../table/start.js";
import { become } from "./device.js";
import { me } from "./state.js";

/** A part must fit a request, and be stored without holding other people up. */
const PART_BYTES = 400_000;

export async function saveProfile() {
  await sendOutbox();
  const text = JSON.stringify(await get("player/file", null, { search: true }));
  download(
    `foxapple-profile-${today()}.json`,
    new Blob([`${text}\n`], { type: "application/json" }),
  );
}

/** Nothing is stored unless every part is sound. A part that comes twice adds nothing twice.
 * @param {Json} whole @param {string} [player]
 */
export async function addProfile(whole, player) {
  const parts = split(whole);
  await sendOutbox();
  for (const part of parts.length > 1 ? parts : []) {
    await post("player/file/check", part, null, { search: true });
  }
  let count = 0;
  for (const part of parts) {
    /** @type {Imported} */
    const { added, updated } = await post("player/file", part, null, { search: true, player });
    count += added + updated;
  }
  await become(me.id, null);
  host.news = { key: "page.profile.file.read", params: { count } };
}

/** Results come before games, so that a game's own result is there before the game.
 * @param {Json} whole @returns {Json[]}
 */
function split(whole) {
  const size = (/** @type {unknown} */ value) => new Blob([JSON.stringify(value)]).size;
  if (size(whole) < PART_BYTES) return [whole];
  const parts = [{ ...whole }];
  for (const name of ["results", "games"]) {
    const items = whole[name];
    if (!Array.isArray(items)) continue;
    delete parts[0][name];
    let [batch, room] = [/** @type {unknown[]} */ ([]), 0];
    for (const item of items) {
      if (room <= 0) {
        [batch, room] = [[], PART_BYTES];
        parts.push({ format: whole.format, version: whole.version, [name]: batch });
      }
      batch.push(item);
      room -= size(item);
    }
  }
  return parts;
}
