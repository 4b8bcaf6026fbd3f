// The rules' illustrations: the real cards and boards.

import { gameFacts } from "../../js/lib/api.js";
import { h } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { shared } from "../../js/ui/art.js";
import { art } from "./art.js";
import { cardFace } from "./cards.js";
import { forestPath } from "./path.js";
import { LEVELS } from "./setup.js";

/** @param {DuetBoard} board */
function path(board) {
  const cells = Object.entries(board.spaces);
  const spaces = cells.map(([space]) => Number(space));
  const gems = Object.fromEntries(cells.map(([space, cell]) => [space, Number(cell[0])]));
  const view = { board, gems, marker: 0, open: [Math.min(...spaces), Math.max(...spaces)] };
  return h("div.glade-still", {}, forestPath(view, { near: "A" }));
}

export async function pictures() {
  /** @type {DuetFacts} */
  const { boards } = await gameFacts("duet");
  const cards =
    (/** @type {string} */ list, abilities = false) =>
    () =>
      list.split(" ").map((card) => cardFace(card, { board: boards[1], switches: { abilities } }));
  const level = (/** @type {DuetLevel} */ name) =>
    h("figure", {}, path(boards[name]), h("figcaption", {}, t(`level.${name}`)));
  return {
    story: () => art("scene-duet", "scene"),
    goal: () => [shared.art("fox"), art("gem"), art("fairy")],
    cards: cards("D1 R4 S6 D10"),
    trick: cards("R8 S2"),
    path: () => path(boards[1]),
    abilities: cards("D1 R3 S5 D7 R9", true),
    boards: () => LEVELS.map(level),
  };
}
