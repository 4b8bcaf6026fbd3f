// The server as a host. What it last said of friends and their games is shown with no network.

import { server } from "../js/lib/transport.js";
import { deviceAnswers, keep, keepForDevice, keepView, recall, tableOf } from "./answers.js";
import { noteRelease } from "./installation.js";

const KEPT =
  /^(inbox\?.*|tables(\/[^/?]+(\/seats)?)?|friends\/[^?]+|player\/access|push|games\/\w+\/progress\b.*)$/;
const PATIENCE_MS = 3000;
const LIMIT_MS = 10_000;
/** The statuses with which a proxy says that the server is away. */
const UNREACHABLE = [502, 504];

/** It fires "change" when `away` does, and "news" when an answer that was recalled proves old. */
export const connection = Object.assign(new EventTarget(), { away: false });

/** @param {boolean} reached */
export function noteReached(reached) {
  if (connection.away !== reached) return;
  connection.away = !reached;
  connection.dispatchEvent(new Event("change"));
}

/** Rejects if there is no answer. @param {Offline.Asked} asked @returns {Promise<Offline.Answer>} */
export async function askServer(asked) {
  const { method, path, who, signal } = asked;
  const { status, body, release } = await server.request(asked).catch((error) => {
    if (!signal.aborted || signal.reason?.name === "TimeoutError") noteReached(false);
    throw error;
  });
  noteReached(!UNREACHABLE.includes(status));
  if (UNREACHABLE.includes(status)) throw new Error(`HTTP ${status}`);
  noteRelease(release);
  if (path === "hello" && status === 200) keepForDevice({ hello: /** @type {Hello} */ (body) });
  if (method === "GET" && KEPT.test(path)) {
    if ([401, 403, 404].includes(status)) keep("server", asked, null);
    if (status === 200 && path !== `tables/${tableOf(path)}`) keep("server", asked, body);
    else if (status === 200) keepFriendsView(who, /** @type {TableView} */ (body));
  }
  return { status, body };
}

/** @param {Credentials} who @param {TableView} view */
export function keepFriendsView(who, view) {
  if (view.partner === "friend") keepView("server", who, view);
}

/** Ask on behalf of no screen. @param {string} method @param {string} path
 * @param {Credentials} who @param {unknown} [body]
 */
export function askQuietly(method, path, who, body, ms = LIMIT_MS) {
  return askServer({ method, path, who, body, signal: AbortSignal.timeout(ms) });
}

/** Ask the server. If it is slow or away, give its last answer, or else `blank`.
 * @param {Offline.Asked} asked
 * @param {{hurried?: boolean, blank?: Offline.Answer}} [how] `hurried` gives it no time at all
 * @returns {Promise<Offline.Answer>}
 */
export async function askOrRecall(asked, { hurried, blank } = {}) {
  const { method, path, who } = asked;
  const { hello } = deviceAnswers();
  const last =
    path === "hello"
      ? hello && { status: 200, body: hello }
      : method === "GET" && KEPT.test(path) && recall("server", asked);
  const standIn = last || blank;
  if (!standIn) return askServer(asked);
  const fresh = askQuietly(method, path, who).catch(() => standIn);
  /** @type {Promise<null>} */
  const late = new Promise((resolve) => {
    setTimeout(resolve, hurried || connection.away ? 0 : PATIENCE_MS, null);
  });
  const answer = await Promise.race([fresh, late]);
  if (answer && answer.status < 500) return answer;
  if (!answer && !hurried) noteReached(false);
  const shown = JSON.stringify(standIn.body);
  void fresh.then(({ status, body }) => {
    if (status < 500 && JSON.stringify(body) !== shown) connection.dispatchEvent(new Event("news"));
  });
  return standIn;
}
