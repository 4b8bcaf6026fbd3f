// The Duet's table: the path, the trick and the decree, the choices, and the hand.

import { markBadge, markWords } from "../../js/board/marks.js";
import { other, plate, promptBar, SEATS } from "../../js/board/parts.js";
import { h, range } from "../../js/lib/dom.js";
import { percent, signed, t } from "../../js/lib/i18n.js";
import { button } from "../../js/ui/widgets.js";
import { art, artUrl } from "./art.js";
import { abilityOf, cardFace, cardText } from "./cards.js";
import { hand, liftedCard, previewText } from "./hand.js";
import { cardMove, parseMove, suitOf } from "./notation.js";
import { openHands } from "./open-hands.js";
import { forestPath, standsUpright } from "./path.js";
import { tracker } from "./tracker.js";

const HAND = 11;

/** @param {DuetScene} scene */
export function stage(scene) {
  const { view, players, curtain } = scene;
  const { near } = players;
  const lifted = curtain ? null : liftedCard(view);
  const preview = lifted && scene.previews?.[cardMove(view, lifted.card)];
  const moves = scene.onMove && !curtain ? view.legal.map(parseMove) : [];
  const choices = moves.filter(isChoice);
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
  const about = lifted && [cardText(lifted.card, view), preview && ` ${previewText(preview)}`];
  const again = lifted && view.legal.includes(cardMove(view, lifted.card));
  const asked = h("span.card-text", {}, about, again && h("b", {}, t("page.duet.tap-again")));
  const telling = lifted && !lifted.tapped && (preview || abilityOf(lifted.card, view));
  const tip = telling && h("span.card-text.tip", { "aria-hidden": true }, about);
  const upright = standsUpright(view);
  const seat = (/** @type {Seat} */ at, /** @type {string} */ place) =>
    h(`div.seat.${place}`, { key: place }, plate(scene, at, cardCount(view, at)));
  return h(
    "div.stage.duet",
    { class: { open: view.hands } },
    h(
      "div.glade",
      { class: { upright } },
      seat(other(near), "far"),
      forestPath(view, { near, lands, covers, upright, onSpace }),
      h("div.middle", {}, decree(view), trick(scene), facts(view)),
      seat(near, "near"),
    ),
    tracking && tracker(view),
    promptBar(
      { ...scene, prompt: lifted?.tapped ? asked : [scene.prompt, tip] },
      choices.map((move, index) => choiceButton(scene, move, !index)),
    ),
    h("div.hand-box", {}, curtain ?? hands(scene)),
  );
}

/** @param {DuetScene} scene */
function hands(scene) {
  const { view } = scene;
  const faceDown = range(view.phase === "pause" && view.hand ? HAND : 0);
  if (faceDown.length)
    return h("div.hand", {}, ...faceDown.map(() => art("card-back", "card-back")));
  return view.hands ? openHands(scene, view.hands) : view.hand && hand(scene, view.hand);
}

/** @param {DuetView} view @param {Seat} seat */
function cardCount({ counts }, seat) {
  return h("small", {}, t("count.cards", { count: counts[seat] }));
}

/** @param {DuetView} view */
function facts({ round, gems, tiles }) {
  const left = Object.values(gems).reduce((sum, count) => sum + count, 0);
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
    fact("gem", left),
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
function trick({ view, players }) {
  const { plays, winner } = onTable(view.events);
  const slot = (/** @type {Seat} */ seat) => {
    const card = plays.find((play) => play.seat === seat)?.cards[0];
    return h(
      `div.slot.${seat === players.near ? "near" : "far"}`,
      { key: seat, "data-slot": seat, class: { won: winner === seat } },
      h("div.place", {}, card && cardFace(card, view, { key: card })),
      h("bdi.caption", {}, winner === seat && "★ ", players.names[seat]),
    );
  };
  const label = { role: "group", "aria-label": t("page.duet.trick") };
  return h("div.trick", { ...label, class: { done: winner } }, SEATS.map(slot));
}

/** @typedef {DuetMove & {kind: "foxes" | "forest" | "move" | "keep"}} Choice */

/** Tell whether a move is made with a button. @param {DuetMove} move @returns {move is Choice} */
function isChoice(move) {
  return ["foxes", "forest", "move", "keep"].includes(move.kind);
}

/** @param {DuetView} view @param {Choice} move @param {BySeat<string>} names */
function choiceLabel({ open, marker }, move, names) {
  if (move.kind === "keep") return t("page.duet.choice.keep");
  if (move.kind !== "move") {
    const space = signed(open[move.target === "A" ? 0 : 1]);
    return t(`page.duet.choice.${move.kind}`, { name: names[move.target], space });
  }
  const space = marker + move.steps;
  const walk = space < open[0] || space > open[1] ? "off" : move.steps ? "move" : "stay";
  return t(`page.duet.choice.${walk}`, { space: signed(space) });
}

/** @param {DuetScene} scene @param {Choice} move @param {boolean} first */
function choiceButton({ view, players, onMove, marked, marks, evaluations }, move, first) {
  const label = choiceLabel(view, move, players.names);
  const chance = evaluations?.[move.text]?.chance;
  const text = chance === undefined ? label : `${label} · ${percent(chance)}`;
  const drawn = button(text, () => onMove?.(move.text), {
    key: move.text,
    look: "choice",
    "data-move": move.text,
    "data-focus": first,
    class: { legal: true, marked: marked?.includes(move.text) },
  });
  const badge = markBadge(marks?.[move.text]);
  if (badge)
    drawn.children.unshift(badge, h("span.unseen", {}, `${markWords(marks?.[move.text])}: `));
  if (move.kind === "move" && view.gems[view.marker + move.steps]) {
    drawn.children.push(h("img.art", { src: artUrl("gem"), alt: t("count.gems", { count: 1 }) }));
  }
  return drawn;
}
