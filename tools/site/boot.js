// Starts Foxapple's Python in a module worker, from the files that lie beside this one.

/**
 * @typedef {{ loaded: number, total: number }} Progress Bytes of the download.
 * @typedef {{ file: string, bytes: number }} Part
 * @typedef {{ parts: Record<string, Part>, pyodide: object }} Manifest
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 */

/**
 * @typedef {object} FileSystem
 * @property {(path: string) => void} mkdirTree
 * @property {(path: string) => Bytes} readFile
 * @property {(path: string) => void} unlink
 * @property {(path: string, data: Bytes, options: { canOwn: boolean }) => void} writeFile
 */

/**
 * @typedef {object} Pyodide The parts of its interface that are used here.
 * @property {FileSystem} FS
 * @property {(code: string, options?: { globals: unknown }) => unknown} runPython
 * @property {(value: unknown) => unknown} toPy
 */

/** Why the engine did not start. Only a `download` is worth trying again as it is. */
export class EngineError extends Error {
  /** @param {"unsupported" | "download" | "start"} reason @param {unknown} cause */
  constructor(reason, cause) {
    super(`${reason}: ${cause instanceof Error ? cause.message : cause}`, { cause });
    this.reason = reason;
  }
}

// A browser opens only six to an HTTP/1 host, and the page's own files need some.
const CONNECTIONS = 3;

// A module whose one function takes a 128-bit vector, as the search kernels do.
const SIMD = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0]);

// In small pieces, since WebAssembly's memory never shrinks.
const INFLATE = `
import shutil, site
from compression import zstd
with zstd.open("/tmp/part") as packed, open("/tmp/whole", "wb") as whole:
    shutil.copyfileobj(packed, whole)
site.getsitepackages()[0]
`;

/** Whether this browser has what the engine needs, as far as can be told before a download. */
export function supported() {
  return "DecompressionStream" in globalThis && Boolean(globalThis.WebAssembly?.validate(SIMD));
}

/**
 * Returns a Pyodide in which `import foxapple` works, or throws an `EngineError`.
 * @param {{ onprogress?: (progress: Progress) => void }} [options]
 */
export async function boot({ onprogress } = {}) {
  if (!supported()) throw new EngineError("unsupported", "no WebAssembly SIMD, or no gzip");
  const { manifest, parts } = await download(onprogress).catch((error) => {
    throw new EngineError("download", error);
  });
  return start(manifest, parts).catch((error) => {
    const reason = error instanceof WebAssembly.CompileError ? "unsupported" : "start";
    throw new EngineError(reason, error);
  });
}

/** @param {string} name */
async function get(name) {
  // The manifest is the one file here whose content changes under the same name.
  const cache = name === "manifest.json" ? "no-cache" : "default";
  const response = await fetch(new URL(name, import.meta.url), { cache });
  if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
  return response;
}

/**
 * Fetches and inflates every part. Gzip's checksum fails one that is cut short or damaged.
 * @param {(progress: Progress) => void} [onprogress]
 */
async function download(onprogress) {
  /** @type {Manifest} */
  const manifest = await (await get("manifest.json")).json();
  const total = Object.values(manifest.parts).reduce((sum, part) => sum + part.bytes, 0);
  let loaded = 0;
  onprogress?.({ loaded, total });
  /** @type {Record<string, Bytes>} */
  const parts = {};
  /** @param {[string, Part]} part */
  const fetchPart = async ([name, { file }]) => {
    const counter = new TransformStream({
      transform(chunk, next) {
        loaded += chunk.length;
        onprogress?.({ loaded, total });
        next.enqueue(chunk);
      },
    });
    const body = (await get(file)).body?.pipeThrough(counter);
    const inflated = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
    parts[name] = new Uint8Array(await inflated.arrayBuffer());
  };
  const waiting = Object.entries(manifest.parts).sort(([, a], [, b]) => a.bytes - b.bytes);
  const fetchRest = async () => {
    for (let part = waiting.pop(); part; part = waiting.pop()) await fetchPart(part);
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, fetchRest));
  return { manifest, parts };
}

/** @param {Manifest} manifest @param {Record<string, Bytes>} parts */
async function start(manifest, parts) {
  const [loader, runtime] = await Promise.all([parts.loader, parts.runtime].map(importBytes));
  const indexURL = new URL(".", import.meta.url).href;
  /** @type {Record<string, BodyInit>} */
  const held = {
    [`${indexURL}pyodide.asm.wasm`]: parts.python,
    [`${indexURL}python_stdlib.zip`]: parts.stdlib,
  };
  // Pyodide can only fetch these two files, and never settles if its WebAssembly fails to load.
  // So while it starts, `fetch` answers for them, and a failure to instantiate rejects.
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  try {
    /** @type {Pyodide} */
    const pyodide = await new Promise((resolve, reject) => {
      const headers = { "Content-Type": "application/wasm" };
      globalThis.fetch = async (url, options) =>
        `${url}` in held ? new Response(held[`${url}`], { headers }) : fetch(url, options);
      WebAssembly.instantiateStreaming = (...given) => {
        const instance = instantiateStreaming(...given);
        instance.catch(reject);
        return instance;
      };
      const loading = loader.loadPyodide({
        indexURL,
        createPyodideModule: runtime.default,
        lockFileContents: { info: manifest.pyodide, packages: {} },
        packageBaseUrl: indexURL,
      });
      loading.then(resolve, reject);
    });
    for (const part of [parts.libraries, parts.foxapple]) install(pyodide, part);
    return pyodide;
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
    // Pyodide's settings outlive the start, and would keep these 15 MB alive.
    for (const name of Object.keys(held)) delete held[name];
    for (const name of Object.keys(parts)) delete parts[name];
  }
}

/** @param {Bytes} source */
async function importBytes(source) {
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  try {
    return await import(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}

/**
 * Writes a part's files where Python imports from. Under its Zstandard, the part is a line of JSON
 * that lists each file's path and size, and then their contents.
 * @param {Pyodide} pyodide @param {Bytes} packed
 */
function install(pyodide, packed) {
  const files = pyodide.FS;
  files.writeFile("/tmp/part", packed, { canOwn: true });
  const folder = pyodide.runPython(INFLATE, { globals: pyodide.toPy({}) });
  const part = files.readFile("/tmp/whole");
  for (const path of ["/tmp/part", "/tmp/whole"]) files.unlink(path);
  let offset = part.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(part.subarray(0, offset)));
  for (const [name, size] of index) {
    const path = `${folder}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, part.subarray(offset, offset + size), { canOwn: true });
    offset += size;
  }
}
