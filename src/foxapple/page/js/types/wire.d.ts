// What the server sends. Each game declares its own view, events and options in its folder.

type Seat = "A" | "B";
type BySeat<T> = Record<Seat, T>;
type Json = Record<string, unknown>;
type Message = { key: string; params?: Json };
type Bot = "random" | "easy" | "medium" | "expert";

/** Something that happened in a game. `n` grows by one with each event. */
interface GameEvent {
  n: number;
  kind: string;
  seat?: Seat;
}

/** How a game ended. The winners are one seat, both seats of a team, or nobody. */
interface Outcome<Reason extends string = string> {
  winners: Seat[];
  points: BySeat<number>;
  reason: Reason;
}

/** The fields that every game's view has. */
interface GameView<E extends GameEvent = GameEvent, Reason extends string = string> {
  legal: string[];
  /** The legal moves that the page asks about before it sends them. */
  rash: string[];
  to_act: Seat[];
  /** The ending in the game's own spelling. The page reads `outcome`. */
  result: object | null;
  outcome: Outcome<Reason> | null;
  events: E[];
}

/** Each game adds the phrases that propose one of its moves, as keys of this interface. */
// biome-ignore lint/suspicious/noEmptyInterface: games extend it by declaration merging
interface ProposalPhrases {}

type Phrase =
  | "hello"
  | "good-luck"
  | "well-played"
  | "oops"
  | "thanks"
  | "one-moment"
  | "again"
  | keyof ProposalPhrases;

/** A series runs either to a number of `points` or for a number of `games`. */
interface Series {
  points?: number;
  games?: number;
  duplicate: boolean;
  number: number;
  score: BySeat<number>;
  over: boolean;
  winner: Seat | null;
}

/** Something that one device asks for, and the other must agree to. */
interface TableRequest {
  id: number;
  kind: "undo" | "resign" | "rematch" | "coach";
  by: Seat;
  same_deal: boolean;
  seats: Seat[];
  /** Agreeing marks the game as played with help. */
  costly: boolean;
}

interface AnsweredRequest extends TableRequest {
  ending: "accepted" | "declined" | "withdrawn" | "lapsed";
  /** The table's version when it ended. */
  ended: number;
}

/** One open request, in its released spelling. */
interface Offer {
  kind: TableRequest["kind"];
  by: Seat;
  same_deal?: boolean;
  seats?: Seat[];
}

/** A stage of a journey, or the daily. `picture` is an SVG file of the page, without its ending. */
interface Stage {
  id: string;
  title: Message;
  picture: string;
  /** The bot goes by the stage's title and picture. */
  rival: boolean;
  /** What earns each star. */
  goals: Message[];
}

/** What a stage's finished game has brought: the goals that were met, and its length. */
interface Earned {
  goals: boolean[];
  points: number;
  moves: number;
}

/** The fields that a table adds to its game's view. No game may use these names. */
interface TableFields {
  id: string;
  game: string;
  options: Json;
  version: number;
  /** A spectator has no seat. */
  seat: Seat | null;
  partner: Bot | "friend" | "local";
  names: BySeat<string | null>;
  bots: Partial<BySeat<Bot>>;
  /** The invited friend has not joined yet. */
  waiting: boolean;
  /** The free seat is kept for a friend, who needs no link. */
  reserved: boolean;
  /** The seats that a link leads back into. */
  reopened: Seat[];
  /** The game was called off: before anyone joined, or when a friendship ended. */
  cancelled: boolean;
  /** The game rests between rounds until both seats are `ready`. */
  paused: boolean;
  ready: Seat[];
  assisted: boolean;
  deal: string;
  deal_for: Seat;
  date: string | null;
  stage: Stage | null;
  earned: Earned | null;
  undo: "free" | "assisted" | null;
  coach: { allowed: Seat[] };
  /** The open requests, and the last few that have ended, oldest first. */
  requests: TableRequest[];
  answered: AnsweredRequest[];
  offer: Offer | null;
  /** The table of the rematch, or of the series' next game. */
  next: string | null;
  series: Series | null;
  /** The phrases that this seat may say now. */
  talk: Phrase[];
  proposals: Partial<BySeat<{ phrase: Phrase; move: string }>>;
  /** What the game can tell of each legal move without a search, for a coached seat. */
  previews?: Record<string, Json>;
}

type TableView<V extends GameView = GameView> = V & TableFields;

/** A new place at a table. Two people at one screen hold both `tokens`. */
interface Seating {
  id: string;
  seat: Seat;
  token: string;
  tokens?: Partial<BySeat<string>>;
  invite?: string;
}

/** One line of a visitor's list of games. */
interface SavedGame extends Pick<TableFields, "id" | "game" | "options" | "partner" | "names"> {
  seat: Seat;
  tokens: Partial<BySeat<string>>;
  result: object | null;
  outcome: Outcome | null;
  moves: number;
  assisted: boolean;
  waiting: boolean;
  cancelled: boolean;
  date: string | null;
  stage: Stage | null;
  your_turn: boolean;
  /** A request waits for this visitor's answer. */
  asked: boolean;
  /** How many messages they have not read. */
  unread: number;
  /** Seconds since 1970. */
  updated: number;
}

/** The best score under one set of options, which are also repeated beside it. */
type BestScore<O extends Json = Json> = O & { game: string; options: O; score: number };

interface SavedGames {
  tables: SavedGame[];
  best: BestScore[];
}

/** A message on a table's WebSocket. */
type Push<V extends GameView = GameView> =
  | { type: "view"; view: TableView<V> }
  | { type: "presence"; seats: Seat[] }
  | { type: "phrase"; id?: string; seat: Seat; phrase: Phrase }
  | { type: "error"; error: Message; detail: string }
  | { type: "talk"; line: TalkLine }
  | { type: "pong" | "inbox" };

/** A suggested move. `moves` holds the game's own evaluation of each legal move. */
interface Hint<Evaluation = Json> {
  move: string;
  reason: Message;
  moves: Record<string, Evaluation>;
}

/** The coach's judgement of one move of a finished game. */
interface Verdict {
  number: number;
  seat: Seat;
  move: string;
  verdict: "best" | "good" | "forced" | "slip" | "mistake" | "decisive";
  reason: Message;
  standing: number;
  cost: number;
  better: string | null;
  /** `better`, and best play after it. */
  line: string[];
  /** The move that was played, and best play after it. */
  played_line: string[];
  /** Whether the move was hard to find. */
  praise: boolean;
  /** Seat A's or the team's chance after the move, between players of the review's level. */
  chance: number;
  /** How much more of it the mover would have had after `better`. */
  chance_lost: number;
  /** Whether this is one of the two moves that cost its seat the most. */
  turning: boolean;
  /** The journey's idea that the move missed. */
  idea: string | null;
}

/** A game as its deal and its moves. The deal's fields are the game's own. */
type GameRecord = Json & { format: string; version: number; game: string; moves: string[] };

/** A record, with an open view of the start and of the position after each move. */
interface Steps<V extends GameView = GameView> {
  record: GameRecord;
  steps: V[];
}

/** Who the visitor is, and how the server can be reached. */
interface Hello {
  visitor: string;
  /** The secret that this browser came with was signed out, and `visitor` is a new one. */
  signed_out: boolean;
  /** Changes whenever the page's files do. */
  release?: string;
  /** Whether other devices can reach `address`. */
  shared: boolean;
  address: string;
  limits: { name: number; text: number } & Record<string, number>;
}

interface QrCode {
  size: number;
  path: string;
}
