// The service worker that shows a Web Push, and opens its game at a tap. It caches nothing.

const worker = /** @type {PushWorker} */ (/** @type {unknown} */ (self));

worker.addEventListener("push", (event) => {
  const { title, body, route, tag, lang } = event.data.json();
  const options = { body, tag, lang, icon: "art/icon-192.png", data: route, renotify: true };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openRoute(event.notification.data));
});

/** @param {string} route */
async function openRoute(route) {
  const { scope } = worker.registration;
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => url.split("#")[0] === scope);
  if (!tab) return worker.clients.openWindow(`${scope}#/${route}`);
  tab.postMessage({ route });
  return tab.focus();
}
