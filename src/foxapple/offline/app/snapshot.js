// Keeps Python's memory as it is after the imports, so that later starts can skip them.
// It lies in the service worker's cache of this release, and is deleted with that.

import { RELEASE } from "./release.js";

const ROOT = new URL("../", import.meta.url).href;
const CACHE = `foxapple ${ROOT} ${RELEASE}`;
const PARTS = /** @type {const} */ (["runtime", "files", "memory"]);

/** @param {string} part */
const address = (part) => `${ROOT}snapshot/${part}`;

/** @returns {Promise<Offline.Snapshot | undefined>} */
export async function readSnapshot() {
  const found = await Promise.all(PARTS.map((p) => caches.match(address(p), { cacheName: CACHE })));
  if (!found.every((response) => response !== undefined)) return;
  const [runtime, files, memory] = await Promise.all(found.map((each) => each.arrayBuffer()));
  return { runtime, files, memory, layout: found[2].headers.get("Layout") ?? "" };
}

/** @param {() => Offline.Snapshot} make is called at once, and may fail like the saving itself */
export async function saveSnapshot(make) {
  const snapshot = make();
  const cache = await caches.open(CACHE);
  const headers = { Layout: snapshot.layout };
  for (const part of PARTS)
    await cache.put(address(part), new Response(snapshot[part], { headers }));
}

/** It never fails: without a snapshot the engine only starts more slowly. */
export async function forgetSnapshot() {
  try {
    const cache = await caches.open(CACHE);
    for (const part of PARTS) await cache.delete(address(part));
  } catch {
    // This window has no cache.
  }
}
