// A position to solve, in any game. The solver plays one seat against the coach, or both seats of a team.

import { Contrast } from "../board/contrast.js";
import { tool } from "../board/layout.js";
import { coachSays, other, playersOf } from "../board/parts.js";
import { Presenter } from "../board/presenter.js";
import { branch, ONWARD, replay, studyLayout } from "../board/study.js";
import { post } from "../lib/api.js";
import { announce, notify } from "../lib/app.js";
import { gameText, loadRenderer } from "../lib/games.js";
import { say, t } from "../lib/i18n.js";
import { Task } from "../lib/lifetime.js";
import { playSound, SOUNDS } from "../lib/sound.js";
import { readStored, writeStored } from "../lib/storage.js";
import { button } from "../ui/widgets.js";

/** How far the solver has come in one puzzle. @typedef {{which: string, line: string[], found: number}} Attempt */

/**
 * What the screen is for. One unfinished attempt is kept for each `kind`.
 * @typedef {{kind: string, which: string, title(): string, advice?(): string, onward(): Child,
 *   tools(): Child, onmissed?(): void, onsolved?(): void}} Setting
 */

/** @template {Riddle} R
 * @param {RegisteredGame} game @param {Promise<R>} asked @param {(given: R) => Setting} settingOf
 */
export async function openRiddle(game, asked, settingOf) {
  const [renderer, given] = await Promise.all([loadRenderer(game), asked]);
  const setting = settingOf(given);
  const { kind, which } = setting;
  /** @type {Attempt | undefined} */
  const stored = readStored(`solving.${game.name}.${kind}`);
  const { line, found } = stored?.which === which ? stored : { line: given.line, found: 0 };
  const { steps } = await replay(branch(given.record, given.record.moves.length, line));
  const views = steps.slice(-line.length - 1);
  return new RiddleScreen(game, renderer, given, setting, { which, line, found }, views);
}

/** @implements {PageScreen} */
class RiddleScreen {
  fitted = true;
  #moving = new Task();
  /** A wrong move, and whether the solver has asked why. @type {{contrast: Contrast, why: boolean} | null} */
  #wrong = null;
  /** @type {Comparison | null} */
  #hint = null;

  /** @param {RegisteredGame} game @param {Renderer} renderer @param {Riddle} given
   * @param {Setting} setting @param {Attempt} attempt @param {GameView[]} views along its line
   */
  constructor(game, renderer, given, setting, attempt, views) {
    this.game = game;
    this.renderer = renderer;
    this.given = given;
    this.setting = setting;
    this.attempt = attempt;
    this.views = views;
    this.seat = game.cooperative ? "A" : (views[0].to_act[0] ?? "A");
    this.presenter = new Presenter(renderer, views[attempt.found], () => this.#players);
  }

  title() {
    return this.setting.title();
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
      prompt: coachSays(event && !wrong ? this.presenter.lastLine : this.#speech()),
      actions: this.#actions(),
      solving: true,
      onMove: (move) => open && this.#moving.run((life) => this.#try(move, life)),
      marked: open && this.#hint ? [this.#hint.move] : [],
      marks: wrong?.why ? wrong.contrast.marks : {},
    });
    const analysis = game.puzzles?.analysis?.(this.given.record);
    return studyLayout(stage, [
      tool("again", t("page.restart"), () => this.#rewind(0)),
      tool("hint", t("page.hint"), () => this.#askHint(), { disabled: !open }),
      analysis && tool("search", t("page.analysis"), analysis),
      this.setting.tools(),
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
      return `${gameText(game, "puzzle.wrong")} ${contrast.narration ?? ""}`;
    }
    const { outcome } = this.views[found];
    if (this.#solved)
      return `${t("page.puzzle.done")} ${outcome ? renderer.ending(outcome, names) : ""}`;
    if (this.#hint) {
      const move = renderer.moveName(this.#hint.move, names);
      return `${t("page.hint.try", { move })} ${say(this.#hint.reason)}`;
    }
    const count = this.views.slice(found, -1).filter((view) => this.#isSolvers(view)).length;
    const params = { ...this.given.conditions, count, name: names[this.views[found].to_act[0]] };
    if (!found)
      return `${this.setting.advice?.() ?? ""} ${gameText(game, "puzzle.task", params)}`.trim();
    return `${gameText(game, "puzzle.right", params)} ${this.#turnText()}`.trim();
  }

  /** Whoever plays both seats is told whose choice it is. */
  #turnText() {
    const view = this.views[this.attempt.found];
    const { names } = this.#players;
    const params = { name: names[view.to_act[0]], task: this.renderer.prompt(view, names) };
    return this.game.cooperative ? t("page.task-for", params) : "";
  }

  #actions() {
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
          icon: "undo",
          key: "retry",
        }),
      ];
    }
    return this.#solved && !this.#moving.running && this.setting.onward();
  }

  /** @param {string} move @param {Lifetime} life @returns {Promise<Comparison>} */
  #compare(move, life) {
    return post("study/puzzle", { record: this.#record, move }, null, { search: true, life });
  }

  #askHint() {
    this.setting.onmissed?.();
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
    if (this.#solved) this.setting.onsolved?.();
    for (const view of this.views.slice(found + 1, next + 1))
      await life.bind(this.presenter.show(view));
    if (this.#solved) playSound(SOUNDS.win);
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
    this.setting.onmissed?.();
    const position = { record: this.#record, view: this.views[this.attempt.found] };
    const contrast = new Contrast(this.presenter, position, comparison);
    this.#wrong = { contrast, why: false };
    notify(null);
    announce(gameText(this.game, "puzzle.wrong"));
    return contrast.play("move");
  }

  /** @param {number} found */
  #reach(found) {
    this.attempt.found = found;
    this.#hint = null;
    writeStored(`solving.${this.game.name}.${this.setting.kind}`, this.attempt);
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
