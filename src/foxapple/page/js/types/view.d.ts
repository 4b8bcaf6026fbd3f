// The names that the wire's types build on. The checks write those to wire.d.ts, from the operations.

type Seat = "A" | "B";
type BySeat<T> = Record<Seat, T>;
type Json = Record<string, unknown>;
type Partner = Bot | "friend" | "local";

/** Something that happened in a game. `n` grows by one with each event. */
interface GameEvent {
  n: number;
  kind: string;
  seat?: Seat;
}

/** The fields that every game's view has. Each game declares the rest in its folder. */
interface GameView<E extends GameEvent = GameEvent, Reason extends string = string>
  extends Omit<View, "events" | "outcome"> {
  outcome: (Outcome & { reason: Reason }) | null;
  events: E[];
}

type TableView<V extends GameView = GameView> = V & TableFields;

/** Each game adds the phrases that propose one of its moves, as keys of this interface. */
// biome-ignore lint/suspicious/noEmptyInterface: games extend it by declaration merging
interface ProposalPhrases {}

type Phrase = SetPhrase | keyof ProposalPhrases;

/** A game as its deal and its moves. The deal's fields are the game's own. */
type GameRecord = Json & { format: string; version: number; game: string; moves: string[] };
