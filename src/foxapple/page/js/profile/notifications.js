// Web Push in this browser: whether it can work, and turning it on and off.

import { get, Refusal, send } from "../lib/api.js";
import { hosting } from "../lib/hosting.js";
import { language } from "../lib/i18n.js";
import { pageLife } from "../lib/lifetime.js";
import { readStored, writeStored } from "../lib/storage.js";

const WORKER = new URL("../../sw.js", import.meta.url).href;

/** Name what keeps push from working here, if anything does. @param {PushState} state */
export function pushObstacle({ key }) {
  if (!isSecureContext) return "http";
  // Only an iPhone or iPad has this property, and it is true in an app on the home screen.
  if ("standalone" in navigator && !navigator.standalone && !("PushManager" in window))
    return "ios";
  if (!("PushManager" in window && "serviceWorker" in navigator)) return "browser";
  if (!key) return "server";
  return Notification.permission === "denied" ? "denied" : null;
}

/** Call this from a tap: Safari asks for permission only then. @param {string} key */
export async function turnOnPush(key) {
  if ((await Notification.requestPermission()) !== "granted") return false;
  await subscribe(key, {});
  writeStored("push", true);
  return true;
}

/** The browser's subscription stays, since another player here may use it. */
export async function turnOffPush() {
  await send("DELETE", "push");
  writeStored("push", false);
}

/** Tell the server again, since a subscription, the server's key or the language may change. */
export async function renewPush() {
  if (hosting.offline || !readStored("push")) return;
  const quietly = { life: pageLife, quiet: true };
  /** @type {PushState} */
  const state = await get("push", null, quietly);
  if (state.key && !pushObstacle(state)) await subscribe(state.key, quietly);
}

/** @param {string} key @param {RequestOptions} options */
async function subscribe(key, options) {
  const subscription = await browserSubscription(key).catch(() => {
    throw new Refusal({ key: "page.push.failed" });
  });
  await send("PUT", "push", { body: { ...subscription.toJSON(), lang: language() }, ...options });
}

/** @param {string} key */
async function browserSubscription(key) {
  const known = await navigator.serviceWorker.getRegistration();
  const script = (known?.installing ?? known?.active)?.scriptURL;
  // With "?push" it keeps no files. One that keeps the app already shows notices too.
  if (script !== WORKER) await navigator.serviceWorker.register(`${WORKER}?push`);
  const { pushManager } = await navigator.serviceWorker.ready;
  if (readStored("push.key") !== key) await (await pushManager.getSubscription())?.unsubscribe();
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  writeStored("push.key", key);
  return made;
}
