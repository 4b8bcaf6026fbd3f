// What taking a token would do to the basket of the player who is to move.

import { t } from "../../js/lib/i18n.js";
import { GOAL } from "./baskets.js";
import { COLOURS, parseMove, parseToken, squareIndex } from "./notation.js";
import { tokenName } from "./tokens.js";

/** Return what a legal move takes, or null if it is no take. @param {ApplesView} view @param {string} text */
export function takeOf(view, text) {
  const move = view.legal.includes(text) && parseMove(text);
  const token = move && move.kind === "take" && view.cells[squareIndex(move.square, view.width)];
  if (!token) return null;
  const { colour, count } = parseToken(token);
  const had = view.baskets[view.to_act[0]][COLOURS.indexOf(colour)];
  return { token, colour, count, had, spills: had + count > GOAL };
}

/** Tell a child what a take would bring. @param {ApplesView} view @param {ApplesTake} take */
export function takeText(view, { token, had, count, spills }) {
  const forced = view.legal.every((move) => takeOf(view, move)?.spills);
  const kind = forced ? "forced" : spills ? "spills" : "fits";
  return t(`page.apples.look.${kind}`, { token: tokenName(token), total: had + count });
}
