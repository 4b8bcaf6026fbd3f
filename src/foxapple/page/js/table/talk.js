// What two friends say at a table: set phrases and their own words, which are kept.

import { get, hello, post } from "../lib/api.js";
import { announce, closeDialog, notify, openDialog, redraw } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { gameText } from "../lib/games.js";
import { dayOf, t } from "../lib/i18n.js";
import { Task } from "../lib/lifetime.js";
import { readStored, writeStored } from "../lib/storage.js";
import { inbox } from "../profile/state.js";
import { button, textField } from "../ui/widgets.js";

const BUBBLE_MS = 6000;
const BUBBLE_LETTERS = 24;

/** What talk needs of its table.
 * @typedef {{latest: TableView, game: RegisteredGame, token: string | null, players: Players,
 *   life: Lifetime, isProposal(phrase: Phrase): boolean, phraseText(phrase: Phrase): string}} Place
 */

export class Conversation {
  /** @type {TalkLine[]} */
  lines = [];
  /** @type {Friend | null} */
  friend = null;
  /** What each player has just said. @type {Partial<BySeat<TalkLine>>} */
  bubbles = {};
  #open = false;
  #sending = new Task();
  /** Each message keeps its key until it is sent, so that a retry says it once. @type {Record<string, string>} */
  #keys = {};

  /** @param {Place} place */
  constructor(place) {
    this.place = place;
  }

  get available() {
    const { seat, partner } = this.place.latest;
    return Boolean(seat) && partner === "friend";
  }

  get unread() {
    return this.#open
      ? 0
      : (inbox.tables.find(({ id }) => id === this.place.latest.id)?.unread ?? 0);
  }

  /** Fetch all that has been said, as after an arrival or a lost connection. */
  async load() {
    if (!this.available) return;
    this.#take(await get(this.#path, this.place.token, { quiet: true, life: this.place.life }));
    redraw();
  }

  /** @param {TalkLine} line */
  hear(line) {
    if (this.lines.some(({ key }) => key === line.key)) return;
    const { place } = this;
    this.lines.push(line);
    announce(`${place.players.names[line.seat]}: ${this.#words(line)}`);
    // A phrase is read whole in its bubble. A long text only begins there.
    const whole = this.#open || (line.text ?? "").length <= BUBBLE_LETTERS;
    const allRead = this.unread === 0 && whole && !document.hidden;
    if (line.seat !== place.latest.seat && allRead) this.#markRead().catch(() => null);
    if (line.phrase && place.isProposal(line.phrase)) return; // the view holds it until the choice
    this.bubbles[line.seat] = line;
    place.life.after(BUBBLE_MS, () => {
      if (this.bubbles[line.seat] === line) delete this.bubbles[line.seat];
      redraw();
    });
  }

  /** @param {Seat} seat */
  bubble(seat) {
    const line = this.bubbles[seat];
    const letters = [...(line?.text ?? "")];
    if (letters.length > BUBBLE_LETTERS) return `${letters.slice(0, BUBBLE_LETTERS).join("")}…`;
    return line && this.#words(line);
  }

  /** @param {Phrase} phrase */
  phraseButton(phrase) {
    const send = async () => {
      await this.#say("say", { phrase });
      closeDialog();
    };
    return button(this.place.phraseText(phrase), send, { key: phrase });
  }

  async show() {
    const [{ limits }] = await Promise.all([hello(), this.#markRead()]);
    this.#open = true;
    const onclose = () => {
      this.#open = false;
    };
    openDialog({ title: () => t("page.say"), draw: () => this.#sheet(limits.text), onclose });
  }

  get #path() {
    return `tables/${this.place.latest.id}/talk`;
  }

  /** @param {Talk} talk */
  #take({ messages, friend }) {
    const newer = this.lines.filter(({ sent }) => sent > (messages.at(-1)?.sent ?? Infinity));
    this.lines = [...messages, ...newer];
    this.friend = friend;
  }

  async #markRead() {
    const { token, life } = this.place;
    this.#take(await post(`${this.#path}/read`, {}, token, { life }));
  }

  /** @param {"say" | "talk"} route @param {Json} body */
  async #say(route, body) {
    const { latest, token } = this.place;
    const said = JSON.stringify(body);
    this.#keys[said] ??= crypto.getRandomValues(new Uint32Array(2)).join("-");
    await post(`tables/${latest.id}/${route}`, { ...body, key: this.#keys[said] }, token);
    delete this.#keys[said];
    notify(null); // an earlier try may have failed
  }

  /** @param {TalkLine} line */
  #words({ phrase, text }) {
    return phrase ? this.place.phraseText(phrase) : (text ?? "");
  }

  /** @param {number} longest */
  #sheet(longest) {
    const { latest, players, game } = this.place;
    const line = (/** @type {TalkLine} */ said) =>
      h(
        "li",
        { key: said.key, class: { own: said.seat === latest.seat } },
        h("small", {}, h("bdi", {}, players.names[said.seat]), ` · ${dayOf(said.sent, true)}`),
        h("bdi", {}, this.#words(said)),
      );
    const history = { tabindex: 0, role: "region", "aria-label": t("page.talk.history") };
    const alone = latest.waiting || latest.cancelled;
    return [
      this.lines.length > 0 && h("div.chat", history, h("ol", {}, this.lines.map(line))),
      latest.talk.length
        ? [
            this.#field(longest),
            h(
              "div.phrases",
              {},
              latest.talk.map((p) => this.phraseButton(p)),
            ),
          ]
        : h("p", {}, alone ? t("page.talk.nobody") : gameText(game, "say.closed")),
    ];
  }

  /** What is typed stays on the device until it is sent. @param {number} longest */
  #field(longest) {
    const { id } = this.place.latest;
    /** @type {{id?: string, text?: string}} */
    const draft = readStored("draft") ?? {};
    const text = (draft.id === id && draft.text) || "";
    const type = (/** @type {string} */ typed) => writeStored("draft", { id, text: typed });
    const send = () =>
      this.#sending.run(async () => {
        /** @type {{text?: string}} */
        const { text: typed = "" } = readStored("draft") ?? {};
        if (!typed.trim()) return;
        await this.#say("talk", { text: typed });
        type("");
        await this.load();
      });
    const onkeydown = (/** @type {KeyboardEvent} */ event) =>
      event.key === "Enter" && !event.isComposing && send();
    const props = { maxlength: longest, autocomplete: "off", enterkeyhint: "send", onkeydown };
    return h(
      "div.say",
      {},
      textField(t("page.talk.text"), text, type, props),
      button(t("page.send"), send, { look: "primary" }),
    );
  }
}
