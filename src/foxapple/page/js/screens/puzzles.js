// A game's puzzles: the next of each grade.

import { h, range } from "../lib/dom.js";
import { gameText } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { shared } from "../ui/art.js";
import { button, row } from "../ui/widgets.js";
import { PuzzleProgress, puzzleAddress } from "./puzzle-progress.js";

/** @type {PuzzleGrade[]} */
const GRADES = [1, 2, 3];

/** @param {string[]} parts @returns {Promise<PageScreen>} */
export async function puzzles(...parts) {
  const [game] = puzzleAddress(parts);
  const progress = await PuzzleProgress.read(game);
  const sheet = game.sheets?.find(({ kind }) => kind === "puzzles");
  /** @param {Child} picture @param {`grade.${PuzzleGrade}`} kind
   * @param {string} done @param {string} route
   */
  const card = (picture, kind, done, route) => {
    const title = gameText(game, `puzzle.${kind}`);
    return h(
      "section.panel.grade",
      {},
      h("div.grade-art", {}, picture),
      h("h2", {}, title),
      h("p", {}, gameText(game, `puzzle.${kind}.about`)),
      h("p.about", {}, done),
      button(t("page.puzzle.solve"), `puzzle/${game.name}/${route}`, {
        look: "primary",
        "aria-label": `${t("page.puzzle.solve")}: ${title}`,
      }),
    );
  };
  const grade = (/** @type {PuzzleGrade} */ number) => {
    const prizes = game.art?.confetti ?? [shared.artUrl("fox")];
    const prize = (/** @type {number} */ index) =>
      h("img.art", { src: prizes[index % prizes.length], alt: "" });
    const done = t("page.puzzle.solved", { count: progress.count(number) });
    return card(
      range(number).map(prize),
      `grade.${number}`,
      done,
      `${number}/${progress.next(number)}`,
    );
  };
  return {
    title: () => t("page.puzzles"),
    draw: () =>
      h(
        "div.page",
        {},
        h("p.motto", {}, gameText(game, "puzzles.about")),
        h("div.grades", {}, GRADES.map(grade)),
        sheet &&
          row(button(t("page.print.kind.puzzles"), `print/${sheet.name}`, { icon: "print" })),
      ),
  };
}
