// The catalogue of the chosen language. Every word on the page comes through `t`.

import { childAddressed } from "./child.js";
import { host, LIMIT_MS, Refusal } from "./request.js";
import { settings } from "./storage.js";

/** Each language in its own words, so that its readers can find it. */
export const LANGUAGES = { en: "English", ru: "Русский", uk: "Українська" };

/** The blocks of the scripts that are written so, and the marks that force it. */
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\u202b\u202e\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** @type {Record<string, string | Record<string, string>>} */
let catalogue = {};
let plurals = new Intl.PluralRules("en");

export function language() {
  const wishes = [settings.lang, ...navigator.languages].map((tag) => tag.split("-")[0] ?? "");
  return wishes.find((code) => code in LANGUAGES) ?? "en";
}

export async function loadCatalogue() {
  const lang = language();
  const entries = await fetch(`locales/${lang}.json`, { signal: AbortSignal.timeout(LIMIT_MS) })
    .then((answer) => (answer.ok ? answer.json() : null))
    .catch(() => null);
  if (!entries) throw new Refusal({ key: host.away }, 0);
  if (lang !== language()) return; // a later choice has overtaken this one
  catalogue = entries;
  plurals = new Intl.PluralRules(lang);
  document.documentElement.lang = lang;
}

/** Translate a key, and fill in its placeholders. A language may have its own words for a child.
 * @param {string} key @param {Json} [params] @returns {string}
 */
export function t(key, params = {}) {
  const entry = (childAddressed() && catalogue[`child.${key}`]) || catalogue[key];
  if (entry === undefined) console.error(`The catalogue has no "${key}"`);
  const text = typeof entry === "object" ? entry[plurals.select(Number(params.count))] : entry;
  return (text ?? key).replace(/\{(\w+)\}/g, (_, name) => formatParam(params[name]));
}

/** Translate a message from the server. @param {Message} message */
export function say(message) {
  return t(message.key, message.params);
}

/** Keep a name that reads from right to left from reordering the words around it.
 * @param {string} text
 */
export function isolate(text) {
  return RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
}

/** @param {unknown} value @returns {string} */
function formatParam(value) {
  if (Array.isArray(value)) return value.map(formatParam).join(", ");
  const nested = value instanceof Object && "key" in value;
  return nested ? say(/** @type {Message} */ (value)) : isolate(String(value ?? ""));
}

/** @param {string} key */
export function hasKey(key) {
  return Object.hasOwn(catalogue, key);
}

/** Return the keys that start with `prefix`, in the catalogue's order. @param {string} prefix */
export function keysUnder(prefix) {
  return Object.keys(catalogue).filter((key) => key.startsWith(prefix));
}

/** @param {number} share from 0 to 1 */
export function percent(share) {
  return new Intl.NumberFormat(language(), { style: "percent" }).format(share);
}

/** Write a day, and perhaps the time. @param {number} seconds since 1970 */
export function dayOf(seconds, withTime = false) {
  const time = /** @type {const} */ ({ hour: "numeric", minute: "2-digit" });
  const format = /** @type {const} */ ({ day: "numeric", month: "short", ...(withTime && time) });
  return new Date(seconds * 1000).toLocaleString(language(), format);
}
