// A finished game, move by move. The board stands before each move, with that move marked on it.

import { answerText, Contrast } from "../board/contrast.js";
import { hasRoomForChart, tool, wide } from "../board/layout.js";
import { markBadge } from "../board/marks.js";
import { coachSays, label, SEATS } from "../board/parts.js";
import { Presenter } from "../board/presenter.js";
import { branch, compare, ONWARD, studyLayout } from "../board/study.js";
import { get } from "../lib/api.js";
import { announce, attempt, closeDialog, openDialog, setAddress } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { gameText } from "../lib/games.js";
import { percent, say, t } from "../lib/i18n.js";
import { screenLife, Task } from "../lib/lifetime.js";
import { exportRecord } from "../table/menu.js";
import { button } from "../ui/widgets.js";
import { chart } from "./chart.js";
import { comparisonOf, FinishedGame, isFault } from "./finished-game.js";

/** Safari refuses a page that rewrites its address as fast as a slider moves. */
const ADDRESS_DELAY_MS = 250;

/** Open the review after `at` moves, or else on the move that cost most. */
export async function review(id = "", at = "") {
  return new ReviewScreen(await FinishedGame.open(id), /^\d+$/.test(at) ? Number(at) : null);
}

/** @implements {PageScreen} */
class ReviewScreen {
  fitted = true;
  /** How many moves have been made on the board. */
  #at = 0;
  #judging = new Task();
  #asking = new Task();
  /** The played move or an asked one, beside the best. @type {Contrast | null} */
  #contrast = null;
  /** Whether the coach is inviting a question. */
  #inviting = false;
  /** Whether the game is judged by perfect play, and not by the chances of people. */
  #exact = false;
  /** @type {(Takeaway & {seat: Seat}) | null} */
  #takeaway = null;
  #cancelAddress = () => {};

  /** @param {FinishedGame} past @param {number | null} wished */
  constructor(past, wished) {
    this.past = past;
    this.wished = wished;
    this.last = past.steps.length - 1;
    this.#at = Math.min(wished ?? 0, this.last);
    this.presenter = new Presenter(past.renderer, past.steps[this.#at], () => past.players);
  }

  title() {
    return t("page.review");
  }

  banner() {
    const place = { at: this.#at + 1, total: this.last };
    return h(
      "span.heading",
      {},
      this.#at < this.last ? t("page.review.at", place) : t("page.review.end"),
    );
  }

  enter() {
    screenLife().listen(window, "keydown", (/** @type {KeyboardEvent} */ event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const elsewhere = /** @type {Element} */ (event.target).closest("input, dialog");
      if (step && !elsewhere && !event.defaultPrevented && !event.altKey) {
        void attempt(() => this.#go(this.#at + step));
      }
    });
    void attempt(() => this.#judge());
  }

  draw() {
    const { past, last } = this;
    const [at, { view }] = [this.#at, this.presenter];
    const detour = Boolean(this.#contrast?.side);
    const stage = past.renderer.stage({
      view: detour ? { ...view, legal: [] } : view,
      players: past.players,
      prompt: coachSays(this.#comment()),
      actions: this.#actions(),
      onMove: (move) => !detour && at < last && this.#whyNot(move),
      marks: this.#marks(),
    });
    const moments = () =>
      openDialog({
        title: () => t("page.review.moments"),
        draw: () => [!hasRoomForChart() && this.#chart(), this.#moments()],
      });
    const invite = () => {
      this.#go(at);
      this.#inviting = true;
      announce(this.#comment());
    };
    const steps = [
      tool("back", t("page.back"), () => this.#go(at - 1), { disabled: !at }),
      tool("next", t("page.forward"), () => this.#go(at + 1), { disabled: at === last }),
      tool("last", t("page.review.end.short"), () => this.#go(last), { disabled: at === last }),
      tool("hint", t("page.why-not.short"), invite, { disabled: past.steps[at].legal.length < 2 }),
      tool("list", t("page.review.moments.short"), moments, { class: { narrow: true } }),
      !wide.matches && this.#retryButton(),
    ];
    const tools = [
      hasRoomForChart() && this.#chart(),
      h("div.step-tools", { key: "steps" }, steps),
    ];
    const screen = studyLayout(stage, tools, [
      h("h2", {}, t("page.review.moments")),
      this.#moments(),
    ]);
    screen.props.class += " reviewing";
    return screen;
  }

  #judge() {
    const { past } = this;
    return this.#judging.run(async () => {
      await past.judge();
      const [costliest] = past.turning;
      const untouched = this.wished === null && !this.#at;
      if (!this.#contrast) this.#go(costliest && untouched ? costliest.number - 1 : this.#at);
      /** @type {Takeaways} */
      const { takeaways } = await get(`tables/${past.table.id}/takeaways`, null, { search: true });
      const own = past.ownSeats.flatMap((seat) =>
        takeaways[seat] ? [{ ...takeaways[seat], seat }] : [],
      );
      const cost = (/** @type {Takeaway} */ { number }) =>
        past.verdicts[(number ?? 0) - 1]?.chance_lost ?? 0;
      this.#takeaway = own.sort((a, b) => cost(b) - cost(a))[0] ?? null;
    });
  }

  /** @param {number} at */
  #go(at) {
    const { steps, verdicts, table } = this.past;
    if (!steps[at]) return;
    this.#asking.cancel();
    this.#contrast?.stop();
    [this.#at, this.#contrast, this.#inviting] = [at, null, false];
    const verdict = verdicts[at];
    if (verdict?.better && (verdict.chance_lost || isFault(verdict)))
      this.#setContrast(comparisonOf(verdict), true);
    this.presenter.jump(steps[at]);
    announce(this.#comment());
    this.#cancelAddress();
    this.#cancelAddress = screenLife().after(ADDRESS_DELAY_MS, () =>
      setAddress(`review/${table.id}/${at}`),
    );
  }

  /** @param {Comparison} comparison @param {boolean} made */
  #setContrast(comparison, made) {
    const position = {
      record: branch(this.past.record, this.#at),
      view: this.past.steps[this.#at],
    };
    this.#contrast = new Contrast(this.presenter, position, comparison, made);
  }

  /** @param {string} move */
  #whyNot(move) {
    const { record } = this.past;
    if (move === record.moves[this.#at]) return this.#go(this.#at);
    return this.#asking.restart(async (life) => {
      const comparison = await compare(branch(record, this.#at), move, life);
      this.#contrast?.stop();
      this.#setContrast(comparison, false);
      this.#inviting = false;
      announce(this.#comment());
    });
  }

  /** @returns {Record<string, Mark>} */
  #marks() {
    const move = this.past.record.moves[this.#at];
    const praised = this.past.verdicts[this.#at]?.praise;
    return this.#contrast?.marks ?? (move ? { [move]: praised ? "best" : "played" } : {});
  }

  /** @param {Verdict} verdict */
  #headline(verdict) {
    const { players, renderer } = this.past;
    const { seat, move, better, praise, turning } = verdict;
    const params = { name: label(players, seat), move: renderer.moveName(move, players.names) };
    if (this.#exact && isFault(verdict)) return t(`page.verdict.${verdict.verdict}`, params);
    if (turning && !this.#exact) {
      const { you } = players.names;
      const gift = you && you !== seat && !this.past.game.cooperative;
      const [before, after] = this.past.around(gift ? you : seat, verdict).map(percent);
      return t(gift ? "page.verdict.gift" : "page.verdict.turning", { ...params, before, after });
    }
    const bettered =
      better && (verdict.chance_lost || !this.past.game.cooperative || isFault(verdict));
    return t(
      `page.verdict.${praise ? "praised" : bettered ? "bettered" : verdict.verdict}`,
      params,
    );
  }

  /** @param {Verdict} verdict */
  #reason({ reason, seat }) {
    const { you } = this.past.players.names;
    return say((you && this.past.renderer.address?.(reason, seat === you)) || reason);
  }

  #comment() {
    const { renderer, players, verdicts, record } = this.past;
    const contrast = this.#contrast;
    if (contrast?.narration) return contrast.narration;
    if (this.#inviting) return t("page.why-not.invite");
    if (contrast && !contrast.made) {
      const move = renderer.moveName(contrast.comparison.move, players.names);
      // A comparison speaks to whoever has the choice.
      const [seat] = this.past.steps[this.#at].to_act;
      const own = String(this.past.ownSeats) === seat;
      const place = own ? "" : `${t("page.why-not.place", { name: players.names[seat] })} `;
      return `${place}${answerText(this.past.game, move, contrast.comparison)}`;
    }
    if (this.#at === this.last) return this.#closingWords();
    const verdict = verdicts[this.#at];
    if (verdict) return `${this.#headline(verdict)} ${this.#reason(verdict)}`;
    const move = renderer.moveName(record.moves[this.#at], players.names);
    return `${t("page.line.played", { move })}. ${this.#judging.running ? t("page.review.thinking") : ""}`;
  }

  #closingWords() {
    const { game, renderer, players, steps, ownSeats, verdicts } = this.past;
    const { outcome } = steps[this.last];
    const blameless = verdicts.every(({ verdict }) => !["mistake", "decisive"].includes(verdict));
    const lost = game.cooperative && !outcome?.winners.length && outcome?.reason !== "resigned";
    const luck = lost && blameless && verdicts.length ? ` ${t("page.review.luck")}` : "";
    const ending = outcome ? renderer.ending(outcome, players.names) + luck : "";
    if (!this.#takeaway) return ending;
    const params = { name: players.names[this.#takeaway.seat], words: say(this.#takeaway.lesson) };
    return `${ending} ${t(ownSeats.length > 1 ? "page.review.lesson.for" : "page.review.lesson", params)}`;
  }

  #actions() {
    const { past } = this;
    if (!past.verdicts.length && this.last && !this.#judging.running) {
      return button(t("page.review.judge"), () => this.#judge(), ONWARD);
    }
    if (this.#contrast) return this.#contrast.buttons();
    if (this.#at < this.last) return null;
    const number = this.#takeaway?.number;
    return [
      number ? button(t("page.review.show", { number }), () => this.#go(number - 1)) : null,
      this.#mistakesButton({ look: "primary" }),
    ];
  }

  /** @param {Props} props */
  #mistakesButton(props) {
    const { mistakes, table } = this.past;
    return mistakes.length > 0 && button(t("page.mistakes"), `mistakes/${table.id}`, props);
  }

  #retryButton() {
    const { past } = this;
    const shown = past.verdicts[(this.#takeaway?.number ?? 0) - 1];
    const atEnd = this.#at === this.last && shown?.better;
    const from = past.retryPoint(atEnd ? shown.number - 1 : this.#at);
    if (!wide.matches) {
      const props = { disabled: from < 0, class: { retry: true } };
      return tool("undo", t("page.review.retry.short"), () => past.retry(from), props);
    }
    if (from < 0) return null;
    const words =
      from === this.#at
        ? t("page.review.retry")
        : t("page.review.retry.from", { number: from + 1 });
    const withBot = past.table.partner === "friend" ? ` ${t("page.review.retry.bot")}` : "";
    return button(words + withBot, () => past.retry(from), {
      icon: "undo",
      look: "quiet",
      key: "retry",
    });
  }

  #chart() {
    const { game, renderer, players, standings, chances, turning, faults, praised } = this.past;
    if (!chances.length)
      return h("div.chart.about", {}, this.#judging.running && t("page.review.thinking"));
    const flagged = this.#exact ? faults : turning;
    const points = chances.map((chance, step) => {
      const here = (/** @type {Verdict} */ { number }) => number === step + 1;
      const exact = this.#exact && renderer.standing?.(standings[step], players.names);
      return {
        ...(exact || { height: chance, text: this.#chanceText(chance, step) }),
        flag: flagged.some(here) ? "flagged" : praised.some(here) ? "praised" : undefined,
      };
    });
    const ends = game.cooperative
      ? [percent(1), percent(0)]
      : SEATS.map((seat) => label(players, seat));
    const { text } = points[this.#at];
    const caption = this.#at < this.last ? t("page.review.before", { standing: text }) : text;
    return [
      chart(points, this.#at, (step) => this.#go(step), text, ends),
      h("div.under-chart", {}, h("p.standing", {}, caption), wide.matches && this.#retryButton()),
    ];
  }

  /** Of two people it is the mover's, like the headline.
   * @param {number} chance seat A's or the team's @param {number} step
   */
  #chanceText(chance, step) {
    const { game, players, ownSeats, verdicts } = this.past;
    const seat = ownSeats.find((each) => each === verdicts[step]?.seat) ?? ownSeats[0] ?? "A";
    const params = {
      name: players.names[seat],
      chance: percent(this.past.chanceFor(seat, chance)),
    };
    const own = game.cooperative || seat === players.names.you;
    return t(own ? "page.review.chance" : "page.review.chance.of", params);
  }

  #moments() {
    const { past } = this;
    // No button shows yet, since the verdicts would push it from under a finger.
    if (!past.verdicts.length && this.#judging.running)
      return h("p.about", {}, t("page.review.thinking"));
    const visit = (/** @type {Verdict} */ verdict) => {
      const open = () => {
        closeDialog();
        this.#go(verdict.number - 1);
      };
      const current = { key: verdict.number, "aria-current": verdict.number === this.#at + 1 };
      const drawn = button(`${verdict.number}. ${this.#headline(verdict)}`, open, current);
      drawn.children.unshift(/** @type {VNode} */ (markBadge(verdict.praise ? "best" : "worse")));
      return drawn;
    };
    const quiet = (/** @type {string} */ icon) => ({ icon, look: "quiet", key: icon });
    const explained = (/** @type {Verdict} */ verdict) => {
      const retry = () => past.retry(verdict.number - 1);
      return h(
        "div.menu.turning",
        { key: verdict.number },
        visit(verdict),
        h("p.about", {}, this.#reason(verdict)),
        button(t("page.review.retry.from", { number: verdict.number }), retry, quiet("undo")),
      );
    };
    const lead = (/** @type {Verdict} */ verdict, /** @type {number} */ place) =>
      place < 2 && past.ownSeats.includes(verdict.seat) ? explained(verdict) : visit(verdict);
    const costly = this.#exact ? past.faults.map(visit) : past.turning.map(lead);
    const clean = past.verdicts.length > 0 && !costly.length;
    const switchJudge = () => {
      this.#exact = !this.#exact;
      announce(this.#comment());
    };
    const judge = this.#exact ? t("page.review.people") : gameText(past.game, "review.exact");
    const save = () => exportRecord({ latest: past.table });
    return h(
      "div.menu",
      {},
      past.verdicts.length > 0 && button(judge, switchJudge, quiet("chart")),
      clean && h("p.about", {}, t(this.#exact ? "page.review.clean.exact" : "page.review.clean")),
      costly,
      past.praised.map(visit),
      this.#mistakesButton(quiet("puzzle")),
      button(t("page.review.replay"), () => past.replay(), quiet("again")),
      button(t("page.export"), save, quiet("save")),
    );
  }
}
