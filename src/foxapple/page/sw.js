// The service worker that shows a Web Push, and opens its game at a tap.
// A built site's has offline/service-worker.js above this, which keeps the app's files.

const worker = /** @type {PushWorker} */ (/** @type {unknown} */ (self));

worker.addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openRoute(event.notification.data));
});

worker.addEventListener("pushsubscriptionchange", (event) => {
  if (event.oldSubscription) event.waitUntil(renew(event.oldSubscription, event.newSubscription));
});

/** Safari does not replace a notice by its tag, so the earlier one is closed by hand.
 * @param {Record<string, string>} notice
 */
async function show({ title, body, route, player, lang, tag: about }) {
  const [tag, data] = [`${player} ${about}`, `as/${player}/${route}`];
  const shown = await worker.registration.getNotifications().catch(() => []);
  for (const earlier of shown) if (earlier.tag === tag) earlier.close();
  const options = { body, tag, lang, icon: "art/icon-192.png", data, renotify: true };
  await worker.registration.showNotification(title, options);
}

/** @param {PushSubscription} old @param {PushSubscription | null} given */
async function renew(old, given) {
  const next = given ?? (await worker.registration.pushManager.subscribe(old.options));
  const body = JSON.stringify({ old: old.endpoint, ...next.toJSON() });
  await fetch("api/push/renewal", { method: "POST", body });
}

/** @param {string} route */
async function openRoute(route) {
  const { scope } = worker.registration;
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => url.split("#")[0] === scope);
  if (!tab) return worker.clients.openWindow(`${scope}#/${route}`);
  tab.postMessage({ route });
  return tab.focus();
}
