// Hints and learners' aids at a table, for a seat that may have them.

import { answerText } from "../board/contrast.js";
import { tool } from "../board/layout.js";
import { marksOf } from "../board/marks.js";
import { announce, notify } from "../lib/app.js";
import { childAddressed, childListens } from "../lib/child.js";
import { say, t } from "../lib/i18n.js";
import { changeSettings, settings } from "../lib/storage.js";

export class Coaching {
  /** The hint for one moment of the game; `asked` when its reason is wanted too.
   * While there is a `question`, choosing a move asks about it and does not play it.
   * @type {{moment: string, asked: boolean, hint?: Hint,
   *   question?: {move?: string, answer?: Comparison}} | null}
   */
  #help = null;
  /** Evaluating every move marks a game as assisted, so it starts off in each game. */
  #evaluations = false;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
  }

  get allowed() {
    const { seat, coached } = this.session.latest;
    return Boolean(seat && coached.includes(seat));
  }

  /** A head start gives a few hints, and no aids. */
  get hasHints() {
    const { may_hint, seat, head_start } = this.session.latest;
    return may_hint || Boolean(this.#current?.hint && seat === head_start?.seat);
  }

  /** The hint in words, once it has been asked for. */
  get speech() {
    const help = this.#current;
    if (!help?.asked) return null;
    if (!help.hint) return t("page.thinking");
    if (childAddressed()) return t("page.hint.child");
    const { renderer, players } = this.session;
    const { hint, question } = help;
    const move = renderer.moveName(question?.move ?? hint.move, players.names);
    if (!question) return `${t("page.hint.try", { move })} ${say(hint.reason)}`;
    if (!question.move) return t("page.why-not.invite");
    if (question.answer) return answerText(this.session.game, move, question.answer);
    return `${t("page.why-not.move", { move })} ${t("page.thinking")}`;
  }

  /** The tool that asks for a hint, and then starts or ends the questions about other moves. */
  get tool() {
    const { settled, latest } = this.session;
    const help = this.#current;
    if (!help?.asked || !help.hint || latest.legal.length < 2 || childAddressed()) {
      const disabled = !settled || !latest.legal.length;
      const left = !this.allowed && latest.head_start?.hints;
      return tool("hint", left ? `${t("page.hint")} · ${left}` : t("page.hint"), () => this.ask(), {
        disabled,
      });
    }
    const toggle = () => {
      help.question = help.question ? undefined : {};
      this.#announce();
    };
    const label = t(help.question ? "page.return" : "page.why-not");
    const props = { key: "hint", "aria-label": label, class: { offered: true } };
    if (help.question) return tool("back", t("page.back"), toggle, props);
    return tool("search", t("page.why-not.tool"), toggle, props);
  }

  get questioning() {
    return Boolean(this.#current?.question);
  }

  /** Have the coach set a move against the best. @param {string} move */
  async whyNot(move) {
    const help = this.#current;
    if (!help?.question) return;
    /** @type {NonNullable<typeof help.question>} */
    const question = { move };
    help.question = question;
    notify(null);
    try {
      const options = { search: true, life: this.session.turn };
      question.answer = await this.session.request("compare", { move }, options);
    } catch (error) {
      if (help.question === question) help.question = {};
      throw error;
    }
    if (this.#current?.question === question) this.#announce();
  }

  get thinking() {
    return Boolean(this.#current && !this.#current.hint);
  }

  /** The coach's part of the scene. Where evaluations are no aid, they come with each hint. */
  get scene() {
    const { latest, settled, game } = this.session;
    const { hint, asked, question } = this.#current ?? {};
    const aids = (game.aids ?? []).map(({ name }) => name);
    return {
      marked: hint && asked && !question?.answer ? [hint.move] : [],
      marks: question?.answer && marksOf(question.answer),
      evaluations: this.#evaluations || !aids.includes("evaluations") ? hint?.moves : undefined,
      previews: this.isOn("previews") && settled ? latest.previews : undefined,
      helped: this.allowed || childListens(),
      aids: aids.filter((aid) => this.isOn(aid)),
    };
  }

  /** @param {string} aid */
  isOn(aid) {
    const on = aid === "evaluations" ? this.#evaluations : settings.aids[aid];
    const offered = this.session.game.aids?.some(({ name }) => name === aid);
    return Boolean(on && offered) && this.allowed;
  }

  /** @param {string} aid @param {boolean} on */
  switch(aid, on) {
    if (aid === "evaluations") this.#evaluations = on;
    else changeSettings({ aids: { ...settings.aids, [aid]: on } });
    return this.refresh();
  }

  /** Fetch the evaluations for a new turn. */
  async refresh() {
    if (this.isOn("evaluations") && this.session.latest.legal.length) await this.#fetch(false);
  }

  async ask() {
    await this.#fetch(true);
    this.#announce();
  }

  /** A hint names a card, which a partner in the same room must not overhear. */
  #announce() {
    const { game, latest } = this.session;
    const aloud = !game.secret || Object.keys(latest.bots).length > 0;
    if (this.speech) announce(this.speech, { aloud });
  }

  get #moment() {
    const { seat, events, legal } = this.session.latest;
    return JSON.stringify([seat, events, legal]);
  }

  get #current() {
    return this.session.settled && this.#help?.moment === this.#moment ? this.#help : null;
  }

  /** @param {boolean} asked */
  async #fetch(asked) {
    const help = this.#current ?? { moment: this.#moment, asked };
    this.#help = help;
    this.session.turn.onEnd(() => {
      this.#help = null;
    });
    help.asked ||= asked;
    if (asked) help.question = undefined;
    try {
      help.hint ??= await this.session.request("hint");
    } catch (error) {
      this.#help = null;
      throw error;
    }
  }
}
