// Starts Pyodide from files in memory. All use of its private and experimental parts is here.

const BASE = new URL("../engine/", import.meta.url).href;
/** Where Python imports from. */
export const FOLDER = "/engine/";
const PAGE = 4096;

/** Starts Python, or resumes it if `parts` is a snapshot.
 * @param {Offline.Manifest} manifest @param {Offline.Parts} parts @param {Offline.File[]} files
 */
export async function startPyodide(manifest, parts, files) {
  if (hasFaultyWasmGc()) avoidWasmGc();
  const [loader, emscripten] = await Promise.all([parts.loader, parts.module].map(importSource));
  let layout = "";

  /** @param {Offline.Emscripten} module which is ready, but has not run Python yet */
  function prepare(module) {
    for (const { name, data = new Uint8Array() } of files) {
      module.FS.mkdirTree(FOLDER + name.slice(0, name.lastIndexOf("/") + 1));
      module.FS.writeFile(FOLDER + name, data, { canOwn: true });
    }
    // A snapshot lacks what the linker did. So extensions are linked before Python runs, where
    // they get the same addresses at every start, and `layout` proves that they have.
    for (const name of manifest.extensions) {
      module.loadDynamicLibrary(FOLDER + name, { nodelete: true }, {});
    }
    layout = `${module._malloc(1)} ${module.wasmTable.length}`;
  }

  // Pyodide can only fetch its two large files, and never settles if its WebAssembly fails to load.
  // So while it starts, these two functions are ours.
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  /** @type {Promise<Offline.Pyodide>} */
  const starting = new Promise((resolve, reject) => {
    globalThis.fetch = async () => new Response(EMPTY_ZIP);
    WebAssembly.instantiateStreaming = (_, imports) => {
      const instance = parts.wasm.arrayBuffer().then((b) => WebAssembly.instantiate(b, imports));
      instance.catch(reject);
      return instance;
    };
    const createPyodideModule = async (/** @type {Offline.Emscripten} */ module) => {
      const onRuntimeInitialized = () => void (async () => prepare(module))().catch(reject);
      await emscripten.default(Object.assign(module, { onRuntimeInitialized }));
      if (parts.memory) await restoreMemory(module, parts, layout);
      return module;
    };
    const loading = loader.loadPyodide({
      env: { PYTHONPATH: FOLDER },
      indexURL: BASE,
      packageBaseUrl: BASE,
      lockFileContents: { info: manifest.pyodide, packages: {} },
      createPyodideModule,
      _makeSnapshot: !parts.memory,
      _loadSnapshot: parts.header?.arrayBuffer(),
    });
    loading.then(resolve, reject);
  });
  const pyodide = await starting.finally(() => {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  });

  function takeSnapshot() {
    const [whole, size] = [pyodide.makeMemorySnapshot(), pyodide._module.HEAPU8.length];
    const [header, memory] = [whole.subarray(0, -size), whole.subarray(-size)];
    return { layout: JSON.stringify({ layout, size }), header, memory };
  }
  return { pyodide, takeSnapshot };
}

/** Pyodide would hold the whole copy at once, and write even its empty pages, which then take room.
 * @param {Offline.Emscripten} module @param {Offline.Parts} parts @param {string} layout
 */
async function restoreMemory(module, parts, layout) {
  const saved = await parts.layout.json();
  if (saved.layout !== layout) throw new Error("The snapshot does not fit.");
  module.growMemory(saved.size);
  const heap = module.HEAPU8;
  let at = 0;
  const write = (/** @type {Uint8Array} */ chunk) => {
    for (let index = 0; index < chunk.length; index++) {
      if (heap[at + index] === chunk[index]) continue;
      heap.set(chunk.subarray(index, index + PAGE), at + index);
      index += PAGE - 1;
    }
    at += chunk.length;
  };
  await parts.memory.body?.pipeTo(new WritableStream({ write }));
  if (at !== saved.size) throw new Error("The snapshot is cut short.");
}

/** The standard library comes as plain files, with all the rest. */
const EMPTY_ZIP = `PK\x05\x06${"\0".repeat(18)}`;

/** @param {Response} source */
async function importSource(source) {
  const url = URL.createObjectURL(
    new Blob([await source.arrayBuffer()], { type: "text/javascript" }),
  );
  return import(url).finally(() => URL.revokeObjectURL(url));
}

/** WebKit before Safari 26 can crash in WebAssembly's garbage collection (WebKit bug 293113).
 * An iPad, and any other browser on iOS, hides that version, so a feature of Safari 26 tells it.
 */
function hasFaultyWasmGc() {
  return /AppleWebKit(?!.*Chrome\/)/.test(navigator.userAgent) && !("URLPattern" in globalThis);
}

/** Pyodide uses that collection in two small modules, and does without if they fail to compile. */
function avoidWasmGc() {
  const { compile, Module, CompileError } = WebAssembly;
  /** @param {WebAssembly.Module} module */
  const checked = (module) => {
    const names = Module.exports(module).map(({ name }) => name);
    if (names.includes("trampoline_call") || names.includes("JsvError_Check")) {
      throw new CompileError("This browser's WebAssembly GC is not safe.");
    }
    return module;
  };
  WebAssembly.compile = async (bytes) => checked(await compile(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => checked(new Module(bytes)) });
}
