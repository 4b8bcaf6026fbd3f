// A live game: the board, what to do next, and the tools around it.

import { boardLayout, moveList, tool, wide } from "../board/layout.js";
import { other, SEATS } from "../board/parts.js";
import { Refusal } from "../lib/api.js";
import { announce, attempt, closeDialog, go, openDialog } from "../lib/app.js";
import { seatChild } from "../lib/child.js";
import { h } from "../lib/dom.js";
import { gameText, hasRules } from "../lib/games.js";
import { say, t } from "../lib/i18n.js";
import { pause } from "../lib/motion.js";
import { playSound, SOUNDS } from "../lib/sound.js";
import { settings } from "../lib/storage.js";
import { noteShift } from "../lib/taps.js";
import { hush, speak, wakeVoice } from "../lib/voice.js";
import { playerHere } from "../profile/state.js";
import { openRules, tellStoryOnce } from "../screens/rules.js";
import { image, shared } from "../ui/art.js";
import { confirm } from "../ui/confirm.js";
import { button, GROWN_UP } from "../ui/widgets.js";
import { Coaching } from "./coaching.js";
import { endingDialog, isCelebrated, pointsText, seriesResult, seriesScore } from "./ending.js";
import { openMenu } from "./menu.js";
import { announceArrival, announceChange, dealText } from "./news.js";
import { Remarks } from "./remarks.js";
import { Session } from "./session.js";
import { invite } from "./share.js";
import { openTable } from "./start.js";
import { cancelledText, status, taskText } from "./status.js";

/** @param {string} id */
export async function table(id = "") {
  const session = await Session.open(encodeURIComponent(id));
  const club = session.latest.room ? await session.life.bind(import("../club/live.js")) : null;
  return new TableScreen(session, club);
}

/** @implements {PageScreen} */
class TableScreen {
  fitted = true;
  /** The dialog that this screen opened by itself. @type {unknown} */
  dialog = null;
  /** The view that the board last caught up with. @type {TableView | null} */
  before = null;
  /** A child hears a task in full only when it changes. */
  lastTask = "";

  /** @param {Session} session @param {typeof import("../club/live.js") | null} club */
  constructor(session, club) {
    this.club = club;
    this.session = session;
    this.game = session.game;
    this.renderer = session.renderer;
    this.coaching = new Coaching(session);
    this.remarks = new Remarks(session);
    const isChild = (/** @type {Seat} */ seat) =>
      Boolean((playerHere(session.latest.players[seat]?.id)?.settings ?? settings).child);
    if (session.oneScreen && SEATS.some(isChild)) {
      const leave = seatChild(() => isChild(session.seat ?? "A"));
      wakeVoice();
      session.life.onEnd(() => {
        hush();
        leave();
      });
    }
    /** @param {TableView} view */
    const asked = ({ requests, seat }) => requests.filter(({ by }) => by !== seat).length;
    session.onchange = (before, after) => {
      if (asked(before) !== asked(after)) noteShift(); // a request makes the prompt taller
      announceChange(session, before, after);
    };
    session.onsettled = () => attempt(() => this.#settle());
  }

  enter() {
    this.session.connect();
    this.club?.followFromTable(this.session);
    announceArrival(this.session);
    this.session.onsettled();
  }

  title() {
    const name = t(`game.${this.game.name}`);
    const { latest, seat, covered } = this.session;
    const { legal, paused, ready, requests } = latest;
    const asked =
      (paused && !ready.includes(seat ?? "A")) || requests.some(({ by }) => by !== seat);
    return legal.length || covered || (seat && asked) ? `● ${t("page.your-turn")} — ${name}` : name;
  }

  banner() {
    const { latest, online, seat } = this.session;
    const title = gameText(this.game, "assisted.about");
    const series = seriesScore(this.session);
    return [
      !wide.matches && (this.remarks.draw() || this.#talk()),
      series
        ? h("span.score", {}, h("b", {}, series.score), h("small", {}, series.goal))
        : h(
            "span.heading",
            {},
            latest.stage && !latest.stage.rival
              ? say(latest.stage.title)
              : gameText(this.game, "short", { game: t(`game.${this.game.name}`) }),
          ),
      !seat && h("span.badge", {}, t("page.watching")),
      latest.head_start
        ? h("span.badge", { title: dealText(this.session) }, t("page.head-start"))
        : latest.assisted && h("span.badge", { title }, t("page.assisted")),
      !online && h("span.badge.alarm", {}, t("page.offline")),
    ];
  }

  draw() {
    const { session, renderer } = this;
    const { latest, presenter, players } = session;
    const { view } = presenter;
    const coached = this.coaching.scene;
    const proposed = SEATS.flatMap((seat) => latest.proposals[seat]?.move ?? []);
    const stage = renderer.stage({
      view,
      players,
      ...status(session, this.coaching, {
        invite: () => this.#invite(),
        again: () => this.#again(),
      }),
      ...coached,
      marked: [...coached.marked, ...proposed],
      onMove: latest.seat ? (move) => this.#move(move) : undefined,
      curtain: this.#curtain(),
      tags: { A: this.#tag("A"), B: this.#tag("B") },
    });
    const screen = boardLayout(stage, this.#tools(), this.#moves());
    if (session.oneScreen && settings.facing) {
      screen.props["data-facing"] = session.seat === players.near ? "near" : "far";
    }
    return screen;
  }

  #moves() {
    const { presenter, players } = this.session;
    return moveList(this.renderer, presenter.view, players);
  }

  #tools() {
    const { session, game } = this;
    const { latest, seat, talk } = session;
    const count = talk.unread.length;
    const showMoves = () => openDialog({ title: () => t("page.moves"), draw: () => this.#moves() });
    return [
      latest.room
        ? tool("two", t("page.club.room"), `room/${latest.room}`)
        : seat && this.#undoTool(),
      latest.outcome
        ? !session.cancelled &&
          !latest.room &&
          tool("chart", t("page.review"), `review/${latest.id}`, GROWN_UP)
        : this.coaching.hasHints && this.coaching.tool,
      session.friend &&
        tool("talk", count ? t("page.talk.unread", { count }) : t("page.say"), () => talk.show(), {
          class: { unread: count },
        }),
      hasRules(game) &&
        tool("book", t("page.rules"), () =>
          openRules(game, game.ruleSettings?.(session.presenter.view)),
        ),
      tool("list", t("page.moves"), showMoves, { class: { narrow: true, "grown-up": true } }),
      tool("more", t("page.more"), () => openMenu(session, this.coaching), GROWN_UP),
    ];
  }

  /** A head start's take-backs come first, since they need nobody's consent. */
  #undoTool() {
    const { session } = this;
    const { head_start: given, undo, events } = session.latest;
    const moved =
      given &&
      (session.oneScreen || session.seat === given.seat) &&
      events.some((e) => e.n && e.seat === given.seat);
    if (!moved || !given.take_backs) {
      return tool("undo", t("page.undo"), () => this.#undo(), { disabled: !undo });
    }
    const label = `${t("page.undo")} · ${given.take_backs}`;
    return tool("undo", label, () => session.act("take-back"), { disabled: !undo });
  }

  /** On a phone friends speak in the header, where their words cannot move the board. */
  #talk() {
    const [theirs, own] = [false, true].map((mine) => this.session.talk.bubble(mine));
    const words = theirs ?? (own && `${t("page.friend.you")}: ${own}`);
    return words && h("bdi.bubble", { key: words }, words);
  }

  /** Whether the partner is there, and what they have just said. @param {Seat} seat */
  #tag(seat) {
    const { latest, present, talk } = this.session;
    const remote = latest.partner === "friend" && seat !== latest.seat;
    const here = present.includes(seat) && this.session.online;
    const proposal = latest.proposals[seat];
    const said =
      (wide.matches && talk.bubble(seat === latest.seat)) ||
      (proposal && this.session.phraseText(proposal.phrase));
    return [
      remote && h("span.presence", { class: { here } }, t(here ? "page.here" : "page.away")),
      said && h("bdi.bubble", {}, said),
      wide.matches && latest.bots[seat] && this.remarks.draw(),
    ];
  }

  /** Stands in place of the hand while one device goes from player to player. */
  #curtain() {
    const { covered, seat, players, settled } = this.session;
    if (!covered || !seat) return;
    const name = players.names[seat];
    const uncover = () => this.session.liftCurtain();
    const props = { icon: "eye", look: "primary", "data-focus": true, disabled: !settled };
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
    if (this.coaching.questioning) return this.coaching.whyNot(move);
    const { latest, settled, presenter } = this.session;
    // While both choose at once, the partner's choice may be on its way to the board.
    const stillOpen = presenter.view.legal.includes(move) && latest.legal.includes(move);
    if (!(settled || stillOpen) || latest.outcome) return;
    if (this.session.waiting) throw new Refusal({ key: "error.table.waiting" });
    if (!latest.legal.length) throw new Refusal({ key: "error.move.turn" });
    const rash = latest.rash.includes(move);
    if (rash && !(await confirm("rash", this.game, this.renderer.warning?.(latest, move)))) return;
    await this.session.act("moves", { move }, latest.version);
  }

  async #undo() {
    const { undo, assisted, version } = this.session.latest;
    if (undo === "assisted" && !assisted && !(await confirm("undo", this.game))) return;
    await this.session.act("requests", { kind: "undo" }, version);
  }

  async #again() {
    if (this.club) return this.club.goOn(this.session);
    const { even, series, next, game, options } = this.session.latest;
    // The last game has moved the rating, so the even rival may be another one now.
    if (even && !series && !next) return openTable({ game, options, partner: "even", first: null });
    if (!this.session.latest.next) await this.session.act("requests", { kind: "rematch" });
    if (this.session.latest.next) this.#follow(this.session.latest.next);
  }

  /** @param {string} id */
  #follow(id) {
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
    if (latest.next && before && !before.next) return this.#follow(latest.next);
    if (before?.status === "waiting" && !session.waiting) closeDialog(this.dialog ?? true);
    if (before?.outcome && !latest.outcome) closeDialog(this.dialog ?? true);
    const invites = session.waiting && !session.reserved && latest.seat && !settings.child;
    if (invites && !before) return this.#invite();
    if (session.cancelled) return announce(cancelledText(session));
    this.remarks.update();
    if (latest.paused && !before?.paused) announce(t("page.paused"));
    if (latest.outcome && before && !before.outcome) {
      const score = seriesResult(session) ?? pointsText(session);
      if (score) announce(score, { aloud: false });
      announce(renderer.ending(latest.outcome, players.names), { aloud: false });
      playSound(isCelebrated(session) ? SOUNDS.win : SOUNDS.lose);
      await pause(700);
      if (!session.latest.outcome) return;
      const dialog = endingDialog(session, () => this.#again());
      this.dialog = dialog;
      return openDialog(dialog);
    }
    if (session.covered) announce(taskText(session));
    if (latest.legal.length && String(latest.legal) !== String(before?.legal)) {
      const task = taskText(session);
      announce(task, { aloud: task !== this.lastTask });
      if (task === this.lastTask) void speak(t("page.your-turn"));
      this.lastTask = task;
      if (latest.partner === "friend" && before && !before.legal.length) playSound(SOUNDS.turn);
      await this.coaching.refresh();
    }
    if (session.seat && !latest.outcome && !session.waiting) await tellStoryOnce(game);
  }
}
