// Apple tokens, in words and in SVG.

import { h } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { sprite } from "./art.js";
import { parseToken } from "./notation.js";

/** Where a token's apples lie. @type {Record<string, {size: number, at: [number, number][]}>} */
const PIPS = await (await fetch(new URL("art/layout.json", import.meta.url))).json();

/** @param {string} token */
export function tokenName(token) {
  const { colour, count } = parseToken(token);
  return t(`token.${colour}`, { count });
}

/** Tokens are most of the orchard, and never change. @type {Record<string, VNode>} */
const faces = {};

/** Draw a token in a box of 100 × 100; "?" lies face down. @param {string} token */
export function tokenFace(token) {
  faces[token] ??= drawFace(token);
  return faces[token];
}

/** @param {string} token */
function drawFace(token) {
  if (token === "?") return h("g.token.back", { key: token }, sprite("token-back", 50, 50, 92));
  const { colour, count } = parseToken(token);
  const { size, at } = PIPS[count];
  const scale = 0.76;
  const place = (/** @type {number} */ value) => 50 + (value - 50) * scale;
  return h(
    `g.token.${colour}`,
    { key: token },
    h("rect.edge", { x: 6, y: 9, width: 88, height: 87, rx: 20 }),
    h("rect.face", { x: 6, y: 5, width: 88, height: 86, rx: 20 }),
    at.map(([x, y]) => sprite(`apple-${colour}`, place(x), place(y) - 3, size * scale * 1.06)),
    h(
      "g",
      { transform: "translate(50 99)" },
      h("circle.count-disc", { cy: "-0.56em", r: "0.58em" }),
      h("text.count", { y: "-0.2em" }, count),
    ),
  );
}

/** Draw a token on its own, outside a board. @param {string} token */
export function tokenPicture(token) {
  return h("svg.token-picture", { viewBox: "0 0 100 102", "aria-hidden": true }, tokenFace(token));
}
