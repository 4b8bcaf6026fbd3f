// Pauses and flights. Pauses stay when the system asks for less motion: they keep play readable.

import { byId } from "./dom.js";
import { screenLife } from "./lifetime.js";
import { settings } from "./storage.js";

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Wait, and throw `Ended` if `life` ends meanwhile. @param {number} ms at the normal pace */
export function pause(ms, life = screenLife()) {
  const paced = document.hidden ? 0 : ms * settings.pace;
  return paced ? life.sleep(paced) : life.bind(undefined);
}

/** @param {string} selector */
function visible(selector) {
  const element = document.querySelector(selector);
  return lessMotion.matches || !settings.pace || document.hidden ? null : element;
}

/**
 * Fly a picture, or else a copy of the element itself, from one element to another.
 * @param {string} from @param {string} to selectors
 * @param {{art?: string, delay?: number, scale?: number}} [how] `art` is a picture's address
 */
export function fly(from, to, { art, delay = 0, scale = 0.5 } = {}) {
  const [source, target] = [visible(from), visible(to)];
  if (!source || !target) return;
  const [a, b] = [source.getBoundingClientRect(), target.getBoundingClientRect()];
  const flier = /** @type {HTMLElement} */ (
    art ? Object.assign(new Image(), { src: art, alt: "" }) : source.cloneNode(true)
  );
  const [width, height] = art ? [a.height * 0.6, a.height * 0.6] : [a.width, a.height];
  flier.style.setProperty("--flight-width", `${width}px`);
  Object.assign(flier.style, { width: `${width}px`, height: `${height}px` });
  const centre = (/** @type {DOMRect} */ box) =>
    `${box.x + (box.width - width) / 2}px ${box.y + (box.height - height) / 2}px`;
  byId("flights").append(flier);
  const path = [
    { translate: centre(a), scale: 1, opacity: 1 },
    { scale: art ? 1.25 : 0.9, opacity: 1, offset: 0.4 },
    { translate: centre(b), scale, opacity: art ? 0.9 : 0 },
  ];
  const flight = flier.animate(path, { duration: 520, delay, easing: "ease-in-out", fill: "both" });
  const flying = screenLife().child();
  flying.onEnd(() => flier.remove());
  flight.onfinish = () => flying.end();
}

/** @param {string} selector @param {number} height in the element's own units */
export function hop(selector, height, duration = 380) {
  const path = ["0 0", `0 ${-height}px`, "0 0"].map((translate) => ({ translate }));
  visible(selector)?.animate(path, { duration, easing: "ease-in-out" });
}
