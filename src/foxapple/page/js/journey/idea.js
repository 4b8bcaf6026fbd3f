// A stage's idea on the board, as a small puzzle.

import { tool } from "../board/layout.js";
import { ONWARD } from "../board/study.js";
import { get } from "../lib/api.js";
import { say, t } from "../lib/i18n.js";
import { openRiddle } from "../screens/riddle.js";
import { button } from "../ui/widgets.js";
import { journeyRoute } from "./progress.js";
import { findStage, playStage } from "./stage.js";

export async function idea(name = "", id = "", other = "") {
  const { game, stage } = await findStage(name, id, other);
  return openRiddle(game, get(`games/${name}/stages/${id}/idea`), () => ({
    kind: "idea",
    which: id,
    title: () => say(stage.title),
    advice: () => say(stage.idea),
    onward: () =>
      button(t("page.stage.play"), () => playStage(game, stage, other), {
        ...ONWARD,
        icon: "play",
        key: "play",
      }),
    tools: () => tool("back", t("page.stage.short"), journeyRoute("stage", game, other, id)),
  }));
}
