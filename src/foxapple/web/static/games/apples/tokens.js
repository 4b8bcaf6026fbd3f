// Apple tokens, and the names of squares.

import { h } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { sprite } from "./art.js";

/** Where a token's apples lie. @type {Record<string, {size: number, at: [number, number][]}>} */
const PIPS = await (await fetch(new URL("art/layout.json", import.meta.url))).json();

/** @param {number} index @param {number} width */
export function squareName(index, width) {
  return `${"abcde"[index % width]}${Math.floor(index / width) + 1}`;
}

/** @param {string} square @param {number} width */
export function squareIndex(square, width) {
  return "abcde".indexOf(square[0] ?? "") + (Number(square[1]) - 1) * width;
}

/** @param {string} token */
export function tokenName(token) {
  return t(`token.${token[0]}`, { count: Number(token[1]) });
}

/** A token in a box of 100 × 100; "?" lies face down. @param {string} token */
export function tokenFace(token) {
  if (token === "?") return h("g.token.back", { key: token }, sprite("token-back", 50, 50, 92));
  const { size = 0, at = [] } = PIPS[token[1] ?? ""] ?? {};
  const scale = 0.76;
  const place = (/** @type {number} */ value) => 50 + (value - 50) * scale;
  return h(
    `g.token.${token[0]}`,
    { key: token },
    h("rect.edge", { x: 6, y: 9, width: 88, height: 87, rx: 20 }),
    h("rect.face", { x: 6, y: 5, width: 88, height: 86, rx: 20 }),
    at.map(([x, y]) => sprite(`apple-${token[0]}`, place(x), place(y) - 3, size * scale * 1.06)),
    h("circle.count-disc", { cx: 50, cy: 88, r: 11.5 }),
    h("text.count", { x: 50, y: 94.5 }, token[1]),
  );
}

/** A token on its own, outside a board. @param {string} token */
export function tokenPicture(token) {
  return h("svg.token-picture", { viewBox: "0 0 100 102", "aria-hidden": true }, tokenFace(token));
}
