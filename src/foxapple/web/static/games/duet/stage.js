// The Duet's table: the path, the trick and the decree, the choices, and the hand.

import { other, plate, promptBar, SEATS } from "../../js/board/parts.js";
import { h, range } from "../../js/lib/dom.js";
import { percent, signed, t } from "../../js/lib/i18n.js";
import { button } from "../../js/ui/widgets.js";
import { art, artUrl } from "./art.js";
import { abilityOf, cardChip, cardFace, cardText } from "./cards.js";
import { cardMove, hand, liftedCard, previewText } from "./hand.js";
import { forestPath } from "./path.js";
import { tracker } from "./tracker.js";

const HAND = 11;

/** @param {Scene<DuetView>} scene */
export function stage(scene) {
  const { view, players, curtain } = scene;
  const { near } = players;
  const lifted = curtain ? null : liftedCard(view);
  const preview = lifted && scene.previews?.[cardMove(view, lifted.card)];
  const choices =
    scene.onMove && !curtain ? view.legal.filter((move) => !/\b[DRS]\d/.test(move)) : [];
  const walks = choices.filter((move) => move.includes("move"));
  const lands = preview?.lands ?? walks.map((move) => landing(view, move));
  const onSpace = walks.length
    ? (/** @type {number} */ space) => scene.onMove?.(`${view.seat} move ${space - view.marker}`)
    : undefined;
  // A tap asks about a card, so the answer takes the prompt's place. A passing mouse does not.
  const about = lifted && [cardText(lifted.card, view), preview && ` ${previewText(preview)}`];
  const again = lifted && view.legal.includes(cardMove(view, lifted.card));
  const asked = h("span.card-text", {}, about, again && h("b", {}, t("page.duet.tap-again")));
  const telling = lifted && !lifted.tapped && (preview || abilityOf(lifted.card, view));
  const tip = telling && h("p.tip", { "aria-hidden": true }, about);
  const seat = (/** @type {Seat} */ at, /** @type {string} */ place) =>
    h(`div.seat.${place}`, { key: place }, plate(scene, at, cardCount(view, at)));
  return h(
    "div.stage.duet",
    { class: { open: view.hands } },
    h(
      "div.glade",
      {},
      seat(other(near), "far"),
      facts(view),
      h("div.path-box", {}, forestPath(view, { near, lands, onSpace })),
      h("div.middle", {}, decree(view), trick(scene), scene.tracker && !curtain && tracker(view)),
      seat(near, "near"),
      tip,
    ),
    promptBar(
      lifted?.tapped ? { ...scene, prompt: asked } : scene,
      choices.map((move, index) => choice(scene, move, !index)),
    ),
    h("div.hand-box", {}, curtain ?? hands(scene)),
  );
}

/** @param {Scene<DuetView>} scene */
function hands(scene) {
  const { view, players, marked } = scene;
  const faceDown = range(view.phase === "pause" && view.hand ? HAND : 0);
  if (faceDown.length)
    return h("div.hand", {}, ...faceDown.map(() => art("card-back", "card-back")));
  if (!view.hands) return view.hand && hand(scene, view.hand);
  const openHand = (/** @type {Seat} */ seat) => {
    const isMarked = (/** @type {string} */ card) =>
      marked?.some((move) => move.startsWith(seat) && move.endsWith(` ${card}`));
    const chips = view.hands?.[seat].map((c) => cardChip(c, { class: { marked: isMarked(c) } }));
    return h(
      "div.open-hand",
      {},
      h("bdi.name", {}, players.names[seat]),
      h("div.chips", {}, chips),
    );
  };
  return [other(players.near), players.near].map(openHand);
}

/** @param {DuetView} view @param {Seat} seat */
function cardCount({ counts }, seat) {
  return h("small", {}, t("count.cards", { count: counts[seat] }));
}

/** @param {DuetView} view */
function facts({ round, gems, tiles }) {
  const left = Object.values(gems).reduce((sum, count) => sum + count, 0);
  const fact = (/** @type {string} */ name, /** @type {number} */ count) => {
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
      card && h("b", {}, t("page.duet.trump", { suit: t(`suit.${card[0]}`) })),
    ),
  );
}

/** The cards on the table: a finished trick stays there until the next card is led.
 * @param {GameEvent[]} events
 */
export function onTable(events) {
  /** @type {{plays: GameEvent[], winner?: Seat}} */
  let table = { plays: [] };
  for (const event of events) {
    if (event.kind === "play" && table.winner) table = { plays: [] };
    if (event.kind === "play") table.plays.push(event);
    if (event.kind === "trick") table.winner = event.seat;
  }
  return table;
}

/** @param {Scene<DuetView>} scene */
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

/** @param {DuetView} view @param {string} move */
function landing(view, move) {
  return view.marker + Number(move.split(" ")[2]);
}

/** A move that is no card. @param {Scene<DuetView>} scene @param {string} move @param {boolean} first */
function choice({ view, players, onMove, marked, outcomes }, move, first) {
  const [, kind, target] = move.split(" ");
  const end = /** @type {Seat} */ (target);
  const space = kind === "forest" ? (view.open[end === "A" ? 0 : 1] ?? 0) : landing(view, move);
  const off = space < (view.open[0] ?? 0) || space > (view.open[1] ?? 0);
  const walk = off ? "off" : space === view.marker ? "stay" : "move";
  const params = { name: players.names[end], space: signed(space) };
  const label = t(`page.duet.choice.${kind === "move" ? walk : kind}`, params);
  const chance = outcomes?.[move]?.chance;
  const text = chance === undefined ? label : `${label} · ${percent(chance)}`;
  const drawn = button(text, () => onMove?.(move), {
    key: move,
    look: "choice",
    "data-move": move,
    "data-focus": first,
    class: { legal: true, marked: marked?.includes(move) },
  });
  if (kind === "move" && view.gems[space]) {
    drawn.children.push(h("img.art", { src: artUrl("gem"), alt: t("count.gems", { count: 1 }) }));
  }
  return drawn;
}
