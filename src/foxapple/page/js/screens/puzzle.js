// One numbered puzzle of any game.

import { tool } from "../board/layout.js";
import { ONWARD } from "../board/study.js";
import { get } from "../lib/api.js";
import { go } from "../lib/app.js";
import { gameText } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { postLater } from "../lib/outbox.js";
import { today } from "../table/start.js";
import { button } from "../ui/widgets.js";
import { puzzleAddress } from "./puzzle-progress.js";
import { openRiddle } from "./riddle.js";

/** @param {string[]} parts the game, a grade and a number. Old links have "daily" and a date. */
export async function puzzle(...parts) {
  const [game, kind = "daily", wished = ""] = puzzleAddress(parts);
  const daily = kind === "daily";
  const route = daily
    ? `daily?date=${encodeURIComponent(wished || today())}`
    : [kind, wished || 1].map(Number).join("/");
  /** @type {Promise<Puzzle>} */
  const asked = get(`games/${game.name}/puzzles/${route}`, null, { search: true });
  if (daily) {
    const { grade, number } = await asked;
    return void go(`puzzle/${game.name}/${grade}/${number}`, { replace: true });
  }
  return openRiddle(game, asked, ({ grade, number }) => ({
    kind: String(grade),
    which: String(number),
    title: () => `${gameText(game, `puzzle.grade.${grade}`)} · ${number}`,
    onward: () =>
      button(t("page.puzzle.next"), `puzzle/${game.name}/${grade}/${Number(number) + 1}`, ONWARD),
    tools: () => tool("puzzle", t("page.puzzles"), `puzzles/${game.name}`),
    onsolved: () => postLater(`games/${game.name}/solved`, { puzzle: route }),
  }));
}
