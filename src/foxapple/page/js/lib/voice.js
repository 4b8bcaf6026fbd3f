// Reads words aloud to a child, in the device's own voice. With no such voice it stays silent:
// a voice from the network would send names and messages away.

import { childListens } from "./child.js";
import { language } from "./i18n.js";
import { settings } from "./storage.js";

const RATE = 0.95;
const CONTROLS = "button, a, summary, input, [data-move]";
const SENTENCES =
  "[role=img], .prompt, .bubble, .heading, .badge, .name, p, li, h1, h2, h3, label, legend";

/** Some browsers within other apps have none. @type {SpeechSynthesis | undefined} */
const speech = globalThis.speechSynthesis;

function localVoice() {
  const voices = (speech?.getVoices() ?? []).filter(
    ({ localService, lang }) => localService && lang.split(/[-_]/)[0] === language(),
  );
  const accent = voices.find(({ lang }) => navigator.languages.includes(lang.replace("_", "-")));
  return voices.find((voice) => voice.default) ?? accent ?? voices[0];
}

/** Say a text after all that is being said. The promise ends when it does. @param {string} text */
export async function speak(text) {
  const voice = childListens() && settings.sound && !document.hidden && localVoice();
  if (!voice) return;
  const words = new SpeechSynthesisUtterance(text);
  Object.assign(words, { voice, lang: voice.lang, rate: RATE });
  await new Promise((done) => {
    words.onend = words.onerror = done;
    speech?.speak(words);
  });
}

/** Stop talking, and drop what was still to be said. */
export function hush() {
  if (childListens()) speech?.cancel();
}

/** Say the words of these elements in place of all else. @param {(Element | null)[]} elements */
export function readOut(...elements) {
  hush();
  for (const element of elements) {
    const text =
      // biome-ignore lint/performance/useDomNodeTextContent: hidden words must not be read
      element?.getAttribute("aria-label") ?? /** @type {HTMLElement} */ (element)?.innerText;
    if (text) void speak(text);
  }
}

let allowed = false;

addEventListener("click", (event) => {
  if (!childListens()) return;
  if (!allowed) void speak(""); // an iPhone lets a page speak only once it has done so on a tap
  allowed = true;
  const target = /** @type {Element} */ (event.target);
  const sentence = target.isConnected && !target.closest(CONTROLS) && target.closest(SENTENCES);
  if (sentence) readOut(sentence);
});

/** Have the browser list its voices, which it does a while after it is first asked. */
export function wakeVoice() {
  if (childListens()) speech?.getVoices();
}
