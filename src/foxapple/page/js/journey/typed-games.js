// Games that were played at a real table and typed in, as histories and best scores show them.

import { send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { optionsSummary } from "../lib/games.js";
import { dayOf, t } from "../lib/i18n.js";
import { friendOf, playerHere } from "../profile/state.js";
import { confirm } from "../ui/confirm.js";
import { fold, GROWN_UP, iconButton } from "../ui/widgets.js";

const SHOWN = 5;

/** Say what a best score is the best of. @param {Game} game @param {BestScore} best */
export function bestName(game, { options, typed_in }) {
  return [optionsSummary(game, options), typed_in && t("page.typed")].filter(Boolean).join(" · ");
}

/** @param {RegisteredGame} game @param {TypedGame[]} all newest first
 * @param {(id: string) => unknown} readAgain called with the one that has been removed
 */
export function typedGames(game, all, readAgain) {
  const remove = async (/** @type {string} */ id) => {
    if (!(await confirm("typed"))) return;
    await send("DELETE", `typed-results/${encodeURIComponent(id)}`);
    await readAgain(id);
  };
  const line = (/** @type {TypedGame} */ { id, time, other, options, won, points }) => {
    const name = (playerHere(other) ?? friendOf(other))?.name;
    const when = h("small", {}, dayOf(time), name && [" · ", h("bdi", {}, name)]);
    return h(
      "li",
      { key: id },
      h("span.game-text", {}, optionsSummary(game, options), when),
      h("b", {}, won ? points : t("page.state.lost")),
      iconButton("close", t("page.ask.typed.yes"), () => remove(id), GROWN_UP),
    );
  };
  const lines = all.filter((each) => each.game === game.name).map(line);
  const list = (/** @type {Child} */ some) => h("ul.best.typed", {}, some);
  return (
    lines.length > 0 && [
      h("h3", {}, t("page.typed.games")),
      list(lines.slice(0, SHOWN)),
      lines.length > SHOWN && fold(t("page.games.more"), false, list(lines.slice(SHOWN))),
    ]
  );
}
