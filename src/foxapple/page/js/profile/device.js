// Who is on this device: the greeting that tells, and changing from one player to another.

import { hello, post } from "../lib/api.js";
import { go, redraw } from "../lib/app.js";
import { language, loadCatalogue } from "../lib/i18n.js";
import { pageLife } from "../lib/lifetime.js";
import { changed, changeMe, postLater, unsent } from "../lib/outbox.js";
import { host, send } from "../lib/request.js";
import {
  applySettings,
  keepOnly,
  readStored,
  settings,
  USUAL_SETTINGS,
  writeStored,
} from "../lib/storage.js";
import { me, players } from "./state.js";

/** Edge and Opera also call themselves Chrome, and Chrome calls itself Safari. */
const BROWSERS = Object.entries({
  Edge: /Edg/,
  Opera: /OPR/,
  "Samsung Internet": /SamsungBrowser/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
});
const SYSTEMS = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];
const QUIETLY = { life: pageLife, quiet: true };

let hostId = "";
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** Name this browser well enough for its owner to find it in a list. */
export function deviceLabel() {
  const { userAgent } = navigator;
  const browser = BROWSERS.find(([, mark]) => mark.test(userAgent))?.[0];
  return [SYSTEMS.find((name) => userAgent.includes(name)), browser].filter(Boolean).join(", ");
}

/** Greetings take turns, so that a late one cannot undo a switch. @param {() => unknown} work */
function inTurn(work) {
  queue = queue.then(work, work);
  return queue;
}

/** Learn who is here, unless that is known. */
export async function arrive() {
  if (!players.length) await inTurn(() => players.length || greet(me.id));
}

/** Ask again, since a player may have been changed, merged or signed out elsewhere. */
export function checkPlayer() {
  return inTurn(async () => {
    const before = me.id;
    if (await greet(before)) go("", { replace: true });
    else if (before && me.id !== before) go(location.hash.slice(2));
    redraw();
  });
}

/** Play on as another of this device's players.
 * @param {string | (() => Promise<string>)} who an id, or a request that changes who is here
 * @param {string | null} [route] where to go on, if anywhere
 */
export async function become(who, route = "") {
  await inTurn(async () => greet(typeof who === "string" ? who : await who()));
  if (route !== null) go(route, { replace: true });
}

/** Add a person to this device. They begin with its language, colours and pace.
 * @param {Omit<Person, "id"> & {child?: boolean}} person
 */
export async function addPlayer({ child, ...person }) {
  /** @type {Player} */
  const { id } = await post("players", { ...person, label: deviceLabel() });
  await send("PATCH", "player", {
    player: id,
    body: { settings: { ...chosenLook(), ...(child && { child }) } },
  });
  await become(me.id, null);
  return id;
}

function chosenLook() {
  const names = /** @type {const} */ (["lang", "theme", "pace"]);
  const chosen = names.filter((name) => settings[name] !== USUAL_SETTINGS[name]);
  return Object.fromEntries(chosen.map((name) => [name, settings[name]]));
}

/** Become a player, and tell whether they have been signed out instead.
 * With storage empty or blocked, the host goes by its cookie. @param {string} wished
 */
async function greet(wished) {
  hostId ||= (await hello(QUIETLY)).id;
  /** @type {() => Promise<Greeting>} */
  const ask = () =>
    post(`device/${hostId}`, { label: deviceLabel() }, null, { ...QUIETLY, player: wished });
  const [before, waiting, spoken] = [{ ...me }, unsent(), language()];
  const { secret, player, signed_out, ...greeting } = await ask();
  if (!players.length && !writeStored("unsent", unsent())) {
    host.forgets = (await ask()).secret !== secret;
  }
  writeStored("visitor", secret);
  if (signed_out) host.news = { key: "error.player.signed-out" };

  // The answer may be older than what has been changed here since.
  const edited = me.settings !== before.settings && { ...me };
  const known = greeting.players.map((given) => {
    if (given.id === before.id && edited) return given.id === player ? me : edited;
    const own = waiting.filter((each) => each.player === given.id && each.path === "player");
    const now = own.reduce((sum, { body }) => changed(sum, body), given);
    if (now.id !== player) return now;
    // The host trims a name, and its owner may be in the middle of typing it.
    return Object.assign(me, now, now.name === before.name.trim() && { name: before.name });
  });
  players.splice(0, Infinity, ...known);

  const heir = readStored("heir");
  if (heir === undefined || (heir === wished && !signed_out && wished === before.id)) {
    writeStored("heir", player);
  }
  if (heir === undefined) inherit();
  if (player !== wished && heir && !Object.keys(me.settings).length)
    changeMe({ settings: chosenLook() });
  if (player !== before.id || !readStored("player")) writeStored("player", player);
  writeStored("player", player, "sessionStorage");
  keepOnly(players.map(({ id }) => id));
  applySettings();
  if (language() !== spoken) await loadCatalogue();
  return signed_out;
}

/** Give the first player what the first two releases kept on the device, or had yet to send. */
function inherit() {
  /** @type {Record<string, Json> | undefined} */
  const preferences = readStored("outbox");
  /** @type {Json} */
  const chosen = { .../** @type {object} */ (readStored("settings")) };
  for (const [name, fields] of Object.entries(preferences ?? {})) {
    if (name.startsWith("setup-")) chosen[name] = { ...Object(me.settings[name]), ...fields };
  }
  if (Object.keys(chosen).length) changeMe({ settings: chosen });
  if (!preferences) return;
  const { name = me.name, avatar = me.face } = preferences.player ?? {};
  changeMe({ name: String(name), face: String(avatar) });
  postLater("player/file", { format: "foxapple-profile", version: 1, preferences });
  writeStored("outbox", null);
}

host.onstranger = () => void checkPlayer().catch(() => null);
