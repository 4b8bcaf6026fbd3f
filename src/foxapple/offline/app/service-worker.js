// Keeps one version of the site's files, each checked against its hash, and serves them.
// The build puts this in sw.js, below `BUILD`. A new version waits until no tab needs the old.

const scope = /** @type {Offline.ServiceScope} */ (/** @type {unknown} */ (self));
const ROOT = scope.registration.scope;
/** Other copies of the site may share this origin's caches. */
const OURS = `foxapple ${ROOT} `;
const CACHE = OURS + BUILD.release;
/** A player who saves data may want notifications, and not the download. */
const PUSH_ONLY = location.search === "?push";
const HASHES = new Map(PUSH_ONLY ? [] : Object.entries({ ...BUILD.files, ...BUILD.onDemand }));

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("fetch", (event) => {
  const name = nameOf(event.request.url);
  if (event.request.method === "GET" && HASHES.has(name)) event.respondWith(respond(name));
});
scope.addEventListener("message", (event) => {
  if (typeof event.data === "object") {
    const { sheets } = event.data;
    const names = Object.keys(BUILD.onDemand).filter((name) => name.endsWith(sheets));
    return event.waitUntil(Promise.all(names.map(respond)));
  }
  const answer = event.data === "activate" ? activateIfAlone() : check();
  event.waitUntil(answer.then((value) => event.ports[0].postMessage(value)));
});

async function install() {
  if (PUSH_ONLY) return;
  const existed = await caches.has(CACHE);
  try {
    await fill();
  } catch (error) {
    if (!existed) await caches.delete(CACHE);
    throw error;
  }
  // No tab depends on an earlier worker that only showed notices.
  if (!(await otherVersions()).length) void scope.skipWaiting();
}

async function activate() {
  const { installing, waiting } = scope.registration;
  // A still newer version may be filling its own cache. It will tidy up in its turn.
  if (!installing && !waiting) for (const name of await otherVersions()) await caches.delete(name);
  await scope.clients.claim();
}

async function activateIfAlone() {
  const tabs = await scope.clients.matchAll({ includeUncontrolled: true });
  const alone = tabs.filter(({ url }) => nameOf(url) === "index.html").length <= 1;
  if (alone) void scope.skipWaiting();
  return alone;
}

async function check() {
  const whole = await fill().then(
    () => true,
    () => false,
  );
  return { release: BUILD.release, whole };
}

/** Get every file that the cache lacks, or reject. */
async function fill() {
  const cache = await caches.open(CACHE);
  const held = new Set((await cache.keys()).map(({ url }) => nameOf(url)));
  const missing = Object.keys(BUILD.files).filter((name) => !held.has(name));
  const fetchRest = async () => {
    for (let name = missing.pop(); name; name = missing.pop()) {
      await cache.put(ROOT + name, (await fromOtherVersion(name)) ?? (await download(name)));
    }
  };
  await Promise.all(Array.from({ length: 4 }, fetchRest)).finally(() => missing.splice(0));
}

/** @param {string} name */
async function respond(name) {
  const kept = await caches.match(ROOT + name, { cacheName: CACHE });
  if (kept) return kept;
  const response = await download(name).catch(() => null);
  if (!response) return Response.error();
  const keep = async () => (await caches.open(CACHE)).put(ROOT + name, response.clone());
  await keep().catch(() => null); // with no space left, it is still served
  return response;
}

/** @param {string} name */
async function download(name) {
  for (const cache of /** @type {const} */ (["default", "reload"])) {
    const whole = await verified(name, await fetch(ROOT + name, { cache }));
    if (whole) return whole;
  }
  throw new Error(`${name} is not the file that was built`);
}

/** @param {string} name */
async function fromOtherVersion(name) {
  for (const cacheName of await otherVersions()) {
    const whole = await verified(name, await caches.match(ROOT + name, { cacheName }));
    if (whole) return whole;
  }
}

/** Return a plain copy of a response, if it holds this version's file.
 * @param {string} name @param {Response | undefined} response
 */
async function verified(name, response) {
  if (!response?.ok) return;
  const bytes = await response.arrayBuffer();
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  if (btoa(String.fromCharCode(...hash)) !== HASHES.get(name)) return;
  const type = response.headers.get("Content-Type") ?? "application/octet-stream";
  const headers = new Headers({ "Content-Type": type });
  const policy = response.headers.get("Content-Security-Policy");
  if (policy) headers.set("Content-Security-Policy", policy);
  return new Response(bytes, { headers });
}

async function otherVersions() {
  return (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
}

/** Return an address's path below the site's own, or "" if it is elsewhere. @param {string} url */
function nameOf(url) {
  const [address] = url.split(/[?#]/);
  return address.startsWith(ROOT) ? address.slice(ROOT.length) || "index.html" : "";
}
