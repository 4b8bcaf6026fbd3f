// What all boards share: seats, the players' plates and the prompt.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { shared } from "../ui/art.js";
import { avatarArt } from "../ui/portrait.js";

/** @type {Seat[]} */
export const SEATS = ["A", "B"];

/** @param {Seat} seat @returns {Seat} */
export function other(seat) {
  return seat === "A" ? "B" : "A";
}

/** Players who gave no name get one from the catalogue.
 * @param {{names?: Partial<BySeat<string | null>>, bots?: Players["bots"]}} table
 * @param {Seat} [near]
 * @returns {Players}
 */
export function playersOf({ names = {}, bots = {} }, near = "A") {
  const name = (/** @type {Seat} */ seat) => {
    const bot = bots[seat];
    if (bot) return t(`bot.${bot}`);
    return names[seat] || t(bots[other(seat)] ? "page.player" : `player.${seat}`);
  };
  return { names: { A: name("A"), B: name("B") }, bots, near };
}

/** Draw a player's picture: the owl for a bot, else their avatar or a letter.
 * @param {Players} players @param {Seat} seat
 */
export function avatar(players, seat) {
  const name = players.names[seat];
  const letter = name === t(`player.${seat}`) ? seat : [...name][0]?.toUpperCase();
  const face = players.bots[seat]
    ? shared.art("bot")
    : avatarArt(players.avatars?.[seat]) || letter;
  return h(`span.avatar.seat-${seat}`, { "aria-hidden": true }, face);
}

/** Draw a player's picture and name.
 * @param {Scene} scene @param {Seat} seat @param {Child} [detail]
 */
export function plate({ view, players, tags }, seat, detail) {
  return h(
    "div.plate",
    { class: { active: view.to_act.includes(seat) }, "data-seat": seat },
    avatar(players, seat),
    h("span.who", {}, h("bdi.name", {}, players.names[seat]), detail),
    tags?.[seat],
  );
}

/** @param {Scene} scene @param {Child} [choices] the game's own buttons */
export function promptBar({ prompt, actions, view }, choices) {
  return h(
    "div.prompt-bar",
    { class: { yours: view.legal.length } },
    h("div.prompt", { tabindex: -1 }, prompt),
    h("div.actions", {}, choices, actions),
  );
}

/** Draw the coach's words, with the owl beside them. @param {Child[]} words */
export function coachSays(...words) {
  return h("span.coach", {}, shared.art("bot"), h("span", {}, words));
}

/** Draw a line that shows only if a search takes long, as the first one after installing does. */
export function warmingUp() {
  return h("small.late", {}, t("page.warming-up"));
}

/** Move the focus among a group's controls with the arrow keys.
 * @param {KeyboardEvent} event @param {string} selector the controls @param {number} width of a row
 */
export function arrowKeys(event, selector, width) {
  const group = /** @type {Element} */ (event.currentTarget);
  const controls = /** @type {HTMLElement[]} */ ([...group.querySelectorAll(selector)]);
  const at = controls.indexOf(/** @type {HTMLElement} */ (event.target));
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  if (!step || at < 0) return;
  event.preventDefault();
  controls[at + step]?.focus();
}
