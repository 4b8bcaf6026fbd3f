// Both hosts' last answers: the engine's show while it starts, and the server's with no network.
// Each lies under its player, and so goes when they leave the device.

import { findGame } from "../js/lib/games.js";
import { readStored, writeStored } from "../js/lib/storage.js";
import { me } from "../js/profile/state.js";
import { RELEASE } from "./release.js";

const MOST = 80;

/** @typedef {"engine" | "server"} Source */
/** @typedef {Pick<Offline.Asked, "path" | "who">} Question */

/** Return the id of the table that a path is about, or "". @param {string} path */
export function tableOf(path) {
  return /^tables\/([^/?]+)/.exec(path)?.[1] ?? "";
}

/** @param {Source} source @param {Question} question @returns {Offline.Answer | undefined} */
export function recall(source, question) {
  if (question.who["x-player"] !== me.id) return;
  /** @type {{release: string, player: string, body: unknown} | undefined} */
  const kept = readStored(nameOf(source, question));
  if (kept?.release === RELEASE && kept.player === me.id) return { status: 200, body: kept.body };
}

/** Keep an answer, and drop the oldest. Null drops this one.
 * @param {Source} source @param {Question} question @param {unknown} body
 */
export function keep(source, question, body) {
  if (!me.id || question.who["x-player"] !== me.id) return;
  const name = nameOf(source, question);
  /** @type {string[]} */
  const before = readStored("answer-names") ?? [];
  const names = [name, ...before.filter((each) => each !== name)];
  for (const oldest of names.splice(MOST)) writeStored(oldest, null);
  writeStored("answer-names", names);
  writeStored(name, body === null ? null : { release: RELEASE, player: me.id, body });
}

/** Keep a view of a table at which the player sits, but never a hand that a curtain guards.
 * @param {Source} source @param {Credentials} who @param {TableView} view
 */
export function keepView(source, who, view) {
  const count = seatCount(source, view.id, who);
  /** @param {string} seat */
  const about = (seat) => ({ path: `tables/${view.id}`, who: { ...who, "x-seat": seat } });
  // A shared screen opens from several views, which must be of one moment.
  for (const each of count > 1 ? ["", "A", "B"].map(about) : []) {
    const kept = recall(source, each);
    if (kept && Object(kept.body).version !== view.version) keep(source, each, null);
  }
  if (count === 1 ? !view.seat : !count || (view.seat && findGame(view.game).secret)) return;
  keep(source, about(view.seat ?? ""), view);
}

/** The server's `hello` and the engine's greeting belong to the device, and not to one player.
 * @returns {{hello?: Hello, greeting?: Greeting & {release: string}}}
 */
export function deviceAnswers() {
  return readStored("answers") ?? {};
}

/** @param {ReturnType<typeof deviceAnswers>} answers */
export function keepForDevice(answers) {
  const { hello, greeting } = deviceAnswers();
  writeStored("answers", { hello, greeting, ...answers });
}

/** Drop a greeting that names anyone but these players. @param {string[]} ids */
export function keepGreetingOf(ids) {
  const named = deviceAnswers().greeting?.players ?? [];
  if (named.some(({ id }) => !ids.includes(id))) keepForDevice({ greeting: undefined });
}

/** @param {Source} source @param {string} id @param {Credentials} who */
function seatCount(source, id, who) {
  const kept = recall(source, { path: `tables/${id}/seats`, who });
  return /** @type {HeldSeats | undefined} */ (kept?.body)?.seats.length ?? 0;
}

/** Yesterday's answer stands in for today's. @param {Source} source @param {Question} question
 * @returns {string}
 */
function nameOf(source, { path, who }) {
  const id = tableOf(path);
  const seat = path === `tables/${id}` && seatCount(source, id, who) > 1 ? who["x-seat"] : "";
  return `answer.${source} ${path.replace(/\d{4}-\d\d-\d\d|\?shown=\w+/, "")} ${seat}`;
}
