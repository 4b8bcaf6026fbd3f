// Keeps the inbox up to date for as long as the tab is open, whichever screen it shows.

import { get } from "../lib/api.js";
import { announce, redraw } from "../lib/app.js";
import { hosting } from "../lib/hosting.js";
import { t } from "../lib/i18n.js";
import { pageLife, screenLife } from "../lib/lifetime.js";
import { credentials } from "../lib/request.js";
import { watch } from "../lib/transport.js";
import { checkPlayer } from "./device.js";
import { inbox, me, waitingCount } from "./state.js";

const GATHER_MS = 250;
const NOTHING = { ...inbox };

const news = new EventTarget();
let socket = pageLife.child();
/** Whose inbox it is. @type {string | null} */
let watched = null;
let cancelRead = () => {};
let reads = 0;
let newestRead = 0;

/** Call `reread` whenever something of the player's may have changed, while this screen lasts.
 * @param {() => Promise<unknown>} reread
 */
export function onNews(reread) {
  screenLife().listen(news, "change", () => reread().then(redraw, () => null));
}

/** Listen for the present player's news, and no longer for an earlier one's. */
export function watchInbox() {
  if (watched === me.id) return;
  watched = me.id;
  socket.end();
  socket = pageLife.child();
  Object.assign(inbox, NOTHING);
  const refresh = async () => {
    await checkPlayer();
    await readInbox();
    news.dispatchEvent(new Event("change"));
  };
  const soon = () => {
    cancelRead();
    cancelRead = socket.after(GATHER_MS, () => refresh().catch(() => null));
  };
  const onmessage = (/** @type {Push} */ { type }) => type === "pong" || soon();
  watch({ id: null, who: credentials(), onmessage, onstate() {}, signal: socket.signal });
  socket.listen(document, "visibilitychange", () => document.hidden || soon());
}

/** A page that is in sight says so, which spares its player a notification. */
export async function readInbox() {
  if (hosting.offline) return;
  const [number, before] = [++reads, waitingCount()];
  const quietly = { life: socket, quiet: true };
  /** @type {Inbox} */
  const read = await get(`inbox?shown=${!document.hidden}`, null, quietly);
  if (number < newestRead) return;
  newestRead = number;
  Object.assign(inbox, read);
  const count = waitingCount();
  if (number > 1 && count > before) announce(t("page.inbox.count", { count }));
  navigator.setAppBadge?.(inbox.tables.length + inbox.invitations.length).catch(() => null);
  redraw();
}
