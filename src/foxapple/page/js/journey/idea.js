// A stage's idea on the board, as a small puzzle.

import { tool } from "../board/layout.js";
import { ONWARD } from "../board/study.js";
import { get } from "../lib/api.js";
import { say, t } from "../lib/i18n.js";
import { openRiddle } from "../screens/riddle.js";
import { findStage, playButton } from "./stage.js";

export async function idea(name = "", id = "") {
  const { game, stage } = await findStage(name, id);
  return openRiddle(game, get(`games/${name}/stages/${id}/idea`), () => ({
    kind: "idea",
    which: id,
    title: () => say(stage.title),
    advice: () => say(stage.idea),
    onward: () => playButton(game, stage, ONWARD),
    tools: () => tool("back", t("page.stage.short"), `stage/${name}/${id}`),
  }));
}
