// A game's puzzles: the next of each grade.

import { readProgress } from "../journey/progress.js";
import { h, range } from "../lib/dom.js";
import { gameText } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { settings } from "../lib/storage.js";
import { shared } from "../ui/art.js";
import { button, row } from "../ui/widgets.js";
import { ideaName } from "./practice.js";
import { puzzleAddress } from "./puzzle-progress.js";

const GRADES = /** @type {const} */ ([1, 2, 3]);

/** @param {string[]} parts @returns {Promise<PageScreen>} */
export async function puzzles(...parts) {
  const [game] = puzzleAddress(parts);
  const { puzzles: grades, due, puzzle_rating: points } = await readProgress(game);
  const sheet = game.sheets?.find(({ kind }) => kind === "puzzles");
  /** @param {Child} picture @param {`grade.${Puzzle["grade"]}`} kind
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
  const grade = (/** @type {Puzzle["grade"]} */ number) => {
    const prizes = game.art?.confetti ?? [shared.artUrl("fox")];
    const prize = (/** @type {number} */ index) =>
      h("img.art", { src: prizes[index % prizes.length], alt: "" });
    const { solved = 0, next = 1 } = grades[number] ?? {};
    const done = t("page.puzzle.solved", { count: solved });
    return card(range(number).map(prize), `grade.${number}`, done, `${number}/${next}`);
  };
  return {
    title: () => t("page.puzzles"),
    draw: () =>
      h(
        "div.page",
        {},
        h("p.motto", {}, gameText(game, "puzzles.about")),
        h(
          "section.panel.form",
          {},
          h("h2", {}, t("page.practice")),
          h(
            "p",
            {},
            due.length
              ? t("page.practice.due", {
                  ideas: due.map((idea) => ideaName(game, idea)).join(", "),
                })
              : t("page.practice.about"),
          ),
          !settings.child && h("p.about", {}, t("page.practice.rating", { points })),
          row(
            button(t("page.practice.start"), `practice/${game.name}`, {
              icon: "play",
              look: "primary",
            }),
          ),
        ),
        h("div.grades", {}, GRADES.map(grade)),
        sheet &&
          row(button(t("page.print.kind.puzzles"), `print/${sheet.name}`, { icon: "print" })),
      ),
  };
}
