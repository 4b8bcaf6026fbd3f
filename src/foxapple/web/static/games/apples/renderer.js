// How 22 Apples looks, moves and reads on the page.

import { other, promptBar } from "../../js/board/parts.js";
import { h, range } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { fly, hop } from "../../js/lib/motion.js";
import { artUrl } from "./art.js";
import { picking } from "./baskets.js";
import { lessons } from "./lessons.js";
import { orchard } from "./orchard.js";
import { squareIndex, tokenName } from "./tokens.js";

/** @param {Scene<ApplesView>} scene */
function stage(scene) {
  const { near } = scene.players;
  return h(
    "div.stage.apples",
    { class: { roomy: scene.view.width === 5 } },
    picking(scene, other(near)),
    h("div.field-box", {}, orchard(scene)),
    picking(scene, near),
    promptBar(scene),
  );
}

/** @param {ApplesView} view @param {BySeat<string>} names */
function prompt(view, names) {
  const dog = view.dog === null ? "place" : "dog";
  const task = view.position === null ? "row" : view.dog_to_move ? dog : "take";
  const name = names[view.to_act[0] ?? "A"];
  return view.legal.length ? t(`page.apples.do.${task}`) : t("page.waiting-for", { name });
}

/** @param {ApplesView} view @param {GameEvent} event @returns {Frame<ApplesView>[]} */
function frames(view, { kind, seat = "A", square, token }) {
  if (!square || view.position === null) return [];
  const index = squareIndex(square, view.width);
  if (kind === "dog") {
    const effect = () => hop(".dog image", 26);
    return [{ view: { ...view, dog: index }, effect, sound: "dog", after: 380 }];
  }
  const [colour, count] = [token[0], Number(token[1])];
  const effect = () => {
    hop(".picker image", 34);
    for (const apple of range(count)) {
      const look = { art: artUrl(`apple-${colour}`), delay: apple * 55 };
      fly(`.square[data-move="${square}"]`, `[data-basket="${seat}${colour}"] svg`, look);
    }
  };
  const cells = view.cells.map((cell, at) => (at === index ? null : cell));
  const picked = { ...view, cells, picker: index, beside: null };
  const basket = view.baskets[seat].map((had, at) => had + ("gr"[at] === colour ? count : 0));
  return [
    { view: picked, effect, sound: "pick", after: 480 },
    { view: { ...picked, baskets: { ...view.baskets, [seat]: basket } }, after: 60 },
  ];
}

/** @param {Json} result @param {BySeat<string>} names */
function ending(result, names) {
  /** @type {Seat | null} */
  const winner = result.winner;
  if (!winner) return t("result.apples.draw");
  return t(`result.apples.${result.reason}`, {
    winner: names[winner],
    loser: names[other(winner)],
  });
}

/** @param {string} move */
function moveName(move) {
  if (move.endsWith("resign")) return t("page.resign");
  return move.startsWith("@") ? t("page.apples.dog-to", { square: move.slice(1) }) : move;
}

/** @param {number} value seat A's @param {BySeat<string>} names */
function standing(value, names) {
  const params = { name: value > 0 ? names.A : names.B, count: Math.abs(value) };
  const text = t(value ? "page.apples.standing" : "page.apples.standing.level", params);
  return { height: (value + 2) / 4, text };
}

/** @type {Renderer} */
export const look = {
  name: "apples",
  cooperative: false,
  mascot: artUrl("picker"),
  aids: ["outcomes"],
  stage,
  prompt,
  frames,
  describe: ({ kind, seat = "A", square, token }, names) =>
    t(`event.apples.${kind}`, { name: names[seat], square, token: token && tokenName(token) }),
  logged: (view) => view.events,
  moveName,
  ending,
  seatView: (view) => ({ ...view, legal: view.to_act.includes("A") ? view.legal : [] }),
  standing,
  lessons,
};
