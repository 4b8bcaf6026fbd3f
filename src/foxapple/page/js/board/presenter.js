// Plays a game's views one event at a time, slowly enough to follow, and announces each.

import { announce, redraw } from "../lib/app.js";
import { Ended, screenLife } from "../lib/lifetime.js";
import { pause } from "../lib/motion.js";
import { playSound } from "../lib/sound.js";
import { speak } from "../lib/voice.js";
import { linesOf } from "./parts.js";

const THINKING_MS = 550;
/** A voice that never reports its end must not hold the game up. */
const LONGEST_WORDS_MS = 2000;

/** @template {GameView} V */
export class Presenter {
  #screen = screenLife();
  /** Lasts until the next jump. */
  #run = this.#screen.child();
  #queue = Promise.resolve();

  /** @param {Renderer} renderer @param {V} view @param {(view: V) => Players} players */
  constructor(renderer, view, players) {
    this.renderer = renderer;
    /** What is on the board now. */
    this.view = view;
    this.players = players;
    /** The event that is being shown, if any. @type {V["events"][number] | null} */
    this.event = null;
  }

  /** What has last happened on the board, in one line. */
  get lastLine() {
    return linesOf(this.renderer, this.view, this.players(this.view).names).at(-1)?.text ?? "";
  }

  /** Move on to `view`, after the views before it. A jump cuts that short. @param {V} view */
  show(view) {
    const run = this.#run;
    const play = () => this.#play(view, run);
    this.#queue = this.#queue.then(play, play);
    return this.#queue.catch((error) => {
      if (this.#screen.ended || !(error instanceof Ended)) throw error;
    });
  }

  /** Drop whatever is waiting, and put `view` on the board at once. @param {V} view */
  jump(view) {
    this.#run.end();
    this.#run = this.#screen.child();
    this.event = null;
    this.view = view;
  }

  stop() {
    this.jump(this.view);
  }

  /** Jump to `view`, and announce the events that are passed over. @param {V} view */
  skipTo(view) {
    const { names } = this.players(view);
    const from = this.event?.n ?? (this.view.events.at(-1)?.n ?? -1) + 1;
    for (const event of view.events) {
      if (event.n >= from) announce(this.renderer.describe(event, names), { aloud: false });
    }
    this.jump(view);
  }

  /** A game with no animation keeps its board still for each event.
   * @param {GameEvent} event @returns {Frame[]}
   */
  #frames(event) {
    return this.renderer.frames?.(this.view, event) ?? [{ view: this.view }];
  }

  /** @param {V} next @param {Lifetime} run */
  async #play(next, run) {
    run.signal.throwIfAborted();
    const { names, bots } = this.players(next);
    const { events, follows } = newEvents(this.view, next);
    for (const [index, event] of events.entries()) {
      const thinks = event.seat && bots[event.seat] && !index ? THINKING_MS : 0;
      const frames = follows ? this.#frames(event) : [];
      for (const [step, frame] of frames.entries()) {
        await pause(Math.max(frame.before ?? 0, step ? 0 : thinks), run);
        run.signal.throwIfAborted();
        frame.effect?.();
        if (frame.sound && !document.hidden) playSound(frame.sound);
        const seen = step ? this.view.events : [...this.view.events, event];
        this.view = { ...this.view, ...frame.view, events: seen, legal: [] };
        this.event = event;
        redraw();
        const words = frame.say === true ? this.renderer.describe(event, names) : frame.say;
        const spoken = words && Promise.race([speak(words), run.sleep(LONGEST_WORDS_MS)]);
        await Promise.all([pause(frame.after ?? 0, run), spoken]);
      }
      run.signal.throwIfAborted();
      announce(this.renderer.describe(event, names), { aloud: false });
    }
    this.view = next;
    this.event = null;
    redraw();
  }
}

/** Return the events that `next` adds, and whether they carry on from the board as it is shown.
 * @param {GameView} shown @param {GameView} next
 */
function newEvents(shown, next) {
  const last = shown.events.at(-1);
  const events = next.events.filter((event) => event.n > (last?.n ?? -1));
  const same = (/** @type {GameEvent} */ event) => event.n === last?.n && event.kind === last.kind;
  return { events, follows: !last || next.events.some(same) };
}
