// Drills at the player's own level: of one idea, or of whichever is due.

import { tool } from "../board/layout.js";
import { ONWARD } from "../board/study.js";
import { get } from "../lib/api.js";
import { go } from "../lib/app.js";
import { findGame } from "../lib/games.js";
import { say, t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { postLater, sendOutbox } from "../lib/outbox.js";
import { button } from "../ui/widgets.js";
import { openRiddle } from "./riddle.js";

/** An idea is called after the stage that teaches it. @param {RegisteredGame} game @param {string} idea */
export function ideaName({ name }, idea) {
  return say({ key: ["journey", name, idea, "drill"].join("."), params: {} });
}

export async function practice(name = "", idea = "") {
  const game = findGame(name);
  await screenLife().bind(sendOutbox()); // the last drill decides the next
  const query = idea && `?idea=${encodeURIComponent(idea)}`;
  /** @type {Promise<Puzzle>} */
  const asked = get(`games/${name}/next-drill${query}`, null, { search: true });
  return openRiddle(game, asked, (drill) => {
    let noted = false;
    const note = (/** @type {boolean} */ solved) => {
      if (!noted) postLater(`games/${name}/drilled`, { puzzle: drill.id, solved });
      noted = true;
    };
    const next = () => go(`practice/${name}/${idea}`, { replace: true });
    return {
      kind: "drill",
      which: drill.id,
      title: () => (idea ? ideaName(game, idea) : t("page.practice")),
      onward: () => button(t("page.puzzle.next"), next, ONWARD),
      tools: () => tool("puzzle", t("page.puzzles"), `puzzles/${name}`),
      onmissed: () => note(false),
      onsolved: () => note(true),
    };
  });
}
