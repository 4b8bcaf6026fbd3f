// This page's place at a table: its seats, the newest view, and the requests that it can make.

import { playersOf, SEATS } from "../board/parts.js";
import { Presenter } from "../board/presenter.js";
import { findTicket, get, post, Refusal } from "../lib/api.js";
import { announce, attempt, notify, redraw } from "../lib/app.js";
import { findGame, loadRenderer } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { watch } from "../lib/transport.js";

const PHRASE_MS = 6000;

export class Session {
  /** @param {string} id */
  static async open(id) {
    const ticket = await findTicket(id);
    /** @type {TableView} */
    const view = await get(`tables/${id}`, ticket.tokens.A ?? ticket.tokens.B);
    const game = findGame(view.game);
    const session = new Session(ticket, game, await loadRenderer(game), view);
    session.latest = await session.#forActingSeat(view);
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
    this.presenter = new Presenter(renderer, view, () => this.players);
    this.online = true;
    this.sending = false;
    /** @type {Seat[]} */
    this.present = [];
    /** @type {Partial<BySeat<{phrase: Phrase}>>} */
    this.phrases = {};
    /** Called when the board has caught up with the server. */
    this.onsettled = () => {};
    this.intake = Promise.resolve();
  }

  connect() {
    const onstate = (/** @type {boolean} */ online) => {
      if (online === this.online) return;
      this.online = online;
      announce(t(online ? "page.online" : "page.offline"));
      redraw();
    };
    const onmessage = (/** @type {Push} */ message) => attempt(() => this.#hear(message));
    watch({
      id: this.latest.id,
      token: this.token,
      onmessage,
      onstate,
      signal: screenLife().signal,
    });
  }

  close() {
    this.presenter.stop();
    this.onsettled = () => {};
  }

  get oneScreen() {
    return SEATS.every((seat) => this.ticket.tokens[seat]);
  }

  get players() {
    return playersOf(this.latest, this.oneScreen ? "A" : (this.latest.seat ?? "A"));
  }

  get token() {
    return (this.latest.seat && this.ticket.tokens[this.latest.seat]) ?? null;
  }

  get settled() {
    return this.presenter.view === this.latest;
  }

  /** @template T @param {string} route under the table's @param {Json} [body]
   * @returns {Promise<T>}
   */
  request(route, body) {
    return post(`tables/${this.latest.id}/${route}`, body, this.token, {
      search: route === "hint",
    });
  }

  /** A request that changes the table. A second one is dropped until the first is answered.
   * @param {string} route @param {Json} [body]
   */
  async act(route, body) {
    if (this.sending) return;
    this.sending = true;
    notify(null);
    try {
      await this.#take(await this.request(route, body));
    } catch (error) {
      const stale = error instanceof Refusal && error.status === 409;
      if (stale) await this.#take(await get(`tables/${this.latest.id}`, this.token));
      throw error;
    } finally {
      this.sending = false;
    }
  }

  /** @param {Push} message */
  #hear(message) {
    if (message.type === "view") return this.#take(message.view);
    if (message.type === "error") notify(message.error);
    if (message.type === "presence") this.present = message.seats;
    if (message.type !== "phrase") return;
    const { seat } = message;
    const said = { phrase: message.phrase };
    this.phrases[seat] = said;
    announce(`${this.players.names[seat]}: ${this.phraseText(said.phrase)}`);
    if (this.isProposal(said.phrase)) return; // it stands until the choice is made
    setTimeout(() => {
      if (this.phrases[seat] === said) delete this.phrases[seat];
      redraw();
    }, PHRASE_MS);
  }

  /** @param {Phrase} phrase */
  isProposal(phrase) {
    return Boolean(this.game.proposals?.includes(phrase));
  }

  /** @param {Phrase} phrase */
  phraseText(phrase) {
    return t(`phrase.${phrase}`, this.players.names);
  }

  /** Views come by push and by answer, in any order: take each version once. @param {TableView} view */
  #take(view) {
    const take = async () => {
      if (view.version <= this.latest.version) return;
      const next = await this.#forActingSeat(view);
      this.latest = next;
      for (const seat of SEATS) {
        const said = this.phrases[seat];
        if (said && !next.talk.includes(said.phrase)) delete this.phrases[seat];
      }
      void attempt(async () => {
        await this.presenter.show(next);
        if (this.latest === next) this.onsettled();
      });
    };
    this.intake = this.intake.then(take, take);
    return this.intake;
  }

  /** On one screen, the view follows whoever is to act.
   * @param {TableView} view @returns {Promise<TableView>}
   */
  async #forActingSeat(view) {
    if (!this.oneScreen) return view;
    const holder = this.latest.seat ?? "A";
    const seat = view.to_act.includes(holder) ? holder : (view.to_act[0] ?? holder);
    return seat === view.seat ? view : get(`tables/${view.id}`, this.ticket.tokens[seat]);
  }
}
