// A move beside the best one: both are marked on the board, and either line can be played out.

import { announce, redraw } from "../lib/app.js";
import { say, t } from "../lib/i18n.js";
import { Task } from "../lib/lifetime.js";
import { pause } from "../lib/motion.js";
import { button } from "../ui/widgets.js";
import { markBadge, marksOf } from "./marks.js";
import { branch, replay } from "./study.js";

const BETWEEN_MOVES_MS = 650;
const NEARLY_AS_GOOD = 0.03;

/** @typedef {"move" | "best"} Side */

/** Answer "Why not this one?". A team's cost is a chance, which may be too small to matter.
 * @param {RegisteredGame} game @param {string} move its name @param {Comparison} comparison
 */
export function answerText(game, move, { cost, reason }) {
  const close = game.cooperative && cost < NEARLY_AS_GOOD;
  const key = close ? (cost ? "page.why-not.near" : "page.why-not.same") : "page.why-not.move";
  return `${t(key, { move })} ${say(reason)}`;
}

export class Contrast {
  #playing = new Task();
  /** The side whose line is on the board. @type {Side | null} */
  side = null;

  /**
   * @param {import("./presenter.js").Presenter<GameView>} presenter
   * @param {{record: GameRecord, view: GameView, seat?: Seat}} position the game up to the choice
   * @param {Comparison} comparison
   * @param {boolean} [made] whether the move was really played, and not only asked about
   */
  constructor(presenter, position, comparison, made = true) {
    this.presenter = presenter;
    this.position = position;
    this.comparison = comparison;
    this.made = made;
  }

  get marks() {
    return this.side ? {} : marksOf(this.comparison);
  }

  /** What is happening in the line that is on the board, if one is. */
  get narration() {
    if (!this.side) return null;
    const { event, view, renderer } = this.presenter;
    const names = this.#names;
    const move = renderer.moveName(this.comparison[this.side], names);
    const last = view === this.position.view ? "" : this.presenter.lastLine;
    const ending = !event && view.outcome && renderer.ending(view.outcome, names);
    const { line, played_line } = this.comparison;
    if (ending && (this.side === "best" ? line : played_line).length < 2) return ending;
    return `${t("page.line", { move })} ${ending || last}`;
  }

  /** Draw a button for each line. That of the line on the board goes back instead. */
  buttons() {
    const { move, best } = this.comparison;
    const marks = marksOf(this.comparison);
    const draw = (/** @type {Side} */ side) => {
      const back = () => this.stop();
      if (side === this.side) return button(t("page.line.back"), back, { icon: "undo", key: side });
      const params = { move: this.presenter.renderer.moveName(this.comparison[side], this.#names) };
      const label = t(
        `page.line.${side === "best" ? "best" : this.made ? "played" : "asked"}`,
        params,
      );
      const drawn = button(label, () => this.play(side), {
        key: side,
        icon: "play",
        class: { line: true },
        "aria-label": t("page.line.play", { label }),
      });
      drawn.children.unshift(/** @type {VNode} */ (markBadge(marks[this.comparison[side]])));
      return drawn;
    };
    return [move !== best && draw("move"), draw("best")];
  }

  /** Play one side's move on the board, and best play after it. @param {Side} side */
  play(side) {
    const { record, seat } = this.position;
    const known = side === "best" ? this.comparison.line : this.comparison.played_line;
    const line = known.length ? known : [this.comparison[side]];
    return this.#playing.restart(async (life) => {
      const { steps } = await replay(branch(record, record.moves.length, line), { seat, life });
      this.presenter.jump(this.position.view);
      this.side = side;
      redraw();
      for (const [index, view] of steps.slice(-line.length).entries()) {
        await pause(index ? BETWEEN_MOVES_MS : 0, life);
        await life.bind(this.presenter.show(view));
      }
      if (this.presenter.view.outcome) announce(this.narration ?? "");
    });
  }

  /** Put the position of the choice back on the board. */
  stop() {
    this.#playing.cancel();
    this.side = null;
    this.presenter.jump(this.position.view);
  }

  get #names() {
    return this.presenter.players(this.position.view).names;
  }
}
