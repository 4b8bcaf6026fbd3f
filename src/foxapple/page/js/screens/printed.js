// The puzzle that a worksheet's square code opens. Paper lasts, so this address must too.

import { ONWARD } from "../board/study.js";
import { get } from "../lib/api.js";
import { findGame } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { button } from "../ui/widgets.js";
import { openRiddle } from "./riddle.js";

export async function printed(name = "", id = "") {
  const game = findGame(name);
  const asked = get(`games/${name}/printed/${encodeURIComponent(id)}`, null, { search: true });
  return openRiddle(game, asked, () => ({
    kind: "printed",
    which: id,
    title: () => t("page.print.kind.puzzles"),
    onward: () => button(t("page.puzzles"), `puzzles/${name}`, ONWARD),
    tools: () => null,
  }));
}
