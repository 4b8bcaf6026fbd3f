// What the offline app's page, worker and service worker say to each other.

declare namespace Offline {
  /** Why the engine cannot answer. Each has a message, `page.device.REASON`. */
  type Reason = "insecure" | "unsupported" | "download" | "start" | "storage" | "full" | "newer";

  interface Answer {
    status: number;
    body: unknown;
  }

  /** `body` is JSON. Where there is no seat or no body, it is "". */
  type Asking = Record<"method" | "path" | "player" | "seat" | "body", string>;

  type Asked = Parameters<Transport["request"]>[0];

  interface Held {
    database: string;
    players: string[];
  }

  /** The host's methods that keep it in step with a server. */
  type Call = "players" | "upload" | "download";

  type Job =
    | { type: "call"; name: Call; text: string }
    | ({ type: "request" } & Asking)
    | { type: "watch"; id: string; player: string; seat: string };

  /** `lease` is the URL of a blob, which the page revokes when it gives the job up. */
  type Leased = Job & { lease: string };

  type ToWorker =
    | Leased
    | { type: "drop"; lease: string }
    | { type: "start"; storage: string; lease: string };

  type FromWorker =
    | { type: "progress"; share: number }
    | { type: "ready" }
    | { type: "saved"; synced: boolean }
    | { type: "failed"; reason: Reason; detail: string }
    | { type: "reply"; lease: string; answer: Answer };

  /** `foxapple.offline.Host`. Each method but `close` returns an `Answer` as JSON. */
  interface PythonHost {
    request(method: string, address: string, player: string, seat: string, body: string): string;
    players(): string;
    upload(label: string): string;
    download(text: string): string;
    bot_turn(id: string): string;
    warm_up(id: string): string;
    close(): void;
  }

  /** engine/manifest.json. `extensions` are the compiled modules that the host imports at once. */
  interface Manifest {
    parts: Record<string, { file: string; bytes: number }>;
    extensions: string[];
    pyodide: object;
  }

  /** Pyodide's `loader`, `module` and `wasm`, and the other parts of a snapshot if there is one. */
  type Parts = Record<string, Response>;

  type Bytes = Uint8Array<ArrayBuffer>;
  /** An empty one has no data. */
  type File = { name: string; data?: Bytes };

  // The parts that are used of nanotar, Emscripten and Pyodide.
  interface Tar {
    parseTar(archive: ArrayBuffer): File[];
    createTar(files: { name: string; data: Bytes | string }[]): Bytes;
  }

  interface FileSystem {
    mkdirTree(path: string): void;
    readFile(path: string): Bytes;
    writeFile(path: string, data: Bytes, options: { canOwn: boolean }): void;
  }

  interface Emscripten {
    FS: FileSystem;
    HEAPU8: Uint8Array;
    wasmTable: WebAssembly.Table;
    loadDynamicLibrary(path: string, flags: object, scope: object): void;
    growMemory(bytes: number): void;
    _malloc(bytes: number): number;
  }

  interface Pyodide {
    FS: FileSystem;
    runPython(code: string): unknown;
    _module: Emscripten;
    makeMemorySnapshot(): Bytes;
  }

  /** The parts of a service worker's scope that are used. TypeScript has them only without the DOM. */
  interface ServiceScope {
    registration: ServiceWorkerRegistration;
    clients: {
      claim(): Promise<void>;
      matchAll(options: { includeUncontrolled: boolean }): Promise<{ url: string }[]>;
    };
    skipWaiting(): Promise<void>;
    addEventListener(type: string, listener: (event: ServiceEvent) => void): void;
  }

  interface ServiceEvent extends MessageEvent<"check" | "activate" | { sheets: string }> {
    request: Request;
    waitUntil(work: Promise<unknown>): void;
    respondWith(response: Promise<Response>): void;
  }
}

/** The build puts this at the top of the service worker. Each file has its SHA-256, in base64. */
declare const BUILD: {
  release: string;
  files: Record<string, string>;
  onDemand: Record<string, string>;
};
