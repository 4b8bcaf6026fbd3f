// One puzzle of any game. The solver plays one seat against the coach, or both seats of a team.

import { Contrast } from "../board/contrast.js";
import { tool } from "../board/layout.js";
import { coachSays, other, playersOf } from "../board/parts.js";
import { Presenter } from "../board/presenter.js";
import { branch, ONWARD, replay, studyLayout } from "../board/study.js";
import { get, post } from "../lib/api.js";
import { announce, notify, setAddress } from "../lib/app.js";
import { gameText, loadRenderer } from "../lib/games.js";
import { say, t } from "../lib/i18n.js";
import { Task } from "../lib/lifetime.js";
import { playSound, TUNES } from "../lib/sound.js";
import { readStored, writeStored } from "../lib/storage.js";
import { today } from "../table/start.js";
import { button } from "../ui/widgets.js";
import { noteSolved, puzzleAddress } from "./puzzle-progress.js";

/** How far the solver has come in one puzzle. @typedef {{which: string, line: string[], found: number}} Attempt */

/** @param {string[]} parts the game, then a grade and a number, or "daily" and a date */
export async function puzzle(...parts) {
  const [game, kind = "daily", wished = ""] = puzzleAddress(parts);
  const daily = kind === "daily";
  const [grade, which] = daily
    ? [kind, wished || today()]
    : [kind, wished || 1].map(Number).map(String);
  const route = daily ? `daily?date=${encodeURIComponent(which)}` : `${grade}/${which}`;
  const [renderer, given] = await Promise.all([
    loadRenderer(game),
    /** @type {Promise<Puzzle>} */ (
      get(`games/${game.name}/puzzles/${route}`, null, { search: true })
    ),
  ]);
  // With its date in the address, the day's puzzle is still that day's after midnight.
  setAddress(`puzzle/${game.name}/${grade}/${which}`);
  /** @type {Attempt | undefined} */
  const stored = readStored(`solving.${game.name}.${grade}`);
  const { line, found } = stored?.which === which ? stored : { line: given.line, found: 0 };
  const { steps } = await replay(branch(given.record, given.record.moves.length, line));
  const views = steps.slice(-line.length - 1);
  return new PuzzleScreen(game, renderer, given, grade, { which, line, found }, views);
}

/** @implements {PageScreen} */
class PuzzleScreen {
  fitted = true;
  #moving = new Task();
  /** A wrong move, and whether the solver has asked why. @type {{contrast: Contrast, why: boolean} | null} */
  #wrong = null;
  /** @type {Comparison | null} */
  #hint = null;

  /** @param {RegisteredGame} game @param {Renderer} renderer @param {Puzzle} given
   * @param {string} grade or "daily" @param {Attempt} attempt @param {GameView[]} views along its line
   */
  constructor(game, renderer, given, grade, attempt, views) {
    this.game = game;
    this.renderer = renderer;
    this.given = given;
    this.grade = grade;
    this.attempt = attempt;
    this.views = views;
    this.seat = game.cooperative ? "A" : (views[0].to_act[0] ?? "A");
    this.presenter = new Presenter(renderer, views[attempt.found], () => this.#players);
  }

  title() {
    if (this.grade === "daily") return gameText(this.game, "puzzle.daily");
    return `${gameText(this.game, `puzzle.grade.${this.given.grade}`)} · ${this.given.number}`;
  }

  enter() {
    announce(this.#speech());
  }

  draw() {
    const { renderer, game } = this;
    const { view, event } = this.presenter;
    const wrong = this.#wrong;
    const open = !wrong && !this.#solved && !this.#moving.running;
    const stage = renderer.stage({
      view: open ? view : { ...view, legal: [] },
      players: this.#players,
      prompt: coachSays(
        event && !wrong ? renderer.describe(event, this.#players.names) : this.#speech(),
      ),
      actions: this.#actions(),
      onMove: (move) => open && this.#moving.run((life) => this.#try(move, life)),
      marked: open && this.#hint ? [this.#hint.move] : [],
      marks: wrong?.why ? wrong.contrast.marks : {},
    });
    const analysis = game.puzzles?.analysis?.(this.given.record);
    return studyLayout(stage, [
      tool("again", t("page.restart"), () => this.#rewind(0)),
      tool("hint", t("page.hint"), () => this.#askHint(), { disabled: !open }),
      analysis && tool("search", t("page.analysis"), analysis),
      tool("puzzle", t("page.puzzles"), `puzzles/${game.name}`),
    ]);
  }

  get #players() {
    return playersOf(
      { bots: this.game.cooperative ? {} : { [other(this.seat)]: "owl" } },
      this.seat,
    );
  }

  get #solved() {
    return this.attempt.found === this.attempt.line.length;
  }

  /** The game up to the move that is to be found. */
  get #record() {
    const { record } = this.given;
    return branch(record, record.moves.length, this.attempt.line.slice(0, this.attempt.found));
  }

  /** @param {GameView} view */
  #isSolvers(view) {
    return this.game.cooperative || view.to_act.includes(this.seat);
  }

  #speech() {
    const { game, renderer } = this;
    const { found } = this.attempt;
    const { names } = this.#players;
    if (this.#wrong) {
      const { contrast, why } = this.#wrong;
      if (why) return contrast.narration ?? say(contrast.comparison.reason);
      return `${t("page.puzzle.wrong")} ${contrast.narration ?? ""}`;
    }
    const { outcome } = this.views[found];
    if (this.#solved)
      return `${t("page.puzzle.done")} ${outcome ? renderer.ending(outcome, names) : ""}`;
    if (this.#hint) {
      const move = renderer.moveName(this.#hint.move, names);
      return `${t("page.hint.try", { move })} ${say(this.#hint.reason)}`;
    }
    const count = this.views.slice(found, -1).filter((view) => this.#isSolvers(view)).length;
    return gameText(game, found ? "puzzle.right" : "puzzle.task", {
      ...this.given.conditions,
      count,
    });
  }

  #actions() {
    const { game, grade, given } = this;
    const wrong = this.#wrong;
    if (wrong) {
      const explain = () => {
        wrong.why = true;
        wrong.contrast.stop();
        announce(this.#speech());
      };
      return [
        wrong.why ? wrong.contrast.buttons() : button(t("page.why-not"), explain),
        button(t("page.retry"), () => this.#rewind(this.attempt.found), {
          ...ONWARD,
          key: "retry",
        }),
      ];
    }
    if (!this.#solved || this.#moving.running) return null;
    if (grade === "daily") return button(t("page.puzzles"), `puzzles/${game.name}`, ONWARD);
    return button(
      t("page.puzzle.next"),
      `puzzle/${game.name}/${grade}/${given.number + 1}`,
      ONWARD,
    );
  }

  /** @param {string} move @param {Lifetime} life @returns {Promise<Comparison>} */
  #compare(move, life) {
    const { grade, number } = this.given;
    const moves = this.attempt.line.slice(0, this.attempt.found);
    const path = `games/${this.game.name}/puzzles/${grade}/${number}/compare`;
    return post(path, { moves, move }, null, { search: true, life });
  }

  #askHint() {
    return this.#moving.run(async (life) => {
      this.#hint = await this.#compare(this.attempt.line[this.attempt.found], life);
      announce(this.#speech());
    });
  }

  /** A move of the known solution needs no request, so a puzzle can be finished with no network.
   * @param {string} move @param {Lifetime} life
   */
  async #try(move, life) {
    const { found, line } = this.attempt;
    if (move !== line[found]) {
      const comparison = await this.#compare(move, life);
      if (!(await this.#adopt(comparison, life))) return this.#refute(comparison);
    }
    notify(null);
    let next = found + 1;
    while (next < this.attempt.line.length && !this.#isSolvers(this.views[next])) next++;
    this.#reach(next);
    if (this.#solved) noteSolved(this.game, this.grade, this.attempt.which);
    for (const view of this.views.slice(found + 1, next + 1))
      await life.bind(this.presenter.show(view));
    if (this.#solved) playSound(TUNES.win);
    announce(this.#speech());
  }

  /** Follow another line if it wins just as well, and tell whether it does.
   * @param {Comparison} comparison @param {Lifetime} life
   */
  async #adopt({ cost, played_line }, life) {
    if (cost > 0) return false;
    const { steps } = await replay(branch(this.#record, Infinity, played_line), { life });
    if (!steps.at(-1)?.outcome?.winners.includes(this.seat)) return false;
    this.attempt.line = [...this.attempt.line.slice(0, this.attempt.found), ...played_line];
    this.views = steps.slice(-this.attempt.line.length - 1);
    return true;
  }

  /** @param {Comparison} comparison */
  #refute(comparison) {
    const position = { record: this.#record, view: this.views[this.attempt.found] };
    const contrast = new Contrast(this.presenter, position, comparison);
    this.#wrong = { contrast, why: false };
    notify(null);
    announce(t("page.puzzle.wrong"));
    return contrast.play("move");
  }

  /** @param {number} found */
  #reach(found) {
    this.attempt.found = found;
    this.#hint = null;
    writeStored(`solving.${this.game.name}.${this.grade}`, this.attempt);
  }

  /** @param {number} found */
  #rewind(found) {
    this.#moving.cancel();
    this.#wrong?.contrast.stop();
    this.#wrong = null;
    this.#reach(found);
    this.presenter.jump(this.views[found]);
    announce(this.#speech());
  }
}
