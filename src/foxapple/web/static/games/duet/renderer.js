// How the Duet looks, moves and reads on the page.

import { percent, signed, t } from "../../js/lib/i18n.js";
import { artUrl } from "./art.js";
import { cardName } from "./cards.js";
import { frames } from "./frames.js";
import { lessons } from "./lessons.js";
import { onTable, stage } from "./stage.js";

/** @param {DuetView} view @param {BySeat<string>} names */
function prompt(view, names) {
  const name = names[view.to_act[0] ?? "A"];
  if (!view.legal.length) return t("page.waiting-for", { name });
  const [led] = view.trick;
  if (view.phase !== "play") return t(`page.duet.do.${view.phase}`);
  if (!led) return t("page.duet.do.lead");
  const bound = view.legal.every((move) => move[2] === led[0]);
  return t(`page.duet.do.${bound ? "follow" : "any"}`, { suit: t(`suit.${led[0]}`) });
}

/** @param {GameEvent} event @param {BySeat<string>} names */
function describe({ kind, seat, cards = [], target, number, space }, names) {
  /** @type {Record<string, boolean>} */
  const bare = { give: !cards.length, gifts: !cards.length, move: !number, tile: !space };
  const [card, second] = cards.map(cardName);
  return t(`event.duet.${kind}${bare[kind] ? ".bare" : ""}`, {
    name: seat && names[seat],
    target: names[/** @type {Seat} */ (target)],
    card,
    second,
    count: Math.abs(number),
    space: signed(space),
  });
}

/** Finished tricks lie face down, unless the table keeps them open.
 * @param {DuetView} view @param {boolean} open
 */
function logged({ events }, open) {
  const { plays } = onTable(events);
  return events.filter((event) => open || event.kind !== "play" || plays.includes(event));
}

/** @param {string} move @param {BySeat<string>} names */
function moveName(move, names) {
  const [, kind = "", target = ""] = move.split(" ");
  if (/\d/.test(kind)) return cardName(kind);
  if (kind === "resign") return t("page.give-up");
  return t(`page.duet.move.${target === "0" ? "stay" : kind}`, {
    card: /^[DRS]/.test(target) ? cardName(target) : "",
    name: names[/** @type {Seat} */ (target)],
    towards: names[Number(target) < 0 ? "A" : "B"],
    count: Math.abs(Number(target)),
  });
}

/** @param {DuetView} view */
function seatView({ hands, ...view }) {
  const legal = view.legal.filter((move) => move.startsWith("A"));
  const seen = (/** @type {GameEvent} */ event) =>
    event.kind === "give" && event.seat === "B" ? { ...event, cards: [] } : event;
  return { ...view, seat: "A", hand: hands?.A, legal, events: view.events.map(seen) };
}

/** @type {Renderer} */
export const look = {
  name: "duet",
  cooperative: true,
  mascot: artUrl("fairy"),
  aids: ["previews", "tracker"],
  stage,
  prompt,
  frames,
  describe,
  logged,
  moveName,
  ending: (result) => t(`result.duet.${result.reason}`, result),
  seatView,
  standing: (chance) => ({
    height: chance,
    text: t("page.duet.standing", { chance: percent(chance) }),
  }),
  lessons,
};
