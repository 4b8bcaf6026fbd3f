// The rules to look things up in: a search, the game in short, and an index of topics that unfold.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../ui/icons.js";
import { markWords, readTopics, search } from "./topics.js";

/** @typedef {import("./topics.js").Topic} Topic */

const SHORT = "short";

export class RuleBook {
  #query = "";
  /** The topics that the reader has unfolded, or folded after a search. @type {Set<string>} */
  #toggled = new Set();

  /** @param {RegisteredGame} game @param {(settings: Json) => RulePictures} illustrate
   * @param {{heading: string, brief: boolean}} look the tag of its headings, and whether to lay
   *   out the game in short above the index
   */
  constructor(game, illustrate, look) {
    this.game = game;
    this.illustrate = illustrate;
    this.look = look;
  }

  /** @param {Json} settings */
  draw(settings) {
    const all = readTopics(this.game.name, settings);
    const pictures = this.illustrate(settings);
    const query = this.#query.trim();
    const short = all.find(({ name }) => name === SHORT);
    const others = all.filter((topic) => topic !== short);
    const found = search(others, query);
    const count = found.length;
    const news = count ? t("page.rules.found", { count }) : t("page.rules.nothing");
    const list = (/** @type {Topic[]} */ topics) =>
      topics.map((topic) => this.#topic(topic, pictures, count > 0));
    const part = (/** @type {string} */ title) =>
      h(
        "section",
        { key: title },
        title && h(this.look.heading, {}, title),
        list(others.filter((topic) => topic.part === title)),
      );
    // What people look up comes before the long telling, which is the first part.
    const [telling = "", ...parts] = new Set(others.map((topic) => topic.part));
    const start = short && (this.look.brief && !query ? inShort(short, pictures) : list([short]));
    return h(
      "article.rules",
      { "aria-label": t("page.rules") },
      this.#searchField(),
      h("p.about", { role: "status" }, query && news),
      count ? h("section", { key: query }, list(found)) : [start, [...parts, telling].map(part)],
    );
  }

  #searchField() {
    const label = t("page.rules.search");
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      this.#query = target.value;
      this.#toggled.clear();
    };
    const field = { type: "search", value: this.#query, placeholder: label, "aria-label": label };
    return h("div.search", { role: "search" }, icon("search"), h("input", { ...field, oninput }));
  }

  /** @param {Topic} topic @param {RulePictures} pictures @param {boolean} wasFound */
  #topic(topic, pictures, wasFound) {
    const { name, title, paragraphs } = topic;
    const open = this.#toggled.has(name) !== wasFound;
    const marked = (/** @type {string} */ text) =>
      markWords(text, wasFound ? this.#query : "").map(({ piece, found }) =>
        found ? h("mark", {}, piece) : piece,
      );
    const onclick = async (/** @type {MouseEvent} */ event) => {
      event.preventDefault(); // the redraw unfolds it
      const details = /** @type {Element} */ (event.currentTarget).parentElement;
      if (!this.#toggled.delete(name)) this.#toggled.add(name);
      await new Promise(requestAnimationFrame);
      details?.scrollIntoView({ block: "nearest" });
    };
    const paragraph = (/** @type {Topic["paragraphs"][0]} */ { text, ruling }) =>
      h("p", { class: { ruling } }, ruling && h("b", {}, `${t("rules.ruling")}: `), marked(text));
    const content = () =>
      name === SHORT
        ? inShort(topic, pictures)
        : [paragraphs.map(paragraph), picture(pictures[name])];
    return h(
      "details.topic",
      { key: name, open, "data-topic": name },
      h("summary", { onclick }, h("span", {}, marked(title)), icon("next")),
      open && content(),
    );
  }
}

/** @param {RulePictures[string]} draw */
function picture(draw) {
  return draw && h("div.picture", {}, draw());
}

/** @param {Topic} topic @param {RulePictures} pictures */
function inShort({ title, paragraphs }, pictures) {
  const lines = paragraphs.map(({ name, text }) => h("li", {}, pictures[name]?.(), text));
  return [h("ol.short", { "aria-label": title }, lines), picture(pictures[SHORT])];
}
