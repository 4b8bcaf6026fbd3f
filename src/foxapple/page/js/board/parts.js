// What all boards share: seats, the players' plates and the prompt.

import { childListens } from "../lib/child.js";
import { h } from "../lib/dom.js";
import { allGames } from "../lib/games.js";
import { say, t } from "../lib/i18n.js";
import { image, pictureUrl, shared } from "../ui/art.js";
import { avatarArt } from "../ui/portrait.js";

/** @type {Seat[]} */
export const SEATS = ["A", "B"];

/** @param {Seat} seat @returns {Seat} */
export function other(seat) {
  return seat === "A" ? "B" : "A";
}

/** Players who gave no name get one from the catalogue.
 * @param {Partial<Pick<TableFields, "partner" | "seat" | "stage" | "game">> &
 *   {names?: Partial<BySeat<string | null>>, bots?: Players["bots"]}} table
 * @param {Seat} [near]
 * @returns {Players}
 */
export function playersOf({ names = {}, bots = {}, partner, seat, stage, game }, near = "A") {
  const rival = stage?.rival ? stage : null;
  const name = (/** @type {Seat} */ at) => {
    const bot = bots[at];
    if (bot) return rival ? say(rival.title) : t(`bot.${bot}`);
    return names[at] || t(bots[other(at)] ? "page.player" : `player.${at}`);
  };
  const alone = seat !== null && (bots[other(near)] || partner === "friend");
  const faces = allGames().find(({ name }) => name === game)?.art?.faces;
  const face = rival ? pictureUrl(rival.picture) : faces?.[bots.A ?? bots.B ?? ""];
  return { names: { A: name("A"), B: name("B"), you: alone ? near : undefined }, bots, face, near };
}

/** Return what a seat is labelled with: a name, or "You" for one who has given none.
 * @param {Players} players @param {Seat} seat
 */
export function label({ names }, seat) {
  return names.you === seat && names[seat] === t("page.player") ? t("page.you") : names[seat];
}

/** Return a label for a narrow place, where the catalogue's names would be cut to the same word.
 * @param {Players} players @param {Seat} seat
 */
export function shortLabel(players, seat) {
  const [name, bot] = [label(players, seat), players.bots[seat]];
  if (bot && bot !== "owl" && !players.face) return t("page.bot.short");
  return name === t(`player.${seat}`) ? seat : name;
}

/** Draw a player's picture: a bot's face, else their avatar or a letter.
 * @param {Players} players @param {Seat} seat @param {Mood} [mood]
 */
export function avatar(players, seat, mood) {
  const { names, bots, face, avatars } = players;
  const letter = names[seat] === t(`player.${seat}`) ? seat : [...names[seat]][0]?.toUpperCase();
  const chosen = avatars?.[seat] || (names[seat] === t("page.player") ? "fox" : undefined);
  const expression = (face ?? shared.artUrl("bot")).replace(/(?=\.svg$)/, mood ? `-${mood}` : "");
  return h(
    `span.avatar.seat-${seat}`,
    { "aria-hidden": true, "data-mood": mood },
    bots[seat] ? image(expression, "art.bot") : avatarArt(chosen, mood) || letter,
    mood && shared.art(`mood-${mood}`, "mood"),
  );
}

/** Draw a player's picture and name.
 * @param {Scene} scene @param {Seat} seat @param {Child} [detail] @param {Mood} [mood]
 */
export function plate({ view, players, tags }, seat, detail, mood) {
  return h(
    "div.plate",
    { class: { active: view.to_act.includes(seat) }, "data-seat": seat },
    avatar(players, seat, mood),
    h("span.who", {}, h("bdi.name", {}, label(players, seat)), detail),
    tags?.[seat],
  );
}

/** Tell a game so far, line by line.
 * @param {Renderer} renderer @param {GameView} view @param {Names} names @returns {Line[]}
 */
export function linesOf(renderer, view, names) {
  const line = (/** @type {GameEvent} */ e) => ({ ...e, text: renderer.describe(e, names) });
  return renderer.lines?.(view, names) ?? view.events.map(line);
}

/** @param {Scene} scene @param {Child} [choices] the game's own buttons
 * @param {Child} [piece] a picture of what is to be moved, for a child
 */
export function promptBar({ prompt, actions, view, players }, choices, piece) {
  const [seat] = view.to_act;
  const cue =
    childListens() &&
    seat &&
    h(
      "span.cue",
      {},
      avatar(players, seat),
      view.legal.length > 0 && [shared.art("pointing", "pointing"), piece],
    );
  return h(
    "div.prompt-bar",
    { class: { yours: view.legal.length } },
    cue,
    h("div.prompt", { tabindex: 0 }, prompt),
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
