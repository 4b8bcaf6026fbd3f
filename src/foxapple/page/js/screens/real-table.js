// The way in for people who play with real pieces: each game's rules, helpers and sheets.

import { h } from "../lib/dom.js";
import { allGames, hasRules } from "../lib/games.js";
import { hosting } from "../lib/hosting.js";
import { t } from "../lib/i18n.js";
import { image } from "../ui/art.js";
import { button } from "../ui/widgets.js";

/** @returns {Promise<PageScreen>} */
export async function realTable() {
  return {
    title: () => t("page.real-table"),
    draw: () =>
      h(
        "div.page.narrow-page.real-table",
        {},
        h("p.motto", {}, t("page.real-table.about")),
        h("div.covers", {}, allGames().map(gamePanel)),
        !hosting.offline && clubPanel(),
      ),
  };
}

function clubPanel() {
  const enter = button(t("page.club"), "club", { icon: "two" });
  return h("section.panel.menu", {}, enter, h("p.about", {}, t("page.club.about")));
}

/** A game lists the sheets of its box first, so that is the rule set to open.
 * @param {RegisteredGame} game
 */
function gamePanel(game) {
  const sheet = game.sheets?.[0];
  const rules = ["rules", game.name, sheet?.ruleSet?.name].filter(Boolean).join("/");
  return h(
    "section.panel.menu",
    { "data-helps": game.name },
    h("h2", {}, game.art?.emblem && image(game.art.emblem), t(`game.${game.name}`)),
    hasRules(game) && button(t("page.rules"), rules, { icon: "book" }),
    game.realTable?.map(({ icon, label, route }) => button(t(label), route, { icon })),
    sheet && button(t("page.print"), `print/${sheet.name}`, { icon: "print" }),
  );
}
