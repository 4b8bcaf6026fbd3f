// Keeps the inbox up to date for as long as the tab is open, whichever screen it shows.

import { get, Refusal } from "../lib/api.js";
import { announce, redraw } from "../lib/app.js";
import { hosting } from "../lib/hosting.js";
import { t } from "../lib/i18n.js";
import { pageLife } from "../lib/lifetime.js";
import { readStored } from "../lib/storage.js";
import { watch } from "../lib/transport.js";
import { inbox, waitingCount } from "./state.js";

const GATHER_MS = 250;

/** Fires "change" when the inbox has been read anew. */
export const inboxNews = new EventTarget();

let socket = pageLife.child();
let cancelRead = () => {};
let reads = 0;

/** Listen for this profile's news. Call it again when the browser has joined another profile. */
export function watchInbox() {
  if (hosting.offline) return;
  socket.end();
  socket = pageLife.child();
  const soon = () => {
    cancelRead();
    cancelRead = socket.after(GATHER_MS, () => readInbox().catch(() => null));
  };
  const visitor = readStored("visitor") ?? null;
  const onmessage = (/** @type {Push} */ { type }) => type === "pong" || soon();
  watch({ id: null, token: visitor, onmessage, onstate() {}, signal: socket.signal });
  socket.listen(document, "visibilitychange", () => document.hidden || soon());
}

/** A page that is in sight says so, which spares its player a notification. */
export async function readInbox() {
  if (hosting.offline) return;
  const number = ++reads;
  const before = waitingCount();
  try {
    /** @type {Inbox} */
    const read = await get(`inbox?shown=${!document.hidden}`, null, {
      life: pageLife,
      quiet: true,
    });
    if (number !== reads) return;
    Object.assign(inbox, read);
  } catch (error) {
    // Starting afresh makes this browser a new visitor, and tells it why.
    if (error instanceof Refusal && error.status === 401) return location.reload();
    throw error;
  }
  const count = waitingCount();
  if (number > 1 && count > before) announce(t("page.inbox.count", { count }));
  navigator.setAppBadge?.(inbox.tables.length + inbox.challenges.length).catch(() => null);
  inboxNews.dispatchEvent(new Event("change"));
  redraw();
}
