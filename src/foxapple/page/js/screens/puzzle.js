// One numbered puzzle of any game, or that of a day.

import { tool } from "../board/layout.js";
import { ONWARD } from "../board/study.js";
import { get } from "../lib/api.js";
import { setAddress } from "../lib/app.js";
import { gameText } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { today } from "../table/start.js";
import { button } from "../ui/widgets.js";
import { noteSolved, puzzleAddress } from "./puzzle-progress.js";
import { openRiddle } from "./riddle.js";

/** @param {string[]} parts the game, then a grade and a number, or "daily" and a date */
export async function puzzle(...parts) {
  const [game, wishedKind = "daily", wished = ""] = puzzleAddress(parts);
  const daily = wishedKind === "daily";
  const [kind, which] = daily
    ? [wishedKind, wished || today()]
    : [wishedKind, wished || 1].map(Number).map(String);
  const route = daily ? `daily?date=${encodeURIComponent(which)}` : `${kind}/${which}`;
  /** @type {Promise<Puzzle>} */
  const asked = get(`games/${game.name}/puzzles/${route}`, null, { search: true });
  const menu = `puzzles/${game.name}`;
  return openRiddle(game, asked, ({ grade, number }) => {
    // With its date in the address, the day's puzzle is still that day's after midnight.
    setAddress(`puzzle/${game.name}/${kind}/${which}`);
    return {
      kind,
      which,
      title: () =>
        daily ? t("page.puzzle.daily") : `${gameText(game, `puzzle.grade.${grade}`)} · ${number}`,
      onward: () =>
        daily
          ? button(t("page.puzzles"), menu, ONWARD)
          : button(t("page.puzzle.next"), `puzzle/${game.name}/${kind}/${number + 1}`, ONWARD),
      tools: () => tool("puzzle", t("page.puzzles"), menu),
      onsolved: () => noteSolved(game, kind, which),
    };
  });
}
