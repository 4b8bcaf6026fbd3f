// The shapes that the page's shared modules hand each other.

/** An element's attributes, properties and handlers. */
// biome-ignore lint/suspicious/noExplicitAny: each attribute has its own type
type Props = Record<string, any>;
type VNode = { tag: string; props: Props; children: (VNode | string)[] };
type Child = VNode | string | number | false | null | undefined | Child[];

type Lifetime = import("../lib/lifetime.js").Lifetime;

interface RequestOptions {
  /** By default, the screen's. */
  life?: Lifetime;
  /** The host may have to search, so the time limit is longer. */
  search?: boolean;
  /** Nobody waits for the answer, so the page does not show that it is sending. */
  quiet?: boolean;
  /** By default, the present one. */
  player?: string;
}

/** Who is asking, by the names of HTTP's headers. What is not known is "". */
type Credentials = Record<"x-device" | "x-player" | "x-seat", string>;

/** How the page reaches its host. `path` is under api/, and may have a query. */
interface Transport {
  request(request: {
    method: string;
    path: string;
    body?: unknown;
    who: Credentials;
    quiet?: boolean;
    signal: AbortSignal;
    /** Called when the request goes onto the network, where it has a time limit. */
    onsend?(): void;
  }): Promise<{ status: number; release: string | null; body: unknown }>;
  /** Gives a table's present view first. With no `id`, it gives the inbox's nudges. */
  watch(watch: {
    id: string | null;
    who: Credentials;
    onmessage(message: Push): void;
    onstate(online: boolean): void;
    signal: AbortSignal;
  }): void;
}

/** What one address of the page shows. */
interface PageScreen {
  title(): string;
  draw(): Child;
  /** Whether it fills the window and does not scroll. */
  fitted?: boolean;
  /** What the header shows in place of the title. */
  banner?(): Child;
  /** Called once the screen is shown. */
  enter?(): void;
  leave?(): void;
}

/** Makes a screen from the rest of the address. One that redirects returns nothing. */
type ScreenOpener = (...parts: string[]) => Promise<PageScreen | undefined>;

/** Screens by the first part of their address. Each is loaded when it is first opened. */
type Routes = Record<string, () => Promise<ScreenOpener>>;

/** The players' names, and the seat that the page speaks to, if one person looks at it. */
type Names = BySeat<string> & { you?: Seat };

type Mood = "happy" | "worried";

/** Who sits at a board. `near` is drawn at the bottom, or on the left. */
interface Players {
  names: Names;
  /** The owl is the coach, who plays the other side of lessons and puzzles. */
  bots: Partial<BySeat<Bot | "owl">>;
  avatars?: Partial<BySeat<string>>;
  /** The address of the bot's own picture, if it is not the owl. Its moods lie beside it. */
  face?: string;
  near: Seat;
}

type Voice = "thud" | "wood" | "bell" | "string" | "bark" | "rustle";

/** Notes, each with its pitch in semitones above middle C, and its start in seconds. */
type Sound = { voice: Voice; pitch: number; at: number }[];

interface WorkerEvents {
  push: { data: { json(): Record<string, string> } };
  notificationclick: { notification: Notification };
  pushsubscriptionchange: Record<"oldSubscription" | "newSubscription", PushSubscription | null>;
}

/** As much of a service worker's scope as Web Push needs. The page's library of types has none. */
interface PushWorker {
  registration: ServiceWorkerRegistration;
  clients: {
    matchAll(filter: object): Promise<{ url: string; postMessage(m: object): void; focus(): unknown }[]>;
    openWindow(url: string): Promise<unknown>;
  };
  addEventListener<K extends keyof WorkerEvents>(
    type: K,
    listener: (event: WorkerEvents[K] & { waitUntil(work: Promise<unknown>): void }) => void,
  ): void;
}

interface Hosting {
  /** Whether this is a static site, whose only host is the engine in the page. */
  offline: boolean;
  /** Where a static site sends those who want a second device, or "". */
  server: string;
  /** Opens the way to that server, in place of an invitation. */
  explainFriend?: (game: string, playHere: () => unknown) => unknown;
  /** Begins the name of all that this copy of the page stores in the browser. */
  storagePrefix: string;
}
