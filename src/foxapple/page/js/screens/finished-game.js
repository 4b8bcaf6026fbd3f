// A finished game with the coach's verdicts, and the ways to play it again.

import { other, playersOf, SEATS } from "../board/parts.js";
import { findSeats, get, post } from "../lib/api.js";
import { go } from "../lib/app.js";
import { findGame, loadRenderer } from "../lib/games.js";
import { friendOf, me, playerHere } from "../profile/state.js";
import { openTable, rememberedChoices } from "../table/start.js";

const FAULTS = ["slip", "mistake", "decisive"];
const MOST_FAULTS = 5;
const MOST_PRAISED = 3;
/** Less chance than this is nothing to try for. */
const HOPELESS = 0.05;

/** @param {Verdict} verdict */
export function isFault({ verdict }) {
  return FAULTS.includes(verdict);
}

/** Set a move that was played against the better one. @param {Verdict} verdict @returns {Comparison} */
export function comparisonOf({ move, better, reason, cost, line, played_line, chance_lost }) {
  return { move, best: better ?? move, reason, cost, line, played_line, chance_lost };
}

/** Return a table as the player sees it, with the game's renderer. */
export async function openSeat(rawId = "") {
  const id = encodeURIComponent(rawId);
  const [seat] = await findSeats(id);
  /** @type {TableView} */
  const table = await get(`tables/${id}`, seat);
  const game = findGame(table.game);
  return { table, game, renderer: await loadRenderer(game) };
}

export class FinishedGame {
  /** Empty until `judge` has answered. @type {Verdict[]} */
  verdicts = [];
  /** The numbers of both seats' mistakes. @type {number[]} */
  #mistaken = [];

  /** @param {string} id */
  static async open(id) {
    const seat = await openSeat(id);
    return new FinishedGame(seat, await get(`tables/${seat.table.id}/steps`));
  }

  /** @param {Awaited<ReturnType<typeof openSeat>>} seat @param {Steps} steps */
  constructor({ table, game, renderer }, { record, steps }) {
    this.table = table;
    this.game = game;
    this.renderer = renderer;
    this.record = record;
    this.steps = steps;
  }

  async judge() {
    /** @type {Review} */
    const review = await get(`tables/${this.table.id}/review`, null, { search: true });
    this.verdicts = review.verdicts;
    this.#mistaken = review.mistakes;
  }

  get players() {
    const { seat, players } = this.table;
    const avatars = { A: players.A?.face, B: players.B?.face };
    return { ...playersOf(this.table, seat ?? "A"), avatars };
  }

  /** The seats that were played from this screen. A spectator studies those of all the people. */
  get ownSeats() {
    const { seat, partner, bots } = this.table;
    return seat && partner !== "local" ? [seat] : SEATS.filter((each) => !bots[each]);
  }

  /** The player's own moves that lost a real chance, and for which the coach knows a better one. */
  get mistakes() {
    return this.verdicts.filter(
      ({ number, seat }) => this.#mistaken.includes(number) && this.ownSeats.includes(seat),
    );
  }

  /** The moves that cost most: the player's own first, and the costliest of them first. */
  get turning() {
    const weight = (/** @type {Verdict} */ v) =>
      v.chance_lost + Number(this.ownSeats.includes(v.seat));
    return this.verdicts.filter(({ turning }) => turning).sort((a, b) => weight(b) - weight(a));
  }

  /** The worst moves by the measure of perfect play, in the order of play. */
  get faults() {
    const weight = (/** @type {Verdict} */ v) => v.cost + (v.verdict === "decisive" ? 9 : 0);
    const faults = this.verdicts.filter(isFault).sort((a, b) => weight(b) - weight(a));
    return faults.slice(0, MOST_FAULTS).sort((a, b) => a.number - b.number);
  }

  /** The hard moves that people found. */
  get praised() {
    const praised = this.verdicts.filter(({ praise, seat }) => praise && !this.table.bots[seat]);
    return praised.slice(0, MOST_PRAISED);
  }

  /** Turn seat A's or the team's chance into a seat's, or back. @param {Seat} seat @param {number} chance */
  chanceFor(seat, chance) {
    return this.game.cooperative || seat === "A" ? chance : 1 - chance;
  }

  /** Return a seat's chance before a move and after it. @param {Seat} seat @param {Verdict} verdict */
  around(seat, { number }) {
    return this.chances.slice(number - 1, number + 1).map((each) => this.chanceFor(seat, each));
  }

  /** Seat A's or the team's chance between people, at the start and after each move. */
  get chances() {
    return this.#curve("chance", this.turning, ({ seat, chance_lost }, after) =>
      this.chanceFor(seat, Math.min(1, this.chanceFor(seat, after) + chance_lost)),
    );
  }

  /** The game's worth at the start and after each move, on the game's own scale. */
  get standings() {
    return this.#curve("standing", this.faults, ({ seat, cost }, after) =>
      this.game.cooperative ? Math.min(1, after + cost) : after + (seat === "A" ? cost : -cost),
    );
  }

  /** Estimates differ from move to move, so a curve is made to fall by what a flagged move lost.
   * @param {"chance" | "standing"} measure @param {Verdict[]} flagged
   * @param {(verdict: Verdict, after: number) => number} before
   */
  #curve(measure, flagged, before) {
    if (!this.verdicts.length) return [];
    const points = [0, ...this.verdicts.map((verdict) => verdict[measure])];
    for (const verdict of this.verdicts.toReversed()) {
      const { number } = verdict;
      if (number === 1 || flagged.includes(verdict)) {
        points[number - 1] = before(verdict, points[number]);
      }
    }
    return points;
  }

  /** Return the last position up to `at` in which the player has a choice and a hope, or -1.
   * @param {number} at
   */
  retryPoint(at) {
    const { chances } = this;
    const worthTrying = (/** @type {Verdict} */ verdict, /** @type {number} */ step) => {
      const { seat } = verdict;
      if (verdict.verdict === "forced" || !this.ownSeats.includes(seat)) return false;
      const threwAway = verdict.turning || ["mistake", "decisive"].includes(verdict.verdict);
      return threwAway || this.chanceFor(seat, chances[step]) >= HOPELESS;
    };
    return this.verdicts
      .slice(0, at + 1)
      .map(worthTrying)
      .lastIndexOf(true);
  }

  /** Go on from a position: at one screen with the same people, and otherwise with a bot.
   * @param {number} at
   */
  async retry(at) {
    const { table } = this;
    const { seat } = this.verdicts[at];
    const bot = table.bots[other(seat)] ?? rememberedChoices(table.game).bot;
    await this.#open(at, seat, table.partner === "local" ? "local" : bot);
  }

  /** Play the same deal with the same partner. A friend is asked, or else invited anew. */
  async replay() {
    const { id, seat, partner, series } = this.table;
    if (!seat) return this.#open(0, "A", rememberedChoices(this.table.game).bot);
    if (partner !== "friend") return this.#open(0, seat, partner);
    /** @type {TableView} */
    const { next, version, status } = await get(`tables/${id}`);
    if (next || series || status !== "playing") return this.#open(0, seat, partner);
    const request = { kind: "rematch", same_deal: true, version };
    await post(`tables/${id}/requests`, request, seat, { search: true });
    go(`table/${id}`);
  }

  /** People keep their seats, and a stage keeps its rival.
   * @param {number} at @param {Seat} wished @param {Partner | "even"} partner
   */
  #open(at, wished, partner) {
    const { game, names, players, stage, date, bots } = this.table;
    const local = partner === "local";
    const seat = (local && SEATS.find((each) => players[each]?.id === me.id)) || wished;
    const second = players[other(seat)]?.id;
    return openTable({
      game,
      record: { ...this.record, names: local ? names : {} },
      at,
      seat,
      partner,
      other: (local ? playerHere(second) : partner === "friend" ? friendOf(second) : null)?.id,
      ...(stage && (local || bots[other(seat)]) && { stage: stage.id, date }),
    });
  }
}
