// Draws and animates 22 Apples, and puts its moves and events into words.

import { lookedAt } from "../../js/board/looking.js";
import { avatar, label, other, promptBar } from "../../js/board/parts.js";
import { childAddressed } from "../../js/lib/child.js";
import { h } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { art } from "./art.js";
import { basket, playerBaskets } from "./baskets.js";
import { frames } from "./frames.js";
import { COLOURS, parseMove } from "./notation.js";
import { orchard } from "./orchard.js";
import { reaction, remark } from "./rivals.js";
import { takeOf, takeText } from "./takes.js";
import { tokenName } from "./tokens.js";

/** @param {ApplesScene} scene */
function stage(scene) {
  const { view, players, helped } = scene;
  const looked = helped ? lookedAt(view) : null;
  const take = looked && takeOf(view, looked.piece);
  const side = (/** @type {Seat} */ seat) =>
    playerBaskets(
      scene,
      seat,
      reaction(view, seat)?.mood,
      view.to_act.includes(seat) ? take : null,
    );
  const told = take && looked.tapped && !scene.instructing;
  const piece = art(view.dog_to_move ? "dog" : "picker");
  return h(
    "div.stage.apples",
    { class: { roomy: view.width === 5 } },
    side(other(players.near)),
    orchard(scene),
    side(players.near),
    promptBar(told ? { ...scene, prompt: takeText(view, take) } : scene, null, piece),
  );
}

/** @param {ApplesView} view @param {Names} names */
function prompt(view, names) {
  const dog = view.dog === null ? "place" : "dog";
  const take = childAddressed() ? "pick" : "take";
  const task = view.position === null ? "row" : view.dog_to_move ? dog : take;
  const name = names[view.to_act[0] ?? "A"];
  return view.legal.length ? t(`page.apples.do.${task}`) : t("page.waiting-for", { name });
}

/** Draw the basket that a rash take would overfill. @param {ApplesView} view @param {string} move */
function warning(view, move) {
  const take = takeOf(view, move);
  return take && h("div.warning-art", {}, basket("warning", take.colour, take.had, take.count));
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

/** @param {Json} board @param {Names} names */
function overview(board, names) {
  const view = /** @type {ApplesView} */ (/** @type {unknown} */ (board));
  const side = (/** @type {Seat} */ seat) => {
    const count = (/** @type {AppleColour} */ colour, /** @type {number} */ at) => {
      const count = view.baskets[seat][at];
      const said = { role: "img", "aria-label": t(`page.apples.basket.${colour}`, { count }) };
      return h("b", said, art(`apple-${colour}`), count);
    };
    const state = { role: "group", "aria-label": names[seat] };
    return h(
      "div.counts",
      { ...state, class: { active: view.to_act[0] === seat } },
      COLOURS.map(count),
    );
  };
  const field = orchard({ view });
  field.props.inert = true;
  return h("div.wall-board", {}, side("A"), field, side("B"));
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
  overview,
  frames,
  warning,
  remark,
  standing,
};
