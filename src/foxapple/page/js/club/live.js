// A room, kept up to date. A page asks again every few seconds, which also covers any outage.

import { get, hello, post, Refusal, send } from "../lib/api.js";
import { announce, attempt, go, notify, redraw } from "../lib/app.js";
import { findGame } from "../lib/games.js";
import { screenLife } from "../lib/lifetime.js";
import { loadStyles } from "../lib/styles.js";
import { progress } from "./parts.js";

/** @typedef {import("../table/session.js").Session} Session */

const POLL_MS = 2000;
/** For how many polls a finished game stays on the screen, before the next one opens. */
const LINGER = 3;

/** Repeat `ask` for as long as the screen lasts. If the room has gone, open its screen to say so.
 * @param {string} id @param {() => Promise<unknown>} ask
 */
async function poll(id, ask) {
  for (const life = screenLife(); ; ) {
    await life.sleep(POLL_MS);
    await ask().catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === 404) go(`room/${id}`, { replace: true });
    });
  }
}

export class LiveRoom {
  /** @type {(before: RoomView) => unknown} */
  onchange = () => {};
  /** Counts this page's own changes, so that an older poll cannot undo one. */
  #changes = 0;

  /** Return null for a room that has been closed. @param {string} id */
  static async open(id, query = "") {
    const styles = loadStyles([new URL("../../css/club.css", import.meta.url)]);
    const asked = get(`rooms/${encodeURIComponent(id)}${query}`).catch((error) => {
      if (error.status !== 404) throw error;
    });
    const [view, host] = await screenLife().bind(Promise.all([asked, hello(), styles]));
    if (!view) return null;
    const address = `${host.address.replace(/\/$/, "")}/#`;
    /** @type {QrCode} */
    const square = await post("qr", { text: `${address}/room/${view.id}` });
    return new LiveRoom(view, query, { address, square, shared: host.shared });
  }

  /** @param {RoomView} view @param {string} query
   * @param {{address: string, square: QrCode, shared: boolean}} way how others get here
   */
  constructor(view, query, way) {
    this.view = view;
    this.query = query;
    this.way = way;
    this.game = findGame(view.game);
  }

  follow() {
    const { id } = this.view;
    return poll(id, async () => {
      const changes = this.#changes;
      const view = await get(`rooms/${id}${this.query}`, null, { quiet: true });
      if (changes === this.#changes) this.#take(view);
    });
  }

  /** @param {string} method @param {string} path under the room's @param {Json} [body] */
  async change(method, path, body) {
    const search = path === "/rounds";
    this.#take(await send(method, `rooms/${this.view.id}${path}`, { body, search }));
    this.#changes += 1;
    notify(null);
  }

  /** @param {RoomView} view */
  #take(view) {
    const before = this.view;
    this.view = view;
    if (view.round !== before.round || !view.unfinished !== !before.unfinished) {
      announce(progress(view));
    }
    this.onchange(before);
    redraw();
  }
}

/** @param {Session} session @returns {Promise<NextTable>} */
function nextTable({ latest }) {
  return get(`rooms/${latest.room}/table`, null, { quiet: true });
}

/** Go on to the member's next game, or else back to the room. @param {Session} session */
export async function goOn(session) {
  const { table } = await nextTable(session);
  go(table ? `table/${table}` : `room/${session.latest.room}`, { replace: true });
}

/** Move a member on from a table by itself, once they have had time to see how it ended.
 * @param {Session} session
 */
export function followFromTable(session) {
  let polls = 0;
  const ask = async () => {
    const [{ table }, { id, outcome }] = [await nextTable(session), session.latest];
    polls = table !== id && session.settled ? polls + 1 : 0;
    if (polls > LINGER && (table || !outcome)) await goOn(session);
  };
  void attempt(() => poll(session.latest.room ?? "", ask));
}
