// Draws and animates the Duet, and puts its moves and events into words.

import { percent, signed, t } from "../../js/lib/i18n.js";
import { cardName } from "./cards.js";
import { frames } from "./frames.js";
import { parseMove, suitOf } from "./notation.js";
import { onTable, stage } from "./stage.js";

/** @param {DuetView} view @param {BySeat<string>} names */
function prompt({ legal, phase, to_act, trick: [led] }, names) {
  if (!legal.length || phase === "pause" || phase === "over") {
    return t("page.waiting-for", { name: names[to_act[0] ?? "A"] });
  }
  if (phase !== "play") return t(`page.duet.do.${phase}`);
  if (!led) return t("page.duet.do.lead");
  const suit = suitOf(led);
  const bound = legal.map(parseMove).every((move) => "card" in move && suitOf(move.card) === suit);
  return t(`page.duet.do.${bound ? "follow" : "any"}`, { suit: t(`suit.${suit}`) });
}

/** @param {DuetEvent} event @param {BySeat<string>} names */
function describe(event, names) {
  /** @type {GameEvent & {cards?: string[], target?: Seat, number?: number, space?: number}} */
  const { seat, cards = [], target, number = 0, space = 0 } = event;
  const [card, second] = cards.map(cardName);
  const params = {
    name: seat && names[seat],
    target: target && names[target],
    card,
    second,
    count: Math.abs(number),
    space: signed(space),
  };
  const { kind } = event;
  const bare =
    ((kind === "give" || kind === "gifts") && !card) ||
    (kind === "move" && !number) ||
    (kind === "tile" && !space);
  return t(bare ? `event.duet.${kind}.bare` : `event.duet.${kind}`, params);
}

/** Finished tricks lie face down until the game ends, unless the table keeps them open.
 * @param {BoardView<DuetView>} view
 */
function logged({ events, open_tricks, outcome }) {
  if (open_tricks || outcome) return events;
  const { plays } = onTable(events);
  return events.filter((event) => event.kind !== "play" || plays.includes(event));
}

/** @param {string} text @param {BySeat<string>} names */
function moveName(text, names) {
  const move = parseMove(text);
  switch (move.kind) {
    case "play":
      return cardName(move.card);
    case "swap":
    case "give":
      return t(`page.duet.move.${move.kind}`, { card: cardName(move.card) });
    case "foxes":
    case "forest":
      return t(`page.duet.move.${move.kind}`, { name: names[move.target] });
    case "move": {
      const params = { towards: names[move.steps < 0 ? "A" : "B"], count: Math.abs(move.steps) };
      return t(move.steps ? "page.duet.move.move" : "page.duet.move.stay", params);
    }
    case "keep":
      return t("page.duet.move.keep");
    case "resign":
      return t("page.give-up");
  }
}

/** @type {Renderer<DuetView>} */
export const renderer = {
  stage,
  prompt,
  describe,
  moveName,
  ending: ({ reason, points }) => t(`result.duet.${reason}`, { score: points.A }),
  frames,
  logged,
  standing: (chance) => ({
    height: chance,
    text: t("page.duet.standing", { chance: percent(chance) }),
  }),
};
