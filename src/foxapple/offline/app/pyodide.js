// Starts Pyodide from files in memory. All use of its private and experimental parts is here.

const BASE = new URL("../engine/", import.meta.url).href;
/** Where Python imports from. */
export const FOLDER = "/engine/";

/**
 * Returns the Pyodide, and the `layout` that a snapshot needs.
 * @param {Offline.Manifest} manifest
 * @param {{ runtime: Offline.File[], files: Offline.File[] }} parts
 * @param {Offline.Snapshot} [snapshot]
 */
export async function startPyodide(manifest, { runtime, files }, snapshot) {
  if (hasFaultyWasmGc()) avoidWasmGc();
  const [loaderSource, moduleSource, wasm] = runtime.map(({ data }) => data ?? "");
  const [loader, emscripten] = await Promise.all([loaderSource, moduleSource].map(importSource));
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
    if (snapshot && snapshot.layout !== layout) throw new Error("The snapshot does not fit.");
    if (snapshot) module.growMemory(snapshot.memory.byteLength);
  }

  // Pyodide can only fetch these two files, and never settles if its WebAssembly fails to load.
  // So while it starts, `fetch` answers for them, and a failure to instantiate rejects.
  const held = { [`${BASE}pyodide.asm.wasm`]: wasm, [`${BASE}python_stdlib.zip`]: EMPTY_ZIP };
  const headers = { "Content-Type": "application/wasm" };
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  try {
    /** @type {Offline.Pyodide} */
    const pyodide = await new Promise((resolve, reject) => {
      globalThis.fetch = async (url, options) =>
        `${url}` in held ? new Response(held[`${url}`], { headers }) : fetch(url, options);
      WebAssembly.instantiateStreaming = (...given) => {
        const instance = instantiateStreaming(...given);
        instance.catch(reject);
        return instance;
      };
      const loading = loader.loadPyodide({
        env: { PYTHONPATH: FOLDER },
        indexURL: BASE,
        packageBaseUrl: BASE,
        lockFileContents: { info: manifest.pyodide, packages: {} },
        createPyodideModule: (/** @type {Offline.Emscripten} */ module) => {
          const onRuntimeInitialized = () => {
            try {
              prepare(module);
            } catch (error) {
              reject(error);
              throw error;
            }
          };
          return emscripten.default(Object.assign(module, { onRuntimeInitialized }));
        },
        _makeSnapshot: !snapshot,
        _loadSnapshot: snapshot?.memory,
      });
      loading.then(resolve, reject);
    });
    return { pyodide, layout };
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

/** The standard library comes as plain files, with all the rest. */
const EMPTY_ZIP = `PK\x05\x06${"\0".repeat(18)}`;

/** @param {BlobPart} source */
async function importSource(source) {
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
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
