// What the server sends for the Duet, and the shapes that its modules hand each other.

type Suit = "D" | "R" | "S";

/** The odd ranks, which have abilities in the full game. */
type Ability = 1 | 3 | 5 | 7 | 9;

type DuetEvent = { n: number } & (
  | { kind: "deal"; seat: Seat; cards: string[]; number: number }
  | { kind: "play" | "swap" | "trick"; seat: Seat; cards: string[] }
  | { kind: "foxes"; seat: Seat; target: Seat }
  | { kind: "keep" | "resign"; seat: Seat }
  // Whoever may not see a gift is sent no cards.
  | { kind: "give"; seat: Seat; cards?: string[] }
  | { kind: "gifts"; seat?: never; cards?: string[] }
  | { kind: "move"; seat: Seat; number: number; space: number }
  | { kind: "off"; seat: Seat; target: Seat; number: number }
  | { kind: "gem"; seat?: never; space: number }
  | { kind: "tile"; seat?: never; target: Seat; space?: number }
  | { kind: "grow"; seat?: never }
);

type DuetReason = "gems" | "forest" | "time" | "resigned";

type DuetScorePart = "board" | "cards" | "early" | "tiles";

/** A board file. Each space holds its gems, with "+" if it gains one between rounds. */
interface DuetBoard {
  format: string;
  version: number;
  name?: string;
  score: number;
  tiles: number;
  paws: number[];
  spaces: Record<string, string>;
}

/** The rules in which the basic and the full game differ. */
type DuetSwitches = {
  paws: "winner" | "both";
  abilities: boolean;
  defeat: "last-tile" | "no-tile";
  cover: "opposite" | "choose";
  lead: "first" | "alternate";
};

interface DuetView extends GameView<DuetEvent, DuetReason> {
  result: { won: boolean; reason: DuetReason; score: number } | null;
  marker: number;
  /** The outermost open spaces, at A's end and at B's. */
  open: number[];
  tiles: number;
  gems: Record<string, number>;
  round: number;
  phase: "play" | "foxes" | "swap" | "give" | "move" | "forest" | "pause" | "over";
  decree: string | null;
  counts: BySeat<number>;
  leader: Seat;
  trick: string[];
  switches: DuetSwitches;
  board: DuetBoard;
  /** A spectator is sent no `hand` and no `gift`. */
  hand?: string[];
  gift?: string | null;
  /** Both hands, in an open view. */
  hands?: BySeat<string[]>;
  /** What the score of a won game is made of. */
  score_parts?: Record<DuetScorePart, number>;
  /** Why no cards can win on this board of the players' own. */
  unwinnable?: Message;
}

interface TableFields {
  /** Whether the move list shows the cards of finished tricks. */
  open_tricks: boolean;
}

interface ProposalPhrases {
  "forest-A": true;
  "forest-B": true;
}

/** The chance to win after a move, to leave the path, and to land on each space. */
type DuetEvaluation = { chance: number; risk: number; lands: Record<string, number> };

/** Where a card could take the marker. */
type DuetPreview = { lands: number[]; off: boolean; sure: boolean; wins: boolean | null };

type DuetScene = Scene<DuetView, DuetEvaluation, DuetPreview>;

/** `text` is the move as the server writes it. */
type DuetMove = { text: string; seat: Seat } & (
  | { kind: "play" | "swap" | "give"; card: string }
  | { kind: "foxes" | "forest"; target: Seat }
  | { kind: "move"; steps: number }
  | { kind: "keep" }
  | { kind: "resign" }
);

type DuetLevel = "gentle" | 1 | 2 | 3;

/** A `board` takes the place of the level, and a switch overrides the rule set. */
type DuetOptions = Partial<DuetSwitches> & {
  rules: "basic" | "full";
  level: DuetLevel;
  board?: DuetBoard;
};

interface DuetChoices extends Choices<DuetOptions> {
  open_tricks?: boolean;
  /** The visitor's own board, which is kept while a level is chosen. */
  board?: DuetBoard;
}

interface DuetFacts {
  options: DuetOptions;
  /** Each switch's setting in the basic game, and in the full one. */
  switches: { [Name in keyof DuetSwitches]: DuetSwitches[Name][] };
  boards: Record<DuetLevel, DuetBoard>;
}
