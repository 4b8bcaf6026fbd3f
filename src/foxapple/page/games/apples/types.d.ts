// What the server sends for 22 Apples, and the shapes that its modules hand each other.

type AppleColour = "g" | "r";

type ApplesEvent = { n: number; seat: Seat } & (
  | { kind: "take"; square: string; token: string }
  | { kind: "dog"; square: string }
  | { kind: "dog-leaves" | "resign" }
);

type ApplesReason = "overflow" | "exact" | "stranded" | "resigned";

interface ApplesView extends GameView<ApplesEvent, ApplesReason> {
  result: { winner: Seat | null; reason: ApplesReason; points: number } | null;
  /** Null until the long orchard's row is chosen. */
  position: string | null;
  width: number;
  /** A token such as "g3", "?" for one that lies face down, or null for an empty square. */
  cells: (string | null)[];
  picker: number | null;
  /** The row that the picker stands beside, before the long orchard's first take. */
  beside: number | null;
  dog: number | null;
  dog_to_move: boolean;
  /** The green apples, and then the red. */
  baskets: BySeat<number[]>;
}

/** The series points that a move gains under best play. */
type ApplesEvaluation = { value: -2 | -1 | 0 | 1 | 2 };

type ApplesScene = Scene<ApplesView, ApplesEvaluation>;

type ApplesMove =
  | { kind: "take" | "dog"; square: string }
  | { kind: "row"; row: number }
  | { kind: "resign"; seat: Seat };

type ApplesVariant = "dog" | "long" | "rotten";

/** The first release stored `faces` as they were typed, finished or not. */
type ApplesOptions = Partial<Record<ApplesVariant, boolean>> & { faces?: string[] | string };

type ApplesDeal = "random" | "winnable" | "winnable-partner" | "drawn";

interface ApplesChoices extends Choices<ApplesOptions> {
  deal?: ApplesDeal | null;
  duplicate?: boolean;
}

interface ApplesFacts {
  options: ApplesOptions;
  faces: string[];
  /** The mixes of variants that have a drawn deal. */
  drawn: ApplesOptions[];
}

/** The rivals of the ladder, each of which is a bot. */
type Rival = "mouse" | "frog" | "hare" | "hedgehog" | "squirrel" | "cat" | "deer" | "badger" | "dog" | "bear" | "fox" | "owl";

type ApplesTake = NonNullable<ReturnType<typeof import("./takes.js").takeOf>>;
