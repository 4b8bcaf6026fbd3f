// The toy in the page: as little as a game can have.

import { plate, promptBar, SEATS } from "../../js/board/parts.js";
import { h } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { button, row } from "../../js/ui/widgets.js";

/**
 * @typedef {GameEvent & {kind: "play" | "trick" | "tie" | "resign", seat: Seat, card: string}} ToyEvent
 * @typedef {GameView<ToyEvent, "tricks" | "resigned"> & {
 *   low: boolean, hands: BySeat<(string | null)[]>, led: string | null, tricks: BySeat<number>,
 * }} ToyView
 */

/** @param {Scene<ToyView>} scene @param {Seat} seat */
function hand({ view, onMove }, seat) {
  const cardButton = (/** @type {string} */ card) => {
    const move = `${seat} ${card}`;
    const legal = view.legal.includes(move);
    return button(card, () => onMove?.(move), { key: card, "data-move": move, class: { legal } });
  };
  return row(view.hands[seat].map((card) => card && cardButton(card)));
}

/** @type {Renderer<ToyView>} */
const renderer = {
  stage: (scene) =>
    h(
      "div.stage",
      {},
      SEATS.map((seat) => plate(scene, seat, scene.view.tricks[seat])),
      h("p", {}, scene.view.led),
      promptBar(scene),
      scene.curtain ?? SEATS.map((seat) => hand(scene, seat)),
    ),
  prompt: ({ legal, to_act }, names) =>
    legal.length ? t("page.toy.do") : t("page.waiting-for", { name: names[to_act[0]] }),
  describe: ({ kind, seat, card }, names) => t(`event.toy.${kind}`, { name: names[seat], card }),
  moveName: (move) => move.slice(2),
  ending: ({ winners: [winner], reason }, names) =>
    winner ? t(`result.toy.${reason}`, { name: names[winner] }) : t("result.toy.draw"),
};

/** @type {Game<ToyView>} */
export const toy = { cooperative: false, secret: true, renderer: async () => renderer };
