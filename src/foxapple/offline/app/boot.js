// Starts Foxapple's Python in a module worker: from a saved snapshot, or else from engine/.

import { FOLDER, startPyodide } from "./pyodide.js";
import { forgetSnapshot, readSnapshot, saveSnapshot } from "./snapshot.js";

/** @typedef {(progress: { loaded: number, total: number }) => void} OnProgress In bytes. */

/** Why the engine did not start. Only a `download` is worth trying again as it is. */
export class EngineError extends Error {
  /** @param {"unsupported" | "download" | "start"} reason @param {unknown} cause */
  constructor(reason, cause) {
    super(`${reason}: ${Object(cause).message ?? cause}`, { cause });
    this.reason = reason;
  }
}

const ENGINE = new URL("../engine/", import.meta.url).href;
// A module whose one function takes a 128-bit vector, as the search kernels do.
const SIMD = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0]);
// The collector would go over every module again and again while they load.
const IMPORT_HOST = `
import gc, sys
gc.disable()
import foxapple.offline
gc.freeze()
gc.enable()
" ".join(str(getattr(module, "__file__", "")) for module in list(sys.modules.values()))
`;

/** Returns a Pyodide that has imported `foxapple.offline`, or throws an `EngineError`.
 * @param {{ onprogress?: OnProgress }} [options]
 */
export async function boot({ onprogress } = {}) {
  if (!globalThis.WebAssembly?.validate(SIMD)) {
    throw new EngineError("unsupported", "no WebAssembly SIMD");
  }
  const [manifest, tar] = await Promise.all([
    get("manifest.json").then((response) => response.json()),
    import(`${ENGINE}tar.js`),
  ]).catch(failedDownload);
  const resumed = await resume(manifest, tar).catch(forgetSnapshot);
  if (resumed) return resumed;
  const archives = await download(manifest, onprogress).catch(failedDownload);
  return startAfresh(manifest, tar, archives).catch((error) => {
    const reason = error instanceof WebAssembly.CompileError ? "unsupported" : "start";
    throw new EngineError(reason, error);
  });
}

/** @param {Offline.Manifest} manifest @param {Offline.Tar} tar */
async function resume(manifest, { parseTar }) {
  const saved = await readSnapshot();
  if (!saved) return;
  const { pyodide } = await startPyodide(
    manifest,
    saved,
    parseTar(await saved.files.arrayBuffer()),
  );
  pyodide.runPython("import random; random.seed()"); // `secrets` asks the browser every time
  return pyodide;
}

/** @param {Offline.Manifest} manifest @param {Offline.Tar} tar
 * @param {Record<string, ArrayBuffer>} archives
 */
async function startAfresh(manifest, { parseTar, createTar }, archives) {
  const files = [...parseTar(archives.libraries), ...parseTar(archives.foxapple)];
  const [loader, module, wasm] = parseTar(archives.pyodide).map(({ data }) => data ?? "");
  const parts = {
    loader: new Response(loader),
    module: new Response(module),
    wasm: new Response(wasm),
  };
  const { pyodide, takeSnapshot } = await startPyodide(manifest, parts, files);
  const loaded = new Set(String(pyodide.runPython(IMPORT_HOST)).split(" "));
  const rest = files.filter(({ name }) => !name.endsWith(".pyc") || !loaded.has(FOLDER + name));
  // No database is open yet, so the snapshot holds nothing of the player's.
  saveSnapshot(() => ({
    loader,
    module,
    wasm,
    files: createTar(rest.map(({ name, data }) => ({ name, data: data ?? "" }))),
    ...takeSnapshot(),
  })).catch(forgetSnapshot);
  return pyodide;
}

/** Fetches and inflates every part. Its checksum fails one that is cut short or damaged.
 * @param {Offline.Manifest} manifest @param {OnProgress} [onprogress]
 * @returns {Promise<Record<string, ArrayBuffer>>}
 */
async function download({ parts }, onprogress) {
  const total = Object.values(parts).reduce((sum, part) => sum + part.bytes, 0);
  let loaded = 0;
  onprogress?.({ loaded, total });
  const { XzReadableStream } = await import(`${ENGINE}xz.js`);
  const fetched = Object.entries(parts).map(async ([name, { file }]) => {
    const counter = new TransformStream({
      transform(chunk, next) {
        loaded += chunk.length;
        onprogress?.({ loaded, total });
        next.enqueue(chunk);
      },
    });
    // The reader of xz takes one stream at a time, and would hold up the other downloads.
    const packed = await new Response((await get(file)).body?.pipeThrough(counter)).arrayBuffer();
    const inflated = new XzReadableStream(new Response(packed).body);
    return [name, await new Response(inflated).arrayBuffer()];
  });
  return Object.fromEntries(await Promise.all(fetched));
}

/** @param {string} name */
async function get(name) {
  // The manifest is the one file here whose content changes under the same name.
  const cache = name === "manifest.json" ? "no-cache" : "default";
  const response = await fetch(ENGINE + name, { cache });
  if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
  return response;
}

/** @param {unknown} error @returns {never} */
function failedDownload(error) {
  throw new EngineError("download", error);
}
