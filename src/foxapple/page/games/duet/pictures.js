// The rules' illustrations: the real cards and boards.

import { gameFacts } from "../../js/lib/api.js";
import { h } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { shared } from "../../js/ui/art.js";
import { art } from "./art.js";
import { cardFace } from "./cards.js";
import { boardPicture } from "./path.js";
import { LEVELS } from "./setup.js";

export async function pictures() {
  /** @type {DuetFacts} */
  const { boards } = await gameFacts("duet");
  const cards =
    (/** @type {string} */ list, abilities = false) =>
    () =>
      list.split(" ").map((card) => cardFace(card, { board: boards[1], switches: { abilities } }));
  const level = (/** @type {DuetLevel} */ name) =>
    h("figure", {}, boardPicture(boards[name]), h("figcaption", {}, t(`level.${name}`)));
  return {
    story: () => art("scene-duet", "scene"),
    goal: () => [shared.art("fox"), art("gem"), art("fairy")],
    cards: cards("D1 R4 S6 D10"),
    trick: cards("R8 S2"),
    path: () => boardPicture(boards[1]),
    abilities: cards("D1 R3 S5 D7 R9", true),
    boards: () => LEVELS.map(level),
  };
}
