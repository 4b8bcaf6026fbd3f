// The player's hand. A card that is looked at lifts, and is explained.

import { lookedAt, lookingProps } from "../../js/board/looking.js";
import { markBadge, markWords } from "../../js/board/marks.js";
import { arrowKeys } from "../../js/board/parts.js";
import { h } from "../../js/lib/dom.js";
import { percent, t } from "../../js/lib/i18n.js";
import { hush, speak } from "../../js/lib/voice.js";
import { art } from "./art.js";
import { cardFace, cardText } from "./cards.js";
import { cardMove } from "./notation.js";
import { pebble, spaceName } from "./spaces.js";

/** A hint marks every card that is this likely to run off the path. */
const LIKELY = 0.5;

/** Return the card that the player is looking at. @param {BoardView<DuetView>} view */
export function liftedCard(view) {
  const looked = lookedAt(view);
  return looked && view.hand?.includes(looked.piece) ? { ...looked, card: looked.piece } : null;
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
  const onTapped = () => {
    hush();
    // A partner who is a person might overhear.
    if (Object.keys(players.bots).length) void speak(cardText(card, view));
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
      ...lookingProps(view, card, move, { onMove, twoTaps: true, onTapped }),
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
