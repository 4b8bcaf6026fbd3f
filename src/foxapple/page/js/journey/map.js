// A game's journey as a map: a winding path with a stop for each stage.

import { h } from "../lib/dom.js";
import { gameText } from "../lib/games.js";
import { say, t } from "../lib/i18n.js";
import { loadStyles } from "../lib/styles.js";
import { coverImage, image, pictureUrl, shared } from "../ui/art.js";
import { button, row } from "../ui/widgets.js";
import { gameWithJourney, journeyRoute, Progress } from "./progress.js";
import { companionField } from "./stage.js";
import { starRow } from "./stars.js";

/** How far across the map each stop lies, in percent. The pattern repeats. */
const ACROSS = [20, 36, 72, 82, 64, 28];

/** @param {number} index */
const across = (index) => ACROSS[index % ACROSS.length];

/** @param {number} count of the stops */
function trail(count) {
  let d = `M50 0C50 .3 ${across(0)} .1 ${across(0)} .5`;
  for (let at = 1; at < count; at++) {
    const [from, to] = [across(at - 1), across(at)];
    d += `C${from} ${at + 0.1} ${to} ${at - 0.1} ${to} ${at + 0.5}`;
  }
  const props = { viewBox: `0 0 100 ${count}`, preserveAspectRatio: "none", "aria-hidden": true };
  return h("svg.trail", props, h("path.trail-bed", { d }), h("path.trail-steps", { d }));
}

/** @returns {Promise<PageScreen>} */
export async function journey(name = "", other = "") {
  const game = gameWithJourney(name);
  const [progress] = await Promise.all([Progress.read(game, other), loadStyles(game.styles)]);
  const { stages, next } = progress;
  const scenery = game.journey?.scenery ?? [];
  const route = (/** @type {Stage} */ stage) => journeyRoute("stage", game, other, stage.id);
  const stop = (/** @type {JourneyStage} */ stage, /** @type {number} */ index) => {
    const goals = progress.goals(stage);
    const x = across(index);
    return h(
      "li",
      { class: { right: x > 50 }, style: { "--x": `${Math.min(x, 100 - x)}%` } },
      image(scenery[index % scenery.length], "scenery"),
      h(
        "a.stop",
        {
          href: `#/${route(stage)}`,
          "aria-current": stage === next ? "step" : null,
          class: { won: goals[0] },
        },
        h("span.medal", {}, image(pictureUrl(stage.picture))),
        h("span.sign", {}, h("b", {}, `${index + 1}. ${say(stage.title)}`), starRow(goals)),
      ),
    );
  };
  const finished = progress.goals(stages[stages.length - 1])[0];
  return {
    title: () => t("page.journey"),
    enter: () =>
      next !== stages[0] &&
      document.querySelector("[aria-current=step]")?.scrollIntoView({ block: "center" }),
    draw: () =>
      h(
        "div.page.map-page",
        {},
        h(
          "div.panel-head",
          {},
          h("h2", {}, t(`game.${game.name}`)),
          h("b.star-count", {}, shared.art("star"), t("page.stars.short", progress.stars)),
        ),
        companionField(game, other, (who) => journeyRoute("journey", game, who)),
        finished && h("p.inset", {}, gameText(game, "journey.done")),
        next &&
          row(
            button(t("page.journey.next", { stage: next.title }), route(next), {
              icon: "next",
              look: "primary.big",
            }),
          ),
        h(
          "div.map",
          { "data-map": game.name },
          coverImage(game),
          h("div.route", {}, trail(stages.length), h("ol", {}, stages.map(stop))),
        ),
      ),
  };
}
