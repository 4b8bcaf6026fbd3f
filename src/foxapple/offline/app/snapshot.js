// Keeps Python's memory as it is after the imports, so that later starts can skip them.
// It lies in the service worker's cache of this release, and is deleted with that.

import { RELEASE } from "./release.js";

const ROOT = new URL("../", import.meta.url).href;
const CACHE = `foxapple ${ROOT} ${RELEASE}`;
/** Pyodide's three files, a tar of the Python files not yet loaded, and the memory in three parts. */
const PARTS = ["loader", "module", "wasm", "files", "layout", "header", "memory"];

/** @param {string} part */
const address = (part) => `${ROOT}snapshot/${part}`;

/** @returns {Promise<Offline.Parts | undefined>} */
export async function readSnapshot() {
  const found = await Promise.all(PARTS.map((p) => caches.match(address(p), { cacheName: CACHE })));
  if (found.every((part) => part !== undefined)) {
    return Object.fromEntries(PARTS.map((name, index) => [name, found[index]]));
  }
}

/** @param {() => Record<string, BodyInit>} make is called at once, and may fail like the saving */
export async function saveSnapshot(make) {
  const snapshot = make();
  const cache = await caches.open(CACHE);
  for (const part of PARTS) await cache.put(address(part), new Response(snapshot[part]));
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
