// The shapes that the server sends, and those that the page's modules hand each other.

type Seat = "A" | "B";
type BySeat<T> = Record<Seat, T>;
type Json = Record<string, any>;
type Message = { key: string; params?: Json };

type Props = Record<string, any>;
type VNode = { tag: string; props: Props; children: (VNode | string)[] };
type Child = VNode | string | number | false | null | undefined | Child[];

/** One address of the page. */
interface PageScreen {
  title(): string;
  draw(): Child;
  /** Fills the window and does not scroll. */
  fitted?: boolean;
  /** What the header shows in place of the title. */
  banner?(): Child;
  /** Called once the screen is shown. */
  enter?(): void;
  leave?(): void;
}

interface GameEvent {
  n: number;
  kind: string;
  seat?: Seat;
  [field: string]: any;
}

interface View {
  legal: string[];
  to_act: Seat[];
  result: Json | null;
  events: GameEvent[];
  rash?: string[];
}

interface ApplesView extends View {
  position: string | null;
  width: number;
  cells: (string | null)[];
  picker: number | null;
  beside: number | null;
  dog: number | null;
  dog_to_move: boolean;
  baskets: BySeat<number[]>;
}

interface DuetView extends View {
  marker: number;
  open: number[];
  tiles: number;
  gems: Record<string, number>;
  round: number;
  phase: string;
  decree: string | null;
  counts: BySeat<number>;
  leader: Seat;
  trick: string[];
  switches: Json;
  board: { paws: number[]; tiles: number; spaces: Record<string, string> };
  seat?: Seat | null;
  hand?: string[];
  gift?: string | null;
  hands?: BySeat<string[]>;
}

interface TableView extends View {
  id: string;
  game: string;
  version: number;
  options: Json;
  seat: Seat | null;
  partner: string;
  names: Partial<BySeat<string>>;
  bots: Partial<BySeat<string>>;
  waiting: boolean;
  paused: boolean;
  ready: Seat[];
  assisted: boolean;
  open_tricks: boolean;
  undo: "free" | "assisted" | null;
  coach: { allowed: Seat[] };
  offer: { kind: string; by: Seat; [field: string]: any } | null;
  next: string | null;
  series: Json | null;
  talk: string[];
  previews?: Record<string, Json>;
}

interface Hint {
  move: string;
  reason: Message;
  moves: Record<string, Json>;
}

interface Verdict {
  number: number;
  seat: Seat;
  move: string;
  verdict: string;
  reason: Message;
  standing: number;
  cost: number;
  better: string | null;
  line: string[];
}

/** Who sits at a board. `near` is drawn at the bottom, or on the left. */
interface Players {
  names: BySeat<string>;
  bots: Partial<BySeat<string>>;
  near: Seat;
}

/** All that a game needs to draw its board. */
interface Scene<V = any> {
  view: V;
  players: Players;
  /** The line that says what is going on. */
  prompt: Child;
  /** Buttons beside the prompt. */
  actions?: Child;
  /** Gets whatever is tried, legal or not: the server says why not. */
  onMove?: (move: string) => unknown;
  marked?: string[];
  outcomes?: Record<string, Json>;
  previews?: Record<string, Json>;
  tracker?: boolean;
  /** Drawn in place of the hand. */
  curtain?: Child;
  tags?: Partial<BySeat<Child>>;
}

/** One picture on the way from a view to the next. Times are in milliseconds. */
interface Frame<V = any> {
  view: V;
  before?: number;
  after?: number;
  effect?: () => void;
  sound?: string;
}

interface LessonStep {
  /** A record to put on the board first. */
  start?: Json;
  /** The moves that pass this step. With none, a button does. */
  expect?: string[];
  /** Whether to point at those moves from the start. */
  point?: boolean;
  /** The other side's answer. */
  replies?: string[];
}

/** A game's drawing code: the only part of the page that knows the game. */
interface Renderer {
  name: string;
  cooperative: boolean;
  mascot: string;
  /** The learners' aids that its board can draw. */
  aids: string[];
  stage(scene: Scene): Child;
  prompt(view: any, names: BySeat<string>): string;
  frames(view: any, event: GameEvent): Frame[];
  describe(event: GameEvent, names: BySeat<string>): string;
  /** The events that the move list shows. */
  logged(view: any, open: boolean): GameEvent[];
  moveName(move: string, names: BySeat<string>): string;
  ending(result: Json, names: BySeat<string>): string;
  /** An open view, as seat A would see it. */
  seatView(view: any): View;
  /** A verdict's standing as the height of a chart, from 0 to 1, and in words. */
  standing(value: number, names: BySeat<string>): { height: number; text: string };
  lessons: Record<string, LessonStep[]>;
}

/** What the set-up screen edits, and remembers for each game. */
interface Choices {
  partner: string;
  bot: string;
  first: Seat | null;
  options: Json;
  [field: string]: any;
}

/** A game's part of the home and set-up screens. */
interface GameSetup {
  defaults: Choices;
  emblem: string;
  summary(options: Json): string;
  fields(choices: Choices, facts: Json): Child;
  /** The game's own part of the request for a new table. */
  request(choices: Choices, facts: Json): Json;
  /** The series that can be chosen: "points:N" or "games:N". */
  series: string[];
  /** Links on the home page: an icon, a key and a route. With no route, the daily deal. */
  extras: string[][];
}
