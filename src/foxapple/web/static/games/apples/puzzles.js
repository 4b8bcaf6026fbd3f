// The puzzles' menu, and the progress that is kept for each visitor.

import { preferences } from "../../js/lib/api.js";
import { h, range } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { today } from "../../js/table/start.js";
import { shared } from "../../js/ui/art.js";
import { button, row } from "../../js/ui/widgets.js";
import { art } from "./art.js";

/** @type {ApplesGrade[]} */
const GRADES = [1, 2, 3];

/** For each grade, how many puzzles have been solved in order; and the daily ones' run.
 * @typedef {{grades: Record<string, number>, daily?: string, streak: number}} Progress
 */

/** @returns {Promise<Progress>} */
async function readProgress() {
  return { grades: {}, streak: 0, ...(await preferences.read("puzzles")) };
}

/** Return the run of daily puzzles, unless a missed day has ended it. @param {Progress} progress */
function streakOf({ daily, streak }) {
  const days = (Date.parse(today()) - Date.parse(daily ?? "")) / 86_400_000;
  return days <= 1 ? streak : 0;
}

/** @param {string} grade or "daily" @param {number} number */
export async function noteSolved(grade, number) {
  const progress = await readProgress();
  if (grade !== "daily") progress.grades[grade] = Math.max(progress.grades[grade] ?? 0, number);
  else if (progress.daily !== today()) {
    Object.assign(progress, { streak: streakOf(progress) + 1, daily: today() });
  }
  await preferences.write("puzzles", progress);
}

/** @returns {Promise<PageScreen>} */
export async function puzzles() {
  const progress = await readProgress();
  /** @param {Child} picture @param {"daily" | `grade.${ApplesGrade}`} kind
   * @param {string} done @param {string} route
   */
  const card = (picture, kind, done, route) =>
    h(
      "section.panel.grade",
      {},
      h("div.grade-art", {}, picture),
      h("h2", {}, t(`page.puzzle.${kind}`)),
      h("p", {}, t(`page.puzzle.${kind}.about`)),
      h("p.about", {}, done),
      button(t("page.puzzle.solve"), route, {
        look: "primary",
        "aria-label": `${t("page.puzzle.solve")}: ${t(`page.puzzle.${kind}`)}`,
      }),
    );
  const grade = (/** @type {ApplesGrade} */ number) => {
    const count = progress.grades[number] ?? 0;
    const apples = range(number).map((index) => art(`apple-${"rg"[index % 2]}`));
    const done = t("page.puzzle.solved", { count });
    return card(apples, `grade.${number}`, done, `puzzle/${number}/${count + 1}`);
  };
  const daily = () => {
    const streak = t("page.puzzle.streak", { count: streakOf(progress) });
    const done = progress.daily === today() ? `${t("page.puzzle.today")} ${streak}` : streak;
    return card(shared.art("trophy"), "daily", done, "puzzle/daily");
  };
  return {
    title: () => t("page.puzzles"),
    draw: () =>
      h(
        "div.page",
        {},
        h("p.motto", {}, t("page.puzzles.about")),
        h("div.grades", {}, daily(), GRADES.map(grade)),
        row(button(t("page.print.puzzles"), "print/puzzles", { icon: "print" })),
      ),
  };
}
