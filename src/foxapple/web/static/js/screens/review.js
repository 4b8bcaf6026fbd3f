// A finished game, move by move, with the coach's verdicts.

import { boardLayout, tool } from "../board/layout.js";
import { coachSays, other, playersOf } from "../board/parts.js";
import { Presenter } from "../board/presenter.js";
import { replay } from "../board/study.js";
import { findTicket, get } from "../lib/api.js";
import { announce, attempt, closeDialog, openDialog } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { findGame, loadRenderer } from "../lib/games.js";
import { percent, say, t } from "../lib/i18n.js";
import { pause } from "../lib/motion.js";
import { exportRecord } from "../table/menu.js";
import { openTable, rememberedChoices } from "../table/start.js";
import { button } from "../ui/widgets.js";
import { chart } from "./chart.js";

const FAULTS = ["slip", "mistake", "decisive"];
const MOST_MOMENTS = 5;

export async function review(rawId = "") {
  const id = encodeURIComponent(rawId);
  const { tokens } = await findTicket(id);
  const token = tokens.A ?? tokens.B ?? null;
  const [table, { record, steps }] = await Promise.all([
    /** @type {Promise<TableView>} */ (get(`tables/${id}`, token)),
    /** @type {Promise<Steps>} */ (get(`tables/${id}/steps`, token)),
  ]);
  const game = findGame(table.game);
  return new ReviewScreen(game, await loadRenderer(game), table, token, record, steps);
}

/** @implements {PageScreen} */
class ReviewScreen {
  fitted = true;
  /** How many moves have been made on the board. */
  at = 0;
  /** @type {Verdict[]} */
  verdicts = [];
  thinking = true;
  /** Set while the better line is on the board. @type {object | null} */
  detour = null;
  keys = new AbortController();

  /** @param {RegisteredGame} game @param {Renderer} renderer @param {TableView} table
   * @param {string | null} token @param {GameRecord} record @param {GameView[]} steps
   */
  constructor(game, renderer, table, token, record, steps) {
    this.game = game;
    this.renderer = renderer;
    this.table = table;
    this.token = token;
    this.record = record;
    this.steps = steps;
    this.presenter = new Presenter(renderer, steps[0], () => this.players);
  }

  get players() {
    return playersOf(this.table, this.table.seat ?? "A");
  }

  /** The moves that cost most, in the order of play. */
  get moments() {
    const weight = (/** @type {Verdict} */ v) => v.cost + (v.verdict === "decisive" ? 9 : 0);
    const faults = this.verdicts.filter(({ verdict }) => FAULTS.includes(verdict));
    const worst = faults.sort((a, b) => weight(b) - weight(a)).slice(0, MOST_MOMENTS);
    return worst.sort((a, b) => a.number - b.number);
  }

  title() {
    return t("page.review");
  }

  banner() {
    const { at, steps } = this;
    return h("span.heading", {}, t("page.review.at", { at, total: steps.length - 1 }));
  }

  enter() {
    const onkeydown = (/** @type {KeyboardEvent} */ { key, target, defaultPrevented }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const elsewhere = /** @type {Element} */ (target).closest("input, dialog");
      if (step && !elsewhere && !defaultPrevented) void attempt(() => this.#go(this.at + step));
    };
    addEventListener("keydown", onkeydown, { signal: this.keys.signal });
    void attempt(async () => {
      try {
        /** @type {{verdicts: Verdict[]}} */
        const { verdicts } = await get(`tables/${this.table.id}/review`, this.token, {
          search: true,
        });
        this.verdicts = verdicts;
      } finally {
        this.thinking = false;
      }
      const decisive = this.verdicts.find(({ verdict }) => verdict === "decisive");
      if (decisive && !this.at) this.#go(decisive.number);
    });
  }

  leave() {
    this.keys.abort();
    this.detour = null;
    this.presenter.stop();
  }

  draw() {
    const { renderer, at, detour } = this;
    const verdict = this.verdicts[at - 1];
    const stage = renderer.stage({
      view: { ...this.presenter.view, legal: [] },
      players: this.players,
      prompt: coachSays(this.#comment()),
      actions: this.#actions(),
      marked: !detour && verdict?.better && !verdict.line.length ? [verdict.better] : [],
    });
    const last = this.steps.length - 1;
    const moments = () =>
      openDialog({ title: () => t("page.review.moments"), draw: () => this.#moments() });
    const tools = [
      this.#chart(),
      tool("first", t("page.first-move"), () => this.#go(0), { disabled: !at }),
      tool("back", t("page.back"), () => this.#go(at - 1), { disabled: !at }),
      tool("next", t("page.forward"), () => this.#go(at + 1), { disabled: at === last }),
      tool("last", t("page.last-move"), () => this.#go(last), { disabled: at === last }),
      tool("list", t("page.review.moments.short"), moments, { class: { narrow: true } }),
    ];
    const notes = [h("h2", {}, t("page.review.moments")), this.#moments()];
    return h("div.talkative.reviewing", {}, boardLayout(stage, tools, notes));
  }

  /** @param {number} step */
  #go(step) {
    const view = this.steps[step];
    if (!view) return;
    this.at = step;
    this.detour = null;
    this.presenter.jump(view);
    announce(this.#comment().join(" "));
  }

  /** @param {Verdict} verdict */
  #headline({ seat, move, verdict }) {
    const { names } = this.players;
    const params = { name: names[seat], move: this.renderer.moveName(move, names) };
    return t(`page.verdict.${verdict}`, params);
  }

  #comment() {
    const { renderer, at } = this;
    const { names } = this.players;
    const verdict = this.verdicts[at - 1];
    const { event, view } = this.presenter;
    if (this.detour) {
      const last = event ?? view.events.at(-1);
      const ending = view.outcome && renderer.ending(view.outcome, names);
      return [t("page.review.line"), " ", ending || (last ? renderer.describe(last, names) : "")];
    }
    if (!at) return [t(this.thinking ? "page.review.thinking" : "page.review.start")];
    if (!verdict) return [renderer.moveName(this.record.moves[at - 1], names)];
    // Where there is a line to show, the reason has already named its first move.
    const better =
      verdict.better &&
      !verdict.line.length &&
      t("page.review.better", { move: renderer.moveName(verdict.better, names) });
    return [this.#headline(verdict), " ", say(verdict.reason), " ", better || ""];
  }

  #actions() {
    const verdict = this.verdicts[this.at - 1];
    if (this.detour) return button(t("page.review.return"), () => this.#go(this.at));
    const faulty = verdict && FAULTS.includes(verdict.verdict);
    const from = faulty || this.steps[this.at]?.outcome ? this.at - 1 : this.at;
    const retry = from || faulty ? "page.review.retry" : "page.review.replay";
    return [
      faulty &&
        verdict.line.length > 0 &&
        button(t("page.review.show"), () => this.#showLine(verdict)),
      from >= 0 && button(t(retry), () => this.#playFrom(from), { key: "retry" }),
    ];
  }

  /** @param {Verdict} verdict */
  async #showLine({ number, line }) {
    const detour = {};
    this.detour = detour;
    const moves = [...this.record.moves.slice(0, number - 1), ...line];
    const [start, ...views] = (await replay({ ...this.record, moves })).steps.slice(number - 1);
    if (start && this.detour === detour) await attempt(() => this.presenter.jump(start));
    for (const view of views) {
      await pause(650);
      if (this.detour === detour) await this.presenter.show(view);
    }
  }

  /** @param {number} at */
  async #playFrom(at) {
    const { game, record, table } = this;
    const seat =
      table.partner === "local" ? (this.steps[at]?.to_act[0] ?? "A") : (table.seat ?? "A");
    const partner = table.bots[other(seat)] ?? (await rememberedChoices(game.name)).bot;
    const names = table.names[seat] ? { [seat]: table.names[seat] } : {};
    await openTable({ game: game.name, record, at, seat, partner, names });
  }

  #chart() {
    const { game, verdicts, players } = this;
    const pointOf = this.renderer.standing;
    if (!pointOf) return null;
    if (!verdicts[0]) return h("div.chart.about", {}, this.thinking && t("page.review.thinking"));
    const { standing, cost, seat } = verdicts[0];
    const start = standing + (game.cooperative || seat === "A" ? cost : -cost);
    const standings = [start, ...verdicts.map((verdict) => verdict.standing)];
    const points = standings.map((value, step) => ({
      ...pointOf(value, players.names),
      flagged: this.moments.some(({ number }) => number === step),
    }));
    const ends = game.cooperative ? [percent(1), percent(0)] : [players.names.A, players.names.B];
    const text = points[this.at]?.text ?? "";
    return [
      chart(points, this.at, (step) => this.#go(step), text, ends),
      h("p.standing", {}, text),
    ];
  }

  #moments() {
    const visit = (/** @type {Verdict} */ verdict) => {
      const open = () => {
        closeDialog();
        this.#go(verdict.number);
      };
      const current = { "aria-current": verdict.number === this.at };
      return button(`${verdict.number}. ${this.#headline(verdict)}`, open, current);
    };
    const none = t(this.thinking ? "page.review.thinking" : "page.review.clean");
    const save = () => exportRecord({ latest: this.table, token: this.token });
    return h(
      "div.menu",
      {},
      this.moments.length ? this.moments.map(visit) : h("p.about", {}, none),
      button(t("page.review.replay"), () => this.#playFrom(0), { icon: "again", look: "quiet" }),
      button(t("page.export"), save, { icon: "save", look: "quiet" }),
    );
  }
}
