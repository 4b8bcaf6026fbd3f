// What two friends say to each other, at any of their tables or on the friend's page.

import { get, hello, post } from "../lib/api.js";
import { announce, closeDialog, notify, openDialog, redraw } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { dayOf, t } from "../lib/i18n.js";
import { screenLife, Task } from "../lib/lifetime.js";
import { readStored, writeStored } from "../lib/storage.js";
import { nameOf } from "../profile/identity.js";
import { onNews } from "../profile/inbox.js";
import { me, talking } from "../profile/state.js";
import { button, textField } from "../ui/widgets.js";

const BUBBLE_MS = 6000;
const BUBBLE_LETTERS = 32;
/** @type {SetPhrase[]} */
const PHRASES = ["hello", "good-luck", "well-played", "oops", "thanks", "one-moment", "again"];

export class Conversation {
  /** @type {Talk} */
  talk = { messages: [], hushed_by: null };
  /** Whether the whole conversation is on the screen. */
  open = false;
  #life = screenLife();
  #loads = 0;
  #sending = new Task();
  #longest = 0;
  /** What the friend, and the player, have just said. @type {Map<boolean, TalkLine>} */
  #bubbles = new Map();
  /** The messages that are no longer news, by key. @type {Set<string> | null} */
  #heard = null;
  /** Whether the screen opened before the friend came, so that all their unread words are news. */
  #friendless = false;
  /** Each message keeps its key until it is sent, so that a retry says it once. @type {Record<string, string>} */
  #keys = {};

  /** @param {() => Person | undefined} find returns the friend, while there is one */
  constructor(find) {
    this.find = find;
    onNews(() => this.load());
    this.#life.onEnd(() => Object.assign(talking, { to: "" }));
  }

  get unread() {
    return this.talk.messages.filter(({ mine, state }) => !mine && state === "unread");
  }

  async load() {
    talking.to = this.find()?.id ?? "";
    if (!talking.to) {
      this.#friendless = true;
      return;
    }
    const [number, quietly] = [++this.#loads, { life: this.#life, quiet: true }];
    this.#longest ||= (await hello(quietly)).limits.text;
    /** @type {Talk} */
    const talk = await get(this.#path, null, quietly);
    if (number === this.#loads) this.#take(talk);
  }

  /** @param {boolean} mine */
  bubble(mine) {
    const line = this.#bubbles.get(mine);
    const letters = [...(line?.text ?? "")];
    if (letters.length > BUBBLE_LETTERS) return `${letters.slice(0, BUBBLE_LETTERS).join("")}…`;
    return line && wordsOf(line);
  }

  async show() {
    if (!this.#longest) await this.load();
    const onclose = () => Object.assign(this, { open: false });
    openDialog({ title: () => t("page.say"), draw: () => this.draw(), onclose });
    this.open = true;
    this.#take(this.talk);
  }

  /** Draw what is unread, for a sheet that covers the bubbles. */
  drawUnread() {
    return this.unread.length > 0 && this.#history(this.unread);
  }

  draw() {
    const { messages, hushed_by } = this.talk;
    const phrase = (/** @type {SetPhrase} */ id) =>
      button(t(`phrase.${id}`), () => this.#say({ phrase: id }).then(closeDialog), { key: id });
    return [
      messages.length > 0 && this.#history(messages),
      hushed_by && h("p.inset", {}, t("page.say.closed")),
      this.#field(),
      h("div.phrases", {}, PHRASES.map(phrase)),
    ];
  }

  get #path() {
    return `friends/${talking.to}/talk`;
  }

  /** A message is read once it has been in sight whole: in the history, or alone in a bubble.
   * @param {Talk} talk
   */
  #take(talk) {
    this.talk = talk;
    redraw();
    const arrived = talk.messages.filter(({ state }) => state !== "held");
    const old = arrived.filter((line) => !(this.#friendless && this.unread.includes(line)));
    this.#heard ??= new Set(old.map(({ key }) => key));
    if (document.hidden) return;
    const fresh = arrived.filter(({ key }) => !this.#heard?.has(key));
    for (const line of fresh) {
      this.#heard.add(line.key);
      announce(`${this.#speaker(line)}: ${wordsOf(line)}`);
      this.#bubbles.set(line.mine, line);
      this.#life.after(BUBBLE_MS, () => {
        if (this.#bubbles.get(line.mine) === line) this.#bubbles.delete(line.mine);
        redraw();
      });
    }
    const uncovered = !document.querySelector("dialog[open]");
    const seen = this.unread.filter(
      (line) =>
        this.open || (uncovered && fresh.includes(line) && this.bubble(false) === wordsOf(line)),
    );
    if (!seen.length) return;
    for (const line of seen) line.state = "read";
    const keys = seen.map(({ key }) => key);
    post(`${this.#path}/read`, { keys }, null, { quiet: true }).catch(() => null);
  }

  /** @param {Json} body */
  async #say(body) {
    const said = JSON.stringify(body);
    this.#keys[said] ??= crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.#take(await post(this.#path, { ...body, key: this.#keys[said] }));
    delete this.#keys[said];
    notify(null); // an earlier try may have failed
  }

  /** @param {TalkLine} line */
  #speaker({ mine }) {
    return mine ? t("page.friend.you") : nameOf(this.find() ?? { ...me, name: "" });
  }

  /** @param {TalkLine[]} lines */
  #history(lines) {
    const line = (/** @type {TalkLine} */ said) => {
      const when = said.state === "held" ? t("page.talk.held") : dayOf(said.sent, true);
      return h(
        "li",
        { key: said.key, class: { own: said.mine } },
        h("small", {}, h("bdi", {}, this.#speaker(said)), ` · ${when}`),
        h("bdi", {}, wordsOf(said)),
      );
    };
    const region = { tabindex: 0, role: "region", "aria-label": t("page.talk.history") };
    return h("div.chat", region, h("ol", {}, lines.map(line)));
  }

  /** What is typed stays on the device, with its friend, until it is sent. */
  #field() {
    const store = ["draft", talking.to].join(".");
    const typed = () => String(readStored(store) ?? "");
    const send = () =>
      this.#sending.run(async () => {
        const text = typed();
        if (!text.trim()) return;
        await this.#say({ text });
        if (typed() === text) writeStored(store, "");
      });
    const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && send();
    const props = {
      maxlength: this.#longest,
      autocomplete: "off",
      enterkeyhint: "send",
      onkeydown,
    };
    return h(
      "div.say",
      {},
      textField(t("page.talk.text"), typed(), (text) => writeStored(store, text), props),
      button(t("page.send"), send, { look: "primary" }),
    );
  }
}

/** @param {TalkLine} line */
function wordsOf({ phrase, text }) {
  return phrase ? t(`phrase.${phrase}`) : (text ?? "");
}
