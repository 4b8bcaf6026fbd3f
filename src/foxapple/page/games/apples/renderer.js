// Draws and animates 22 Apples, and puts its moves and events into words.

import { avatar, label, other, promptBar } from "../../js/board/parts.js";
import { h, range } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { fly, hop } from "../../js/lib/motion.js";
import { artUrl } from "./art.js";
import { basket, playerBaskets } from "./baskets.js";
import { COLOURS, parseMove, parseToken, squareIndex } from "./notation.js";
import { orchard } from "./orchard.js";
import { tokenName } from "./tokens.js";

const BARK = [196, 165];
const PICK = [523, 659];

/** @param {ApplesScene} scene */
function stage(scene) {
  const { near } = scene.players;
  return h(
    "div.stage.apples",
    { class: { roomy: scene.view.width === 5 } },
    playerBaskets(scene, other(near)),
    orchard(scene),
    playerBaskets(scene, near),
    promptBar(scene),
  );
}

/** @param {ApplesView} view @param {Names} names */
function prompt(view, names) {
  const dog = view.dog === null ? "place" : "dog";
  const task = view.position === null ? "row" : view.dog_to_move ? dog : "take";
  const name = names[view.to_act[0] ?? "A"];
  return view.legal.length ? t(`page.apples.do.${task}`) : t("page.waiting-for", { name });
}

/** @param {ApplesView} view @param {ApplesEvent} event @returns {Frame<ApplesView>[]} */
function frames(view, event) {
  if (!("square" in event) || view.position === null) return [];
  const { seat, square } = event;
  const index = squareIndex(square, view.width);
  if (event.kind === "dog") {
    const effect = () => hop(".dog image", 26);
    return [{ view: { ...view, dog: index }, effect, sound: BARK, after: 380 }];
  }
  const { colour, count } = parseToken(event.token);
  const effect = () => {
    hop(".picker image", 34);
    for (const apple of range(count)) {
      const flight = { art: artUrl(`apple-${colour}`), delay: apple * 55 };
      fly(`.square[data-move="${square}"]`, `[data-basket="${seat}${colour}"]`, flight);
    }
  };
  const cells = view.cells.map((cell, at) => (at === index ? null : cell));
  const picked = { ...view, cells, picker: index, beside: null };
  const filled = view.baskets[seat].map((had, at) => had + (COLOURS[at] === colour ? count : 0));
  return [
    { view: picked, effect, sound: PICK, after: 480 },
    { view: { ...picked, baskets: { ...view.baskets, [seat]: filled } }, after: 60 },
  ];
}

/** @param {ApplesEvent} event @param {Names} names */
function describe(event, names) {
  const own = event.seat === names.you && "square" in event && event.kind;
  return t(own ? `page.apples.you.${own}` : `event.apples.${event.kind}`, {
    name: names[event.seat],
    square: "square" in event ? event.square : "",
    token: "token" in event ? tokenName(event.token) : "",
  });
}

/** @param {ApplesView | null} before @param {ApplesView} after */
function describeChange(before, { beside }) {
  if (beside === null || before?.position) return;
  return t("page.apples.row-chosen", { row: beside + 1 });
}

/** @param {Outcome & {reason: ApplesReason}} outcome @param {Names} names */
function ending({ winners: [winner], reason }, names) {
  if (!winner) return t("result.apples.draw");
  const params = { winner: names[winner], loser: names[other(winner)] };
  if (winner === names.you) return t(`page.apples.won.${reason}`, params);
  const own = names.you && (reason === "overflow" || reason === "resigned") && reason;
  return t(own ? `page.apples.lost.${own}` : `result.apples.${reason}`, params);
}

/** Draw both players with their baskets as they ended. @param {ApplesView} view @param {Players} players */
function finale({ baskets, outcome }, players) {
  const harvest = (/** @type {Seat} */ seat) => {
    const won = outcome?.winners.includes(seat);
    const mood = outcome?.winners.length ? (won ? "happy" : "worried") : undefined;
    return h(
      "div.harvest",
      { class: { won } },
      avatar(players, seat, mood),
      h("bdi.name", {}, label(players, seat)),
      COLOURS.map((colour, at) => basket(`end-${seat}`, colour, baskets[seat][at])),
    );
  };
  return { picture: h("div.harvests", {}, [players.near, other(players.near)].map(harvest)) };
}

/** @param {string} text */
function moveName(text) {
  const move = parseMove(text);
  if (move.kind === "resign") return t("page.resign");
  return move.kind === "dog" ? t("page.apples.dog-to", { square: move.square }) : text;
}

/** @param {number} value seat A's @param {Names} names */
function standing(value, names) {
  const ahead = value > 0 ? "A" : "B";
  const key = ahead === names.you ? "page.apples.standing.you" : "page.apples.standing";
  const text = t(value ? key : "page.apples.standing.level", { name: names[ahead] });
  return { height: (value + 2) / 4, text };
}

/** @type {Renderer<ApplesView>} */
export const renderer = {
  stage,
  prompt,
  describe,
  describeChange,
  moveName,
  ending,
  finale,
  frames,
  standing,
};
