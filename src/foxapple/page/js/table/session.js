// This page's place at a table: its seats, the newest view, and the requests that it can make.
//
// Where two share one screen in a secret game, the host sends only a spectator's view. A seat's
// own is fetched when its player lifts the curtain, and dropped before the curtain falls again.

import { other, playersOf, SEATS } from "../board/parts.js";
import { Presenter } from "../board/presenter.js";
import { findTicket, get, hello, post, Refusal, readPlayer } from "../lib/api.js";
import { announce, attempt, forgetAnnouncements, notify, redraw } from "../lib/app.js";
import { findGame, loadRenderer } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { watch } from "../lib/transport.js";
import { me } from "../profile/state.js";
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
  talk = new Conversation(this);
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
    const [ticket] = await Promise.all([findTicket(id), readPlayer()]);
    const { A, B } = ticket.tokens;
    /** @type {TableView} */
    const view = await get(`tables/${id}`, A && B ? null : (A ?? B));
    const game = findGame(view.game);
    const session = new Session(ticket, game, await loadRenderer(game), view);
    session.latest = await session.#viewToShow(view);
    session.presenter.jump(session.latest);
    return session;
  }

  /** @param {Ticket} ticket @param {RegisteredGame} game @param {Renderer} renderer
   * @param {TableView} view
   */
  constructor(ticket, game, renderer, view) {
    this.ticket = ticket;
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
      if (online) this.talk.load().catch(() => null);
      redraw();
    };
    watch({
      id: this.latest.id,
      token: this.hasCurtain ? null : this.token,
      onmessage: (message) => attempt(() => this.#hear(message)),
      onstate,
      signal: this.life.signal,
    });
    this.talk.load().catch(() => null);
    this.life.listen(window, "pagehide", () => this.#dropCurtain(this.#public));
  }

  get oneScreen() {
    return SEATS.every((seat) => this.ticket.tokens[seat]);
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
    const { friend } = this.talk;
    const avatars = this.seat ? { [near]: me.avatar, [other(near)]: friend?.avatar } : {};
    const names = { ...this.latest.names };
    // Friends go by their present names, which may be newer than the game.
    if (friend?.name) names[other(near)] = friend.name;
    if (friend && me.name?.trim()) names[near] = me.name.trim();
    return { ...playersOf({ ...this.latest, names }, near), avatars };
  }

  get token() {
    return (this.seat && this.ticket.tokens[this.seat]) ?? null;
  }

  get settled() {
    return this.presenter.view === this.latest;
  }

  /** @template T @param {string} route under the table's @param {Json} [body]
   * @param {RequestOptions} [options] @returns {Promise<T>}
   */
  request(route, body, options) {
    const deals = ["rematch", "answer"].includes(route) && isChosenDeal(this.latest.deal);
    const usual = route === "hint" ? { search: true, life: this.turn } : { search: deals };
    return post(`tables/${this.latest.id}/${route}`, body, this.token, { ...usual, ...options });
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
      if (error.status === 409) await this.#take(await this.#fetch(this.hasCurtain));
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
  isProposal(phrase) {
    return Boolean(this.game.proposals?.includes(phrase));
  }

  /** @param {Phrase} phrase */
  phraseText(phrase) {
    return t(`phrase.${phrase}`, this.players.names);
  }

  /** @param {Push} message */
  #hear(message) {
    if (message.type === "view") return this.#take(message.view);
    if (message.type === "error") notify(message.error);
    if (message.type === "presence") this.present = message.seats;
    if (message.type === "talk") this.talk.hear(message.line);
  }

  /** @param {boolean} asSpectator @returns {Promise<TableView>} */
  #fetch(asSpectator, seat = this.seat) {
    const token = seat && !asSpectator ? this.ticket.tokens[seat] : null;
    return get(`tables/${this.latest.id}`, token, { life: this.life });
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
    if (before.waiting && !next.waiting) this.talk.load().catch(() => null);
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
