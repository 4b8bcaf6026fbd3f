// The Duet's table: the path, the trick and the decree, the choices, and the hand.

import { markBadge, markWords } from "../../js/board/marks.js";
import { label, other, plate, promptBar, SEATS, shortLabel } from "../../js/board/parts.js";
import { h, range } from "../../js/lib/dom.js";
import { percent, say, t } from "../../js/lib/i18n.js";
import { image } from "../../js/ui/art.js";
import { button } from "../../js/ui/widgets.js";
import { art, artUrl, placeOf } from "./art.js";
import { abilityOf, cardFace, cardText } from "./cards.js";
import { hand, liftedCard, previewText } from "./hand.js";
import { cardMove, parseMove, suitOf } from "./notation.js";
import { openHands } from "./open-hands.js";
import { forestPath, standsUpright } from "./path.js";
import { gemsLeft } from "./remarks.js";
import { pebble, spaceName } from "./spaces.js";
import { tracker } from "./tracker.js";

const HAND = 11;

/** Chances that are all alike would only hide the cards. @param {DuetScene} scene */
function chancesDiffer({ evaluations = {} }) {
  const chances = Object.values(evaluations).map(({ chance }) => chance);
  return Math.max(...chances) - Math.min(...chances) >= 0.05;
}

/** @param {DuetScene} given */
export function stage(given) {
  const scene = chancesDiffer(given) ? given : { ...given, evaluations: undefined };
  const { view, players, curtain } = scene;
  const { near, names } = players;
  const lifted = curtain ? null : liftedCard(view);
  const preview = lifted && scene.previews?.[cardMove(view, lifted.card)];
  const moves = scene.onMove && !curtain ? view.legal.map(parseMove) : [];
  // Once a puzzle shows its answer, an unmarked "No swap" would only crowd the ways on.
  const answered = !view.hands && Object.values(scene.marks ?? {}).includes("best");
  const choices = moves
    .filter(isChoice)
    .filter(({ kind, text }) => !answered || kind !== "keep" || scene.marks?.[text]);
  const walks = new Map(
    moves.flatMap((move) => (move.kind === "move" ? [[view.marker + move.steps, move.text]] : [])),
  );
  const lands = preview?.lands ?? [...walks.keys()];
  const covers = (scene.marked ?? [])
    .map(parseMove)
    .flatMap((move) => (move.kind === "forest" ? [view.open[move.target === "A" ? 0 : 1]] : []));
  const onSpace = walks.size
    ? (/** @type {number} */ space) => scene.onMove?.(walks.get(space) ?? "")
    : undefined;
  const tracking = scene.aids?.includes("tracker") && !curtain && view.phase !== "pause";
  // A tap asks about a card, so the answer takes the prompt's place. A passing mouse adds to it.
  const about = lifted && [
    cardText(lifted.card, view),
    preview && ` ${previewText(preview, names)}`,
  ];
  const again = lifted && view.legal.includes(cardMove(view, lifted.card));
  const asked = h("span.card-text", {}, about, again && h("b", {}, t("page.duet.tap-again")));
  const telling = lifted && !lifted.tapped && (preview || abilityOf(lifted.card, view));
  // Words that come and go with the mouse would move the buttons as it heads for them.
  const tip = telling && !choices.length && h("span.card-text.tip", { "aria-hidden": true }, about);
  const legend = scene.evaluations && h("small.aside.legend", {}, t("page.duet.chances"));
  const doomed = view.unwinnable && h("small.aside", {}, say(view.unwinnable));
  const upright = standsUpright(view);
  const seat = (/** @type {Seat} */ at, /** @type {string} */ side) =>
    h(`div.seat.${side}`, { key: side }, plate(scene, at, backs(scene, at), mood(view)));
  const place = placeOf(view.stage?.id);
  const vista = h(
    "div.vista.measured",
    {},
    image(place.picture, "backdrop"),
    place.name === "cage" && art(isFreed(view) ? "captive-freed" : "captive", "captive"),
  );
  return h(
    "div.stage.duet",
    { class: { open: view.hands } },
    h(
      "div.glade",
      { class: { upright }, style: { "--ground-colour": place.ground } },
      seat(other(near), "far"),
      forestPath(view, { near, names, lands, covers, upright, onSpace }),
      !upright && vista,
      h("div.middle", {}, upright && vista, decree(view), trick(scene), facts(view)),
      seat(near, "near"),
    ),
    tracking && tracker(view),
    promptBar(
      {
        ...scene,
        prompt: lifted?.tapped
          ? [scene.instructing && scene.prompt, asked]
          : [scene.prompt, doomed, legend, tip],
      },
      choices.map((move, index) => choiceButton(scene, move, !index)),
      art("card-back"),
    ),
    h("div.hand-box", {}, curtain ?? hands(scene)),
  );
}

/** Any win frees the musician, except on the journey, where only the last does.
 * @param {BoardView<DuetView>} view
 */
export function isFreed({ outcome, stage }) {
  return Boolean(outcome?.winners.length) && (!stage || ["cage", "daily"].includes(stage.id));
}

/** @param {DuetScene} scene */
function hands(scene) {
  const { view } = scene;
  const faceDown = range(view.phase === "pause" && view.hand ? HAND : 0);
  if (faceDown.length)
    return h("div.hand", {}, ...faceDown.map(() => art("card-back", "card-back")));
  return view.hands ? openHands(scene, view.hands) : view.hand && hand(scene, view.hand);
}

/** Draw the backs of a hand that is not shown. @param {DuetScene} scene @param {Seat} seat */
function backs({ view, curtain }, seat) {
  if (view.hands || (view.hand && seat === view.seat && !curtain)) return null;
  const count = view.counts[seat];
  const fan = range(count).map((key) =>
    h("img", {
      key,
      src: artUrl("card-back"),
      alt: "",
      style: { "--turn": key - (count - 1) / 2 },
    }),
  );
  return h("span.backs", { role: "img", "aria-label": t("count.cards", { count }) }, fan);
}

/** A face shows only what everyone has seen: how the last trick went.
 * @param {DuetView} view @returns {Mood | undefined}
 */
function mood({ events, outcome }) {
  if (outcome) return outcome.winners.length ? "happy" : "worried";
  const kind = events.findLast(({ kind }) => ["gem", "off", "trick"].includes(kind))?.kind;
  return kind === "gem" ? "happy" : kind === "off" ? "worried" : undefined;
}

/** @param {DuetView} view */
function facts({ round, gems, tiles }) {
  const fact = (/** @type {"gem" | "forest"} */ name, /** @type {number} */ count) => {
    const words = t(`page.duet.left.${name}`, { count });
    return h(
      `span.fact.${name}`,
      { role: "img", "aria-label": words, title: words },
      art(name),
      count,
    );
  };
  return h(
    "div.facts",
    {},
    h("span.fact.round", {}, t("page.duet.round", { round })),
    fact("gem", gemsLeft({ gems })),
    fact("forest", tiles),
  );
}

/** @param {DuetView} view */
function decree(view) {
  const card = view.decree;
  return h(
    "div.decree",
    {},
    card ? cardFace(card, view, { key: card }) : art("card-back", "card-back"),
    h(
      "span.caption",
      {},
      t("page.duet.decree"),
      card && h("b", {}, t("page.duet.trump", { suit: t(`suit.${suitOf(card)}`) })),
    ),
  );
}

/** Return the cards on the table. A finished trick stays there until the next card is led.
 * @param {DuetEvent[]} events
 */
export function onTable(events) {
  /** @type {{plays: (DuetEvent & {cards: string[]})[], winner?: Seat}} */
  let table = { plays: [] };
  for (const event of events) {
    if (event.kind === "play" && table.winner) table = { plays: [] };
    if (event.kind === "play") table.plays.push(event);
    if (event.kind === "trick") table.winner = event.seat;
  }
  return table;
}

/** @param {DuetScene} scene */
function trick({ view, players, solving, marks = {} }) {
  const choosing = view.legal.length > 0 || Object.keys(marks).length > 0;
  const leading = choosing && view.phase === "play" && !view.trick.length;
  const cleared = solving && leading;
  const { plays, winner } = onTable(cleared ? [] : view.events);
  const slot = (/** @type {Seat} */ seat) => {
    const card = plays.find((play) => play.seat === seat)?.cards[0];
    return h(
      `div.slot.${seat === players.near ? "near" : "far"}`,
      { key: seat, "data-slot": seat, class: { won: winner === seat } },
      h("div.place", {}, card && cardFace(card, view, { key: card })),
      h("bdi.caption", {}, winner === seat && "★ ", shortLabel(players, seat)),
    );
  };
  const group = { role: "group", "aria-label": t("page.duet.trick") };
  return h("div.trick", { ...group, class: { done: winner, past: leading } }, SEATS.map(slot));
}

/** @typedef {DuetMove & {kind: "foxes" | "forest" | "move" | "keep"}} Choice */

/** Tell whether a move is made with a button. @param {DuetMove} move @returns {move is Choice} */
function isChoice(move) {
  return ["foxes", "forest", "move", "keep"].includes(move.kind);
}

/** Return a choice's words, and the space that they are about, if any.
 * @param {DuetView} view @param {Choice} move @param {Players} players
 * @returns {{words: string, space?: number}}
 */
function choiceLabel({ open, marker }, move, players) {
  if (move.kind === "keep") return { words: t("page.duet.choice.keep") };
  if (move.kind === "foxes") return { words: label(players, move.target) };
  if (move.kind !== "move") {
    return { words: t("page.duet.choice.forest"), space: open[move.target === "A" ? 0 : 1] };
  }
  const space = marker + move.steps;
  if (space < open[0] || space > open[1]) return { words: t("page.duet.choice.off") };
  return move.steps
    ? { words: t("page.duet.choice.move"), space }
    : { words: t("page.duet.choice.stay") };
}

/** @param {DuetScene} scene @param {Choice} move @param {boolean} first */
function choiceButton({ view, players, onMove, marked, marks, evaluations }, move, first) {
  const { words, space } = choiceLabel(view, move, players);
  const chance = evaluations?.[move.text]?.chance;
  const drawn = button(words, () => onMove?.(move.text), {
    key: move.text,
    look: "choice",
    "data-move": move.text,
    "data-focus": first,
    class: { legal: true, marked: marked?.includes(move.text) },
  });
  if (space !== undefined) {
    drawn.children.push(pebble(space), h("span.unseen", {}, spaceName(space, players.names)));
  }
  if (chance !== undefined) drawn.children.push(h("span", {}, `· ${percent(chance)}`));
  const badge = markBadge(marks?.[move.text]);
  if (badge)
    drawn.children.unshift(badge, h("span.unseen", {}, `${markWords(marks?.[move.text])}: `));
  if (move.kind === "move" && view.gems[view.marker + move.steps]) {
    drawn.children.push(h("img.art", { src: artUrl("gem"), alt: t("count.gems", { count: 1 }) }));
  }
  return drawn;
}
