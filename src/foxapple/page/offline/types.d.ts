// What the offline app's page, worker and service worker say to each other.

declare namespace Offline {
  /** Why the engine cannot answer. Each has a message, `page.device.REASON`. */
  type Reason = "insecure" | "unsupported" | "download" | "start" | "storage" | "full" | "newer";

  interface Answer {
    status: number;
    body: unknown;
  }

  /** `body` is JSON. Where there is no token or no body, it is "". */
  type Job =
    | { type: "request"; method: string; path: string; token: string; body: string }
    | { type: "watch"; id: string; token: string };

  /** `lease` is the URL of a blob, which the page revokes when it gives the job up. */
  type Leased = Job & { lease: string };

  type ToWorker =
    | Leased
    | { type: "drop"; lease: string }
    | { type: "start"; storage: string; lease: string };

  type FromWorker =
    | { type: "progress"; share: number }
    | { type: "ready" }
    | { type: "failed"; reason: Reason; detail: string }
    | { type: "reply"; lease: string; answer: Answer };

  /** `foxapple.offline.Host`. Each method but `close` returns an `Answer` as JSON. */
  interface PythonHost {
    request(method: string, address: string, token: string, body: string): string;
    bot_turn(id: string): string;
    warm_up(id: string): string;
    close(): void;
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

  interface ServiceEvent extends MessageEvent<"check" | "activate"> {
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
