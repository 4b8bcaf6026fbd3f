// Pauses and flights. Pauses stay when the system asks for less motion: they keep play readable.

import { byId } from "./dom.js";
import { screenLife } from "./lifetime.js";
import { settings } from "./storage.js";

/** How long a flight takes, at the normal pace. */
export const FLIGHT_MS = 460;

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
 * @param {{art?: string, delay?: number}} [how] `art` is a picture's address
 */
export function fly(from, to, { art, delay = 0 } = {}) {
  const [source, target] = [visible(from), visible(to)];
  if (!source || !target) return;
  const [a, b] = [source.getBoundingClientRect(), target.getBoundingClientRect()];
  const flier = /** @type {HTMLElement} */ (
    art ? Object.assign(new Image(), { src: art, alt: "" }) : source.cloneNode(true)
  );
  const [width, height] = art ? [a.height * 0.6, a.height * 0.6] : [a.width, a.height];
  flier.style.setProperty("--flight-width", `${width}px`);
  Object.assign(flier.style, { width: `${width}px`, height: `${height}px` });
  /** The place that is `share` of the way, on an arc. @param {number} share */
  const point = (share) => {
    const x = a.x + a.width / 2 + (b.x + b.width / 2 - a.x - a.width / 2) * share;
    const y = a.y + a.height / 2 + (b.y + b.height / 2 - a.y - a.height / 2) * share;
    return `${x - width / 2}px ${y - height / 2 - (art ? 200 * share * (1 - share) : 0)}px`;
  };
  byId("flights").append(flier);
  const last = Math.min(1, b.height / height);
  const path = [0, 0.2, 0.4, 0.6, 0.8, 1].map((share) => ({
    translate: point(share),
    scale: 1 + (last - 1) * share + (art ? 1.4 * share * (1 - share) : 0),
    opacity: art ? Number(share > 0) : 1 - share ** 3,
  }));
  const timing = { duration: FLIGHT_MS * settings.pace, delay: delay * settings.pace };
  const flight = flier.animate(path, { ...timing, easing: "ease-in-out", fill: "both" });
  const flying = screenLife().child();
  flying.onEnd(() => flier.remove());
  flight.onfinish = () => flying.end();
}

/** @param {string} selector @param {number} height in the element's own units */
export function hop(selector, height, duration = 380) {
  // Within SVG, only `transform` is animated off the main thread.
  const path = ["0, 0", `0, ${-height}px`, "0, 0"].map((by) => ({ transform: `translate(${by})` }));
  visible(selector)?.animate(path, { duration, easing: "ease-in-out" });
}
