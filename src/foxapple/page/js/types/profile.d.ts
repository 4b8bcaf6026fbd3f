// What the server sends about a profile, its friends and their talk.

/** The `player` preference as others see it. Either field may be empty. */
interface Person {
  name: string;
  avatar: string;
}

interface Profile extends Person {
  /** Empty until a code has been made or used. `added` is in seconds since 1970. */
  devices: { id: string; label: string; added: number; current: boolean }[];
}

/** Twelve digits that bring a profile to another browser, once, within `seconds`. */
interface TransferCode {
  code: string;
  seconds: number;
}

/** What a merge would bring together. With `same`, this browser has that profile already. */
type TransferPreview = Record<"ours" | "theirs", Person & { games: number; friends: number }> & {
  same: boolean;
  friend: boolean;
};

/** What became of the games of a profile file. */
type ImportCounts = Record<"added" | "updated" | "known", number>;

interface Friend extends Person {
  id: string;
}

type GameLine = Omit<SavedGame, "tokens" | "your_turn" | "asked" | "unread" | "updated">;

/** All finished games of one kind between two friends. In a cooperative one, both have `won`. */
type Tally = { game: string } & Record<
  "played" | "won" | "friend_won" | "points" | "friend_points",
  number
>;

interface FriendPage {
  friend: Friend;
  tallies: Tally[];
  best: BestScore[];
  games: (GameLine & { started: number })[];
}

/** The games in which a friend is waiting, the challenges to answer, and all friends. */
interface Inbox {
  tables: SavedGame[];
  challenges: (GameLine & { friend: Friend })[];
  friends: Friend[];
}

/** One thing said: a set `phrase`, or a player's own `text`. */
interface TalkLine {
  key: string;
  seat: Seat;
  sent: number;
  phrase: Phrase | null;
  text: string | null;
}

interface Talk {
  messages: TalkLine[];
  friend: Friend | null;
}

/** `key` is what a browser subscribes with. It is null where the host sends no Web Push. */
interface PushState {
  key: string | null;
  subscribed: boolean;
}

type WorkerEvent = { waitUntil(work: Promise<unknown>): void };

/** As much of a service worker's scope as Web Push needs. The page's library of types has none. */
interface PushWorker {
  registration: ServiceWorkerRegistration;
  clients: {
    matchAll(filter: object): Promise<{ url: string; postMessage(m: object): void; focus(): unknown }[]>;
    openWindow(url: string): Promise<unknown>;
  };
  addEventListener(
    type: "push",
    listener: (event: WorkerEvent & { data: { json(): Record<string, string> } }) => void,
  ): void;
  addEventListener(
    type: "notificationclick",
    listener: (event: WorkerEvent & { notification: Notification }) => void,
  ): void;
}
