// How the rivals take what happens on the board: with an expression, and a line of their own.

import { t } from "../../js/lib/i18n.js";
import { GOAL } from "./baskets.js";
import { COLOURS, parseToken } from "./notation.js";

const RIVALS = /** @type {const} */ ([
  ...["mouse", "frog", "hare", "hedgehog", "squirrel", "cat"],
  ...["deer", "badger", "dog", "bear", "fox", "owl"],
]);
const BIG_TOKEN = 5;

/** Return what a seat makes of the last two takes, or of the end.
 * @param {ApplesView} view @param {Seat} seat
 * @returns {{n: number, occasion: "hello" | "big" | "full" | "worried" | "won" | "lost", mood?: Mood} | undefined}
 */
export function reaction({ events, baskets, outcome }, seat) {
  if (outcome) {
    const [n, won] = [events.length, outcome.winners.includes(seat)];
    if (!outcome.winners.length) return;
    return won ? { n, occasion: "won", mood: "happy" } : { n, occasion: "lost", mood: "worried" };
  }
  const takes = events.flatMap((event) =>
    event.kind === "take" ? [{ ...event, ...parseToken(event.token) }] : [],
  );
  const latest = takes.slice(-2);
  const filling = latest.findLast(
    (take) => baskets[take.seat][COLOURS.indexOf(take.colour)] === GOAL,
  );
  if (filling?.seat === seat) return { n: filling.n, occasion: "full", mood: "happy" };
  if (filling) return { n: filling.n, occasion: "worried", mood: "worried" };
  const firstBig = takes.find((take) => take.seat === seat && take.count >= BIG_TOKEN);
  if (firstBig && latest.includes(firstBig))
    return { n: firstBig.n, occasion: "big", mood: "happy" };
  return takes.every((take) => take.seat === seat) ? { n: -1, occasion: "hello" } : undefined;
}

/** A bot that is only a level has the owl's face, and so its lines.
 * @param {BoardView<ApplesView>} view @param {Seat} seat
 */
export function remark(view, seat) {
  const found = reaction(view, seat);
  const name = view.stage?.rival ? view.stage.id : view.bots?.[seat];
  const rival = RIVALS.find((each) => each === name) ?? "owl";
  return found && { n: found.n, text: t(`page.apples.says.${rival}.${found.occasion}`) };
}
