// A game's rules as topics, and a search among them. core/rulebook.py describes their keys.

import { keysUnder, language, t } from "../lib/i18n.js";

/**
 * @typedef {{name: string, text: string, ruling: boolean}} Paragraph
 * @typedef {{name: string, title: string, part: string, words: string, paragraphs: Paragraph[]}} Topic
 */

const WORD = /[\p{L}\p{N}’']+/gu;

/** Return the rules that hold under `settings`. @param {string} game @param {Json} [settings] */
export function readTopics(game, settings = {}) {
  const holding = ["", ...Object.entries(settings).map((setting) => setting.join("."))];
  const prefix = ["rules", game, ""].join(".");
  /** @type {Map<string, Topic>} */
  const topics = new Map();
  let part = "";
  for (const key of keysUnder(prefix)) {
    const [name, condition = ""] = key.slice(prefix.length).split(".if.");
    if (!holding.includes(condition)) continue;
    const [owner, kind] = name.split(".");
    const [text, topic] = [t(key), topics.get(owner)];
    if (kind === "part") part = text;
    else if (kind === "title") {
      topics.set(owner, { name: owner, title: text, part, words: "", paragraphs: [] });
    } else if (topic && kind === "words") topic.words = text;
    else topic?.paragraphs.push({ name, text, ruling: kind === "ruling" });
  }
  return [...topics.values()];
}

/** @param {string} word */
function plain(word) {
  return word.toLowerCase().replaceAll("ё", "е").replace(/[’']/g, "");
}

/** Return a test for each word of a query, which also accepts that word's other endings.
 * @param {string} query @returns {((word: string) => boolean)[]}
 */
function wordTests(query) {
  const ending = language() === "en" ? /(?<=...)(?:ing|ed|e?s)$/ : /[аеиіїоуыьэюяєй]{1,2}[вмх]?и?$/;
  return (query.match(WORD) ?? []).map(plain).map((wanted) => {
    if (/^\d+$/.test(wanted)) return (word) => word === wanted;
    const stem = wanted.replace(ending, "");
    return (word) => plain(word).startsWith(stem.length < 3 ? wanted : stem);
  });
}

/** Return the topics that answer a query, the best first. A rare word counts for more than a
 * common one, and a word of the title for more than one of the text.
 * @param {Topic[]} topics @param {string} query
 */
export function search(topics, query) {
  const scores = topics.map(() => 0);
  for (const test of wordTests(query)) {
    const holds = (/** @type {string} */ text) => text.match(WORD)?.some(test);
    const weights = topics.map(({ title, words, paragraphs }) =>
      holds(`${title} ${words}`) ? 1.5 : Number(paragraphs.some(({ text }) => holds(text))),
    );
    const rarity = Math.log(1 + topics.length / weights.filter(Boolean).length);
    weights.forEach((weight, at) => {
      if (weight) scores[at] += weight * rarity;
    });
  }
  const least = Math.max(...scores) * 0.6;
  return topics
    .map((topic, at) => ({ topic, score: scores[at] }))
    .filter(({ score }) => score > least)
    .sort((a, b) => b.score - a.score)
    .map(({ topic }) => topic);
}

/** Split a text at its words, and tell which of them a query asks for.
 * @param {string} text @param {string} query
 */
export function markWords(text, query) {
  const tests = wordTests(query);
  if (!tests.length) return [{ piece: text, found: false }];
  return text
    .split(new RegExp(`(${WORD.source})`, "u"))
    .map((piece) => ({ piece, found: tests.some((test) => test(piece)) }));
}
