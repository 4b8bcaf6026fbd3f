// A live game: the board, what to do next, and the tools around it.

import { boardLayout, moveList, tool } from "../board/layout.js";
import { coachSays, other, warmingUp } from "../board/parts.js";
import { keepTicket, Refusal } from "../lib/api.js";
import { announce, attempt, closeDialog, go, openDialog } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { gameText, hasRules } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { pause } from "../lib/motion.js";
import { playSound, TUNES } from "../lib/sound.js";
import { openRules, tellStoryOnce } from "../screens/rules.js";
import { image, shared } from "../ui/art.js";
import { confirm } from "../ui/confirm.js";
import { button } from "../ui/widgets.js";
import { Coaching } from "./coaching.js";
import { againLabel, endingDialog, isCelebrated, seriesScore } from "./ending.js";
import { openMenu, openPhrases, phraseButton } from "./menu.js";
import { offerOf } from "./offers.js";
import { Session } from "./session.js";
import { invite } from "./share.js";

/** @param {string} id */
export async function table(id = "") {
  return new TableScreen(await Session.open(encodeURIComponent(id)));
}

/** @implements {PageScreen} */
class TableScreen {
  fitted = true;
  /** On one screen, the seat whose hand is uncovered. @type {Seat | null} */
  uncovered = null;
  /** The dialog that this screen opened by itself. @type {unknown} */
  dialog = null;
  /** The view that the board last caught up with. @type {TableView | null} */
  before = null;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.game = session.game;
    this.renderer = session.renderer;
    this.coaching = new Coaching(session);
    session.onsettled = () => attempt(() => this.#settle());
  }

  enter() {
    this.session.connect();
    this.session.onsettled();
  }

  leave() {
    this.session.close();
  }

  title() {
    const name = t(`game.${this.game.name}`);
    const { legal, paused, ready, seat, offer } = this.session.latest;
    const needed = legal.length || (seat && paused && !ready.includes(seat));
    return needed || (offer && seat && offer.by !== seat)
      ? `● ${t("page.your-turn")} — ${name}`
      : name;
  }

  banner() {
    const { latest, online } = this.session;
    const series = seriesScore(this.session);
    return [
      series
        ? h("span.score", {}, h("b", {}, series.score), h("small", {}, series.goal))
        : h(
            "span.heading",
            {},
            gameText(this.game, "short", { game: t(`game.${this.game.name}`) }),
          ),
      !latest.seat && h("span.badge", {}, t("page.watching")),
      latest.assisted && h("span.badge", { title: t("page.assisted.about") }, t("page.assisted")),
      !online && h("span.badge.alarm", {}, t("page.offline")),
    ];
  }

  draw() {
    const { session, renderer } = this;
    const { latest, presenter, players } = session;
    const view = presenter.view;
    const stage = renderer.stage({
      view,
      players,
      ...this.#status(),
      ...this.coaching.scene,
      onMove: latest.seat ? (move) => this.#move(move) : undefined,
      curtain: this.#curtain(),
      tags: { A: this.#tag("A"), B: this.#tag("B") },
    });
    return boardLayout(stage, this.#tools(), this.#moves());
  }

  #moves() {
    const { presenter, players } = this.session;
    return moveList(this.renderer, presenter.view, players);
  }

  /** @returns {{prompt: Child, actions?: Child}} */
  #status() {
    const { session, game, renderer } = this;
    const { latest, presenter, players } = session;
    const offer = offerOf(session);
    const { speech, thinking } = this.coaching;
    const primary = { look: "primary", "data-focus": true };
    if (!session.settled) {
      const { event, view } = presenter;
      if (event) return { prompt: renderer.describe(event, players.names) };
      const known = view.to_act.length && !session.oneScreen;
      return { prompt: known ? renderer.prompt(view, players.names) : "…" };
    }
    if (latest.waiting && latest.seat) {
      const actions = button(t("page.share.invite"), () => this.#invite(), primary);
      return { prompt: t("page.waiting.friend"), actions };
    }
    if (offer) return { prompt: offer.text, actions: offer.buttons };
    if (latest.outcome) {
      const label = againLabel(session);
      const actions = (latest.seat || latest.next) && button(label, () => this.#again(), primary);
      return { prompt: renderer.ending(latest.outcome, players.names), actions };
    }
    if (latest.paused) {
      const awaited = latest.seat && !latest.ready.includes(latest.seat);
      const actions = awaited && button(t("page.ready"), () => session.act("ready"), primary);
      return { prompt: t(awaited ? "page.paused" : "page.paused.waiting"), actions };
    }
    if (speech) return { prompt: coachSays(speech, thinking && warmingUp()) };
    const botThinks = !latest.legal.length && latest.to_act.some((seat) => latest.bots[seat]);
    if (botThinks) return { prompt: [this.#task(), warmingUp()] };
    const proposals = latest.legal.length ? [] : latest.talk.filter((id) => session.isProposal(id));
    return {
      prompt: proposals.length ? gameText(game, "propose") : this.#task(),
      actions: proposals.map((phrase) => phraseButton(session, phrase)),
    };
  }

  /** On one screen, the prompt also says whom it is for. */
  #task() {
    const { latest, players, oneScreen } = this.session;
    // What may be played tells something of the hand.
    const task = this.#curtain()
      ? t("page.your-turn")
      : this.renderer.prompt(latest, players.names);
    return oneScreen ? t("page.task-for", { name: players.names[latest.seat ?? "A"], task }) : task;
  }

  #tools() {
    const { session, game } = this;
    const { latest } = session;
    const showMoves = () => openDialog({ title: () => t("page.moves"), draw: () => this.#moves() });
    const canHint = session.settled && latest.legal.length > 0 && !this.#curtain();
    return [
      latest.seat && tool("undo", t("page.undo"), () => this.#undo(), { disabled: !latest.undo }),
      latest.outcome
        ? tool("chart", t("page.review"), `review/${latest.id}`)
        : this.coaching.allowed &&
          tool("hint", t("page.hint"), () => this.coaching.ask(), { disabled: !canHint }),
      latest.seat &&
        latest.partner === "friend" &&
        tool("talk", t("page.say"), () => openPhrases(session)),
      hasRules(game) && tool("book", t("page.rules"), () => openRules(game)),
      tool("list", t("page.moves"), showMoves, { class: { narrow: true } }),
      tool("more", t("page.more"), () => openMenu(session, this.coaching)),
    ];
  }

  /** Whether the partner is there, and what they have just said. @param {Seat} seat */
  #tag(seat) {
    const { latest, present, phrases } = this.session;
    const remote = latest.partner === "friend" && seat !== latest.seat;
    const here = present.includes(seat) && this.session.online;
    const said = phrases[seat];
    return [
      remote && h("span.presence", { class: { here } }, t(here ? "page.here" : "page.away")),
      said && h("span.bubble", {}, this.session.phraseText(said.phrase)),
    ];
  }

  /** Hides the hand while one device goes from player to player. */
  #curtain() {
    const { latest, presenter, players, oneScreen } = this.session;
    const { seat } = latest;
    if (!oneScreen || !this.game.secret || !seat || latest.outcome || latest.paused) return;
    if (this.uncovered === seat && presenter.view.seat === seat) return;
    const name = players.names[seat];
    const uncover = () => {
      this.uncovered = seat;
      announce(this.#task());
    };
    const props = { look: "primary", "data-focus": true, disabled: !this.session.settled };
    return h(
      "div.curtain",
      {},
      image(this.game.art?.curtain ?? shared.artUrl("fox")),
      h("p", {}, t("page.curtain", { name, other: players.names[other(seat)] })),
      button(gameText(this.game, "curtain.lift"), uncover, props),
    );
  }

  /** @param {string} move */
  async #move(move) {
    const { latest, settled, presenter } = this.session;
    // While both choose at once, the partner's choice may be on its way to the board.
    const stillOpen = presenter.view.legal.includes(move) && latest.legal.includes(move);
    if (!(settled || stillOpen) || latest.outcome) return;
    if (!latest.legal.length) throw new Refusal({ key: "error.move.turn" });
    if (latest.rash.includes(move) && !(await confirm("rash", this.game))) return;
    await this.session.act("moves", { move, version: latest.version });
  }

  async #undo() {
    const { undo, assisted } = this.session.latest;
    if (undo === "assisted" && !assisted && !(await confirm("undo", this.game))) return;
    await this.session.act("undo");
  }

  async #again() {
    if (!this.session.latest.next) await this.session.act("rematch");
    if (this.session.latest.next) this.#follow(this.session.latest.next);
  }

  /** A seat's token also opens the next table. @param {string} id */
  #follow(id) {
    keepTicket(id, { tokens: this.session.ticket.tokens });
    go(`table/${id}`, { replace: true });
  }

  #invite() {
    return invite(this.session, (dialog) => Object.assign(this, { dialog }));
  }

  /** The board has caught up: say whose turn it is, or how the game ended. */
  async #settle() {
    const { session, game, renderer, before } = this;
    const { latest, players } = session;
    this.before = latest;
    if (latest.seat !== before?.seat || latest.paused) this.uncovered = null;
    if (latest.next && before && !before.next) return this.#follow(latest.next);
    if (before?.waiting && !latest.waiting) closeDialog(this.dialog ?? true);
    if (before?.outcome && !latest.outcome) closeDialog(this.dialog ?? true);
    if (latest.waiting && latest.seat && !before) return this.#invite();
    const offer = offerOf(session);
    if (offer) announce(offer.text);
    if (latest.paused && !before?.paused) announce(t("page.paused"));
    if (latest.outcome && before && !before.outcome) {
      announce(renderer.ending(latest.outcome, players.names));
      playSound(isCelebrated(session) ? TUNES.win : TUNES.lose);
      await pause(700);
      if (!session.latest.outcome) return;
      const dialog = endingDialog(session, () => this.#again());
      this.dialog = dialog;
      return openDialog(dialog);
    }
    if (latest.legal.length && String(latest.legal) !== String(before?.legal)) {
      announce(this.#task());
      if (latest.partner === "friend" && before && !before.legal.length) playSound(TUNES.turn);
      await this.coaching.refresh();
    }
    if (latest.seat && !latest.outcome && !latest.waiting) await tellStoryOnce(game);
  }
}
