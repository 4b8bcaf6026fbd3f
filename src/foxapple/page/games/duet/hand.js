// The player's hand. A mouse or the keyboard looks at a card before it plays it; so does a finger,
// whose first tap lifts the card and whose second plays it.

import { markBadge, markWords } from "../../js/board/marks.js";
import { arrowKeys } from "../../js/board/parts.js";
import { redraw } from "../../js/lib/app.js";
import { h } from "../../js/lib/dom.js";
import { percent, t } from "../../js/lib/i18n.js";
import { art } from "./art.js";
import { cardFace, cardText } from "./cards.js";
import { cardMove } from "./notation.js";
import { pebble, spaceName } from "./spaces.js";

/** A hint marks every card that is this likely to run off the path. */
const LIKELY = 0.5;

/** @type {{card: string, moment: string, tapped: boolean} | null} */
let lifted = null;
let touching = false;

// A touch anywhere else puts the card back.
addEventListener("click", ({ target }) => {
  if (!lifted?.tapped || /** @type {Element} */ (target).closest(".held")) return;
  lifted = null;
  redraw();
});

/** Name the present turn, so that a lifted card sinks back after it.
 * @param {BoardView<DuetView>} view
 */
function moment(view) {
  return `${view.seat} ${view.phase} ${view.events.at(-1)?.n}`;
}

/** Return the card that the player is looking at. @param {BoardView<DuetView>} view */
export function liftedCard(view) {
  return lifted?.moment === moment(view) && view.hand?.includes(lifted.card) ? lifted : null;
}

/** @param {DuetScene} scene @param {string[]} cards */
export function hand(scene, cards) {
  const onkeydown = (/** @type {KeyboardEvent} */ event) => arrowKeys(event, "button", 1);
  const choosing = cards.some((card) => scene.view.legal.includes(cardMove(scene.view, card)));
  const first = cards.find((card) => scene.view.legal.includes(cardMove(scene.view, card)));
  return h(
    "div.hand",
    { role: "group", "aria-label": t("page.duet.hand"), class: { choosing }, onkeydown },
    cards.map((card) => held(scene, card, card === first)),
  );
}

/** @param {DuetScene} scene @param {string} card @param {boolean} first */
function held({ view, players, onMove, marked, marks, previews, evaluations }, card, first) {
  const move = cardMove(view, card);
  const legal = view.legal.includes(move);
  const suggested = marked?.includes(move);
  const lift = (tapped = false) => {
    lifted = { card, moment: moment(view), tapped };
  };
  const sink = () => {
    if (lifted?.card === card && !lifted.tapped) lifted = null;
  };
  const onclick = (/** @type {MouseEvent} */ { detail }) => {
    const tap = touching && detail > 0;
    if (tap && liftedCard(view)?.card !== card) {
      lift(true);
      if (legal || !view.legal.length) return;
    }
    if (tap && legal) lifted = null; // so that its text gives way to the coach's answer
    return onMove?.(move);
  };
  const preview = previews?.[move];
  const chance = evaluations?.[move]?.chance;
  // A chance takes the preview's place on the card, but never hides its warning.
  const off = Boolean(preview?.off) || (evaluations?.[move]?.risk ?? 0) >= LIKELY;
  const notes = [
    view.gift === card && t("page.duet.your-gift"),
    legal && onMove && t("page.legal"),
    suggested && t("page.suggested"),
    markWords(marks?.[move]),
    preview && previewText(preview, players.names),
    !preview && off && t("page.duet.preview.risk"),
    chance !== undefined && t("page.duet.standing", { chance: percent(chance) }),
  ];
  const flag =
    markBadge(marks?.[move]) ||
    (view.gift === card && h("span.flag", {}, art("ability-7"))) ||
    (chance !== undefined && h("span.flag", { class: { off } }, off && "!", percent(chance))) ||
    (preview && previewFlag(view, preview));
  return h(
    "button.held",
    {
      key: card,
      type: "button",
      "aria-label": [cardText(card, view), ...notes].filter(Boolean).join(" "),
      "data-move": move,
      "data-card": card,
      "data-mark": marks?.[move],
      "data-focus": first && Boolean(onMove),
      class: {
        legal,
        marked: suggested,
        lifted: liftedCard(view)?.card === card || view.gift === card,
      },
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        touching = event.pointerType !== "mouse";
      },
      onpointerenter: (/** @type {PointerEvent} */ e) => e.pointerType === "mouse" && lift(),
      onpointerleave: sink,
      onfocus: (/** @type {{target: Element}} */ e) => e.target.matches(":focus-visible") && lift(),
      onblur: sink,
      onclick,
    },
    cardFace(card, view, {}, flag),
  );
}

/** Say where the marker could go. @param {DuetPreview} preview @param {Names} names */
export function previewText({ lands, off, sure }, names) {
  const spaces = lands.map((space) => spaceName(space, names));
  const where = t(`page.duet.preview.${sure ? "sure" : "maybe"}`, { spaces });
  const danger = off && t(lands.length ? "page.duet.preview.risk" : "page.duet.preview.off");
  return [lands.length && where, danger].filter(Boolean).join(" ");
}

/** @param {BoardView<DuetView>} view @param {DuetPreview} preview */
function previewFlag(view, { lands, off, sure }) {
  const ends = lands.length > 2 ? [lands[0], lands[lands.length - 1]] : lands;
  const gem = sure && view.gems[lands[0]];
  return h("span.flag", { class: { off } }, off && "!", ends.map(pebble), gem && art("gem"));
}
