// What the server sends for lessons, puzzles, analysis and the coach's comparisons.

/** A legal move set against the coach's own. A `cost` of 0 means that it is as good. */
interface Comparison {
  move: string;
  best: string;
  reason: Message;
  cost: number;
  /** `best`, and best play after it. */
  line: string[];
  /** `move`, and best play after it. */
  played_line: string[];
  /** Where `cost` is exact: the chance that a person gives up, if the move is clearly worse. */
  chance_lost: number;
}

/** One lesson from a game, and the number of the move that shows it. */
interface Takeaway {
  lesson: Message;
  number: number | null;
}

interface Takeaways {
  takeaways: BySeat<Takeaway | null>;
}

/** A bot's moves in the round that has just ended, each with the position before it. */
interface PartnerPlays<V extends GameView = GameView> {
  plays: { view: V; seat: Seat; move: string; better: string | null; reason: Message }[];
}

/** Why no game can reach a position. */
interface Warnings {
  warnings: Message[];
}

/** Where a learner's answers have led in a lesson. */
interface LessonStep<V extends GameView = GameView> {
  title: Message;
  number: number;
  total: number;
  text: Message;
  /** The board after the last answer and each reply to it. */
  shown: V[];
  view: V;
  /** The moves that pass this step. With none, a button does. */
  solutions: string[];
  /** Whether to point at those moves from the start. */
  point: boolean;
  /** What the last answer would have led to, if it was wrong. */
  miss: Message | null;
  /** The options of a game that uses what was taught. */
  options: Json;
}

type PuzzleGrade = 1 | 2 | 3;

/** A position to solve. */
interface Riddle {
  /** The position, as an unfinished game. */
  record: GameRecord;
  line: string[];
  /** What the task's words may name, beside the `count` of moves to find. */
  conditions: Json;
}

/** A game may add fields of its own. */
interface Puzzle extends Riddle, Json {
  grade: PuzzleGrade;
  number: number;
}

/** A stage, with the table that it lays. */
interface PlayableStage extends Stage {
  options: Json;
  bot: Bot | Rival;
}

interface JourneyStage extends PlayableStage {
  story: Message;
  idea: Message;
  /** The topic to learn first. */
  lesson: string | null;
}

/** What every game's entry has in the answer to `GET games`. */
interface GameFacts {
  cooperative: boolean;
  secret: boolean;
  journey: JourneyStage[];
}
