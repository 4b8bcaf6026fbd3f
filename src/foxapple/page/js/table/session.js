// This page's place at a table: its seats, the newest view, and the requests that it can make.
//
// Where two share one screen in a secret game, the host sends only a spectator's view. A seat's
// own is fetched when its player lifts the curtain, and dropped before the curtain falls again.

import { other, playersOf, SEATS } from "../board/parts.js";
import { Presenter } from "../board/presenter.js";
import { findSeats, get, hello, post, Refusal } from "../lib/api.js";
import { announce, attempt, forgetAnnouncements, go, notify, redraw } from "../lib/app.js";
import { findGame, loadRenderer } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { credentials, host } from "../lib/request.js";
import { readStored, writeStored } from "../lib/storage.js";
import { watch } from "../lib/transport.js";
import { become } from "../profile/device.js";
import { readInbox, watchInbox } from "../profile/inbox.js";
import { friendOf, me, playerHere } from "../profile/state.js";
import { isChosenDeal } from "./start.js";
import { Conversation } from "./talk.js";

export class Session {
  life = screenLife();
  /** Lasts until the curtain next falls. What only one seat may know is asked for within it. */
  turn = this.life.child();
  online = true;
  /** The change that awaits its answer. @type {{version: number} | null} */
  sending = null;
  /** @type {Seat[]} */
  present = [];
  talk = new Conversation(() => this.friend);
  /** Called with each new view, and the one before it. @type {(a: TableView, b: TableView) => void} */
  onchange = () => {};
  /** Called when the board has caught up with the server. */
  onsettled = () => {};
  #intake = Promise.resolve();
  /** On one screen, whose turn it is to hold the device. @type {Seat} */
  #holder = "A";
  /** What stands in for `latest` when the curtain falls. */
  #public;

  /** @param {string} id */
  static async open(id) {
    const seats = await findSeats(id);
    if (!me.id) await screenLife().bind(become("", null)); // the offline app's first visit
    /** @type {TableView} */
    const view = await get(`tables/${id}`);
    const game = findGame(view.game);
    const owner = view.seat && playerHere(view.players[view.seat]?.id);
    if (owner && owner !== me) await screenLife().bind(become(owner.id, null).then(watchInbox));
    if (view.partner === "friend") await screenLife().bind(readInbox());
    const session = new Session(seats, game, await loadRenderer(game), view);
    session.latest = await session.#viewToShow(view);
    session.presenter.jump(session.latest);
    return session;
  }

  /** @param {Seat[]} seats @param {RegisteredGame} game @param {Renderer} renderer
   * @param {TableView} view
   */
  constructor(seats, game, renderer, view) {
    this.oneScreen = seats.length > 1;
    this.game = game;
    this.renderer = renderer;
    /** The newest view from the server. The board may still be catching up with it. */
    this.latest = view;
    this.#public = view;
    this.presenter = new Presenter(renderer, view, () => this.players);
  }

  connect() {
    const onstate = (/** @type {boolean} */ online) => {
      if (online === this.online) return;
      this.online = online;
      announce(t(online ? "page.online" : "page.offline"));
      if (online) hello().catch(() => null); // a restart may have brought a new release
      if (online) this.#catchUp().catch(() => null);
      redraw();
    };
    watch({
      id: this.latest.id,
      who: credentials(this.hasCurtain ? null : this.seat),
      onmessage: (message) => attempt(() => this.#hear(message)),
      onstate,
      signal: this.life.signal,
    });
    /** The second release kept one unsent message, by its table. @type {Json | undefined} */
    const draft = readStored("draft");
    if (this.friend && draft?.id === this.latest.id) {
      writeStored(`draft.${this.friend.id}`, draft.text);
      writeStored("draft", null);
    }
    this.talk.load().catch(() => null);
    this.life.listen(window, "pagehide", () => this.#dropCurtain(this.#public));
  }

  get waiting() {
    return this.latest.status === "waiting";
  }

  get cancelled() {
    return ["cancelled", "declined"].includes(this.latest.status);
  }

  /** Whether the free seat is kept for one friend. */
  get reserved() {
    return this.waiting && SEATS.every((seat) => this.latest.players[seat]);
  }

  /** Who is in the other seat, on another device, for as long as they are a friend. */
  get friend() {
    const { seat, partner, players } = this.latest;
    return seat && partner === "friend" ? friendOf(players[other(seat)]?.id) : undefined;
  }

  get canRematch() {
    if (this.latest.room) return true; // its button leads to the room's next game
    return Boolean(this.latest.partner === "friend" ? this.friend : this.seat);
  }

  get hasCurtain() {
    return this.oneScreen && this.game.secret;
  }

  /** Whether the curtain is waiting to be lifted. */
  get covered() {
    const { seat, outcome, paused } = this.latest;
    return this.hasCurtain && !seat && !outcome && !paused;
  }

  /** The seat that this page acts for, even behind the curtain. A spectator has none. */
  get seat() {
    return this.latest.seat ?? (this.oneScreen ? this.#holder : null);
  }

  get players() {
    const near = this.oneScreen ? "A" : (this.seat ?? "A");
    const { players, deal } = this.latest;
    const names = { ...this.latest.names };
    /** @type {Players["avatars"]} */
    const avatars = {};
    for (const seat of SEATS) {
      // A name or a face may be newer than the view.
      const person = playerHere(players[seat]?.id) ?? friendOf(players[seat]?.id) ?? players[seat];
      avatars[seat] = person?.face;
      if (person?.name.trim() && !(deal === "imported" && names[seat])) names[seat] = person.name;
    }
    return { ...playersOf({ ...this.latest, names }, near), avatars };
  }

  get settled() {
    return this.presenter.view === this.latest;
  }

  /** @template T @param {string} route under the table's @param {Json} [body]
   * @param {RequestOptions} [options] @returns {Promise<T>}
   */
  request(route, body, options) {
    const deals =
      (body?.kind === "rematch" || route === "answer") && isChosenDeal(this.latest.deal);
    const usual = route === "hint" ? { search: true, life: this.turn } : { search: deals };
    return post(`tables/${this.latest.id}/${route}`, body, this.seat, { ...usual, ...options });
  }

  /**
   * Change the table. The request names the version that the player saw, so a repeat is harmless.
   * @param {string} route @param {Json} [body]
   */
  async act(route, body, version = this.latest.version) {
    if (this.sending?.version === this.latest.version) return;
    const sending = { version };
    this.sending = sending;
    notify(null);
    try {
      const spectate = this.hasCurtain || undefined;
      await this.#take(await this.request(route, { ...body, version, spectate }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === 409) await this.#catchUp();
      const overtaken = this.latest.version > version;
      if (error.status === 0 && overtaken && !this.latest.legal.includes(`${body?.move}`)) return;
      // If the first try did count, the second is refused as late, and the new view says enough.
      error.retry = () =>
        this.act(route, body, version).catch((again) => {
          if (again.status !== 409) throw again;
        });
      throw error;
    } finally {
      if (this.sending === sending) this.sending = null;
    }
  }

  /** Fetch the view of the player who now holds the device. */
  liftCurtain() {
    const { version } = this.latest;
    return this.#inTurn(async () => {
      if (!this.covered || this.latest.version !== version) return;
      const own = await this.#fetch(false);
      if (own.version !== version) return this.#accept(await this.#fetch(true));
      this.latest = own;
      this.presenter.jump(own);
      this.onsettled();
    });
  }

  /** @param {Phrase} phrase */
  phraseText(phrase) {
    return t(`phrase.${phrase}`, this.players.names);
  }

  /** @param {Push} message */
  #hear(message) {
    if (message.type === "view") return this.#take(message.view);
    if (message.type === "error") {
      notify(message.error);
      host.onstranger();
    }
    if (message.type === "presence") this.present = message.seats;
  }

  /** Take the host's view. If the host has gone back, as to a backup, open the table afresh. */
  #catchUp() {
    return this.#inTurn(async () => {
      const [known, view] = [this.latest, await this.#fetch(this.hasCurtain)];
      const differs = view.seat === known.seat && String(view.legal) !== String(known.legal);
      if (view.version > known.version) await this.#accept(view);
      else if (view.version < known.version || differs) go(`table/${view.id}`, { replace: true });
    });
  }

  /** @param {boolean} asSpectator @returns {Promise<TableView>} */
  #fetch(asSpectator, seat = this.seat) {
    return get(`tables/${this.latest.id}`, asSpectator ? null : seat, { life: this.life });
  }

  /** Run `work` after all that changes `latest` before it. @param {() => Promise<void>} work */
  #inTurn(work) {
    this.#intake = this.#intake.then(work, work);
    return this.#intake;
  }

  /** Views come by push and by answer, in any order: take each version once. @param {TableView} view */
  #take(view) {
    return this.#inTurn(() => this.#accept(view));
  }

  /** @param {TableView} view */
  async #accept(view) {
    const before = this.latest;
    if (view.version <= before.version) return;
    const publicBefore = this.#public;
    const next = await this.life.bind(this.#viewToShow(view));
    if (!next.seat) this.#dropCurtain(publicBefore);
    this.latest = next;
    if (isUndone(before, next)) this.presenter.jump(next);
    this.onchange(before, next);
    void attempt(async () => {
      await this.presenter.show(next);
      if (this.latest === next) this.onsettled();
    });
  }

  /** On one screen the view follows whoever is to act, but never past a curtain.
   * @param {TableView} view @returns {Promise<TableView>}
   */
  async #viewToShow(view) {
    if (!this.oneScreen) return view;
    const stays = view.to_act.includes(this.#holder);
    const holder = stays ? this.#holder : (view.to_act[0] ?? this.#holder);
    const open = !this.hasCurtain || (stays && this.latest.seat === holder);
    const shown = open && view.seat !== holder ? await this.#fetch(false, holder) : view;
    if (this.hasCurtain && shown.version !== view.version) {
      return this.#viewToShow(await this.#fetch(true));
    }
    this.#holder = holder;
    this.#public = view;
    return shown;
  }

  /** Forget all that one seat may know. @param {TableView} view the same moment, for a spectator */
  #dropCurtain(view) {
    if (!this.hasCurtain || !this.latest.seat) return;
    this.turn.end();
    this.turn = this.life.child();
    forgetAnnouncements();
    notify(null);
    this.presenter.skipTo(view);
    this.latest = view;
  }
}

/** @param {GameView} before @param {GameView} after */
export function isUndone(before, after) {
  return (after.events.at(-1)?.n ?? -1) < (before.events.at(-1)?.n ?? -1);
}
