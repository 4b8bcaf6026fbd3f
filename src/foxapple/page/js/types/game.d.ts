// What a game's folder gives the page. Every part marked with a question mark may be left out.

type GameName = keyof typeof import("../../games/index.js");

/**
 * The export of a game's index.js. The home page loads it, so heavy parts are loaded on demand.
 * Its catalogue needs `game.NAME` and `page.NAME.pitch`, and may reword what `gameText` fetches.
 */
interface Game<V extends GameView = GameView, C extends Choices = Choices, Facts = unknown> {
  /** Both seats win or lose together. */
  cooperative: boolean;
  /** A seat knows what the other may not: one screen needs a curtain, and exports must wait. */
  secret: boolean;
  renderer(): Promise<Renderer<V>>;
  /** Style sheets, which are loaded before any of its boards or screens is shown. */
  styles?: URL[];
  art?: GameArt;
  setup?: GameSetup<C, Facts>;
  /** Offers the stages and the daily of its `journey.json`. `scenery` stands beside the map's path. */
  journey?: { scenery: string[] };
  /** The topics of the lessons in its `lessons.py`, the first to be taken first. */
  lessons?: string[];
  /** Offers the puzzles of its `puzzles.py`. It may reword `page.puzzle.task` and its kin. */
  puzzles?: GamePuzzles;
  /** Says what kind of deal the solver has chosen for a table, if it has. */
  describeDeal?(table: TableFields, names: Names): string | undefined;
  /** Loads the illustrations of its rules text, which is the catalogue's `rules.NAME.*`. */
  pictures?(): Promise<(settings: Json) => RulePictures>;
  /** Its rule sets, if it has several, and the settings that choose its rules' wording. */
  ruleSets?(): Promise<RuleSet[]>;
  ruleSettings?(view: V): Json;
  /** Its screens for people who play with real pieces. */
  realTable?: HomeLink[];
  /** Its own screens. */
  routes?: Routes;
  /** More links in its menu on the home page. */
  links?: HomeLink[];
  sheets?: Sheet<C>[];
  /** The learners' aids that its board can draw. */
  aids?: Aid[];
}

/** A game under the name that the registry gives it. */
type RegisteredGame = Game & { name: GameName };

interface GamePuzzles {
  /** Its links and saved progress were released without the game's name in them. */
  unnamed?: boolean;
  /** Returns the route that analyses a puzzle's position. */
  analysis?(record: GameRecord): string;
}

/** A badge on a move: one that was made or asked about, one that costs something, or the best. */
type Mark = "played" | "worse" | "best";

/** The addresses of a game's pictures on shared screens. */
interface GameArt {
  /** A wide scene for the home page, invitations and the story. */
  cover?: string;
  /** Returns the scene of a stage that has one of its own. */
  place?(stage: string): string | undefined;
  /** A small picture for lists of games. */
  emblem?: string;
  /** The faces of the bots that are characters, by name. */
  faces?: Record<string, string>;
  confetti?: string[];
  curtain?: string;
}

/** `label` is a catalogue key. */
interface HomeLink {
  icon: string;
  label: string;
  route: string;
}

/** A PDF that the server prints under `name`. */
interface Sheet<C extends Choices = Choices> {
  name: string;
  kind: "set" | "rules" | "aid" | "pencil" | "puzzles";
  ruleSet?: Omit<RuleSet, "settings">;
  /** Returns the sheet's own fields for the request, from the visitor's set-up of the game. */
  prepare?(choices: C): Promise<{ fields?: Record<string, string>; note?: Message }>;
}

/**
 * `label` and `about` are catalogue keys. The table fetches data for two names: "evaluations"
 * fills the scene's `evaluations` on every turn, and "previews" fills its `previews`.
 */
interface Aid {
  name: string;
  label: string;
  about: string;
}

/** What the set-up screen edits, and remembers for each game. */
interface Choices<O extends Json = Json> {
  partner: "bot" | "local" | "friend";
  /** "even" is the rival who suits the player's rating. */
  bot: Bot | "even";
  first: Seat | null;
  options: O;
  /** The second person's name, as the first two releases kept it. */
  guest?: string;
  hints?: "A" | "B" | "AB" | null;
  series?: SeriesLength | null;
}

type SeriesLength = `${"points" | "games"}:${number}`;

/** A game's part of the set-up screen. `Facts` is its entry in the answer to `GET games`. */
interface GameSetup<C extends Choices = Choices, Facts = unknown> {
  defaults?: Partial<C>;
  /** The choices that hold for one game only, with the values that they go back to. */
  afresh?: Partial<C>;
  series?: SeriesLength[];
  /** Names a table's options in a few words. */
  summary?(options: C["options"]): string;
  fields?(choices: C, facts: Facts): Child;
  /** The fields that few people need, and whether any of them differs from the usual. */
  rare?(choices: C, facts: Facts): { fields: Child; changed: boolean };
  /** Its fields on the page of series and house rules. */
  house?(choices: C, facts: Facts): { fields: Child; changed: boolean };
  /** Returns the game's own part of the request for a new table. By default, the options. */
  request?(choices: C, facts: Facts): Json;
}

/** A view as a board gets it: only at a table does it have the table's fields. */
type BoardView<V extends GameView = GameView> = V & Partial<TableFields>;

/** All that a game needs to draw its board. */
interface Scene<V extends GameView = GameView, Evaluation = unknown, Preview = unknown> {
  view: BoardView<V>;
  players: Players;
  /** The line that says what is going on. */
  prompt: Child;
  /** Buttons beside the prompt. */
  actions?: Child;
  /** Gets whatever is tried, legal or not: the server says why not. */
  onMove?: (move: string) => unknown;
  /** The moves that the coach points at, or that a partner has proposed. */
  marked?: string[];
  /** The moves that carry a badge, which `board/marks.js` draws. */
  marks?: Record<string, Mark>;
  evaluations?: Record<string, Evaluation>;
  previews?: Record<string, Preview>;
  /** The player may have help, so the board may show what a move would do. */
  helped?: boolean;
  /** The prompt is a lesson's instruction, which nothing may replace. */
  instructing?: boolean;
  /** The position is a puzzle, so what led to it does not matter. */
  solving?: boolean;
  /** The names of the aids that are on. */
  aids?: string[];
  /** A secret game draws this in place of all that only one seat may see. */
  curtain?: Child;
  /** What is shown beside each player's name. */
  tags?: Partial<BySeat<Child>>;
}

/** One picture on the way from a view to the next. Times are in milliseconds. */
interface Frame<V extends GameView = GameView> {
  view: BoardView<V>;
  before?: number;
  after?: number;
  effect?: () => void;
  sound?: Sound;
  /** Words that a child hears before the next frame, or true for the event's own. */
  say?: string | true;
}

/** Draws a game's board, and puts its moves and events into words. */
interface Renderer<V extends GameView = GameView> {
  stage(scene: Scene<V>): Child;
  /** Says what the player is to do, or for whom they wait. */
  prompt(view: V, names: Names): string;
  describe(event: V["events"][number], names: Names): string;
  moveName(move: string, names: Names): string;
  ending(outcome: NonNullable<V["outcome"]>, names: Names): string;
  /** Puts into words a change that is no event. `before` is null when the table opens. */
  describeChange?(before: V | null, after: V): string | undefined;
  /** Shows what a rash move would do, in the question about it. */
  warning?(view: BoardView<V>, move: string): Child;
  /** Returns what the bot in `seat` has to say. Two remarks on one event have the same `n`. */
  remark?(view: BoardView<V>, seat: Seat): { n: number; text: string } | undefined;
  /** Animates an event, starting from the view before it. */
  frames?(view: BoardView<V>, event: V["events"][number]): Frame<V>[];
  /** Tells the game so far, for the move list and the prompt. By default, a line for each event. */
  lines?(view: BoardView<V>, names: Names): Line[];
  /** Draws how the game ended. With the `parts` of a score come `words` that leave it out. */
  finale?(view: BoardView<V>, players: Players): { picture: Child; words?: string; parts?: ScorePart[] };
  /** Draws what the Python `Game.overview` gives, for a club's wall. */
  overview?(board: Json, names: Names): Child;
  /** Rewords a verdict's reason, which either player could read, for its mover or the other. */
  address?(reason: Message, toMover: boolean): Message;
  /** Returns the events that a player may still look back at. By default, all. */
  logged?(view: BoardView<V>): V["events"];
  /** Turns a verdict's standing into words and a height from 0 to 1, for the review's chart. */
  standing?(value: number, names: Names): { height: number; text: string };
}

/** `n` is that of the line's first event. */
type Line = { n: number; seat?: Seat; text: string };

type ScorePart = { label: string; points: number };

/** `name` is a value of the option `rules`, and `label` a catalogue key. */
interface RuleSet {
  name: string;
  label: string;
  settings: Json;
}

/** A picture for each topic of the rules, and a small one for each paragraph of "short". */
type RulePictures = Record<string, (() => Child) | undefined>;
