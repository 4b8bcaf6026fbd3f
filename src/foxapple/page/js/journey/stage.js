// A stage before it is played: its story, its idea, its stars, and with whom to play.

import { coachSays } from "../board/parts.js";
import { Refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { gameText, optionsSummary } from "../lib/games.js";
import { say, t } from "../lib/i18n.js";
import { readStored, writeStored } from "../lib/storage.js";
import { PARTNERS, startStage } from "../table/start.js";
import { coverImage, image, pictureUrl } from "../ui/art.js";
import { button, pick, row } from "../ui/widgets.js";
import { gameWithJourney, Progress } from "./progress.js";
import { goalList } from "./stars.js";

/** Return the game, the stage and the progress that an address names.
 * @param {string} name @param {string} id
 */
export async function findStage(name, id) {
  const game = gameWithJourney(name);
  const progress = await Progress.read(game);
  const stage = progress.stages.find((each) => each.id === id);
  if (!stage) throw new Refusal({ key: "page.error.address" });
  return { game, stage, progress };
}

/** A second person can take the bot's place only in a team.
 * @param {Game} game @returns {Choices["partner"]}
 */
function companion({ cooperative }) {
  return (cooperative && PARTNERS.find((each) => each === readStored("companion"))) || "bot";
}

/** @param {Game} game */
export function companionField(game) {
  const choices = PARTNERS.map((value) => ({ value, label: t(`page.partner.${value}`) }));
  const choose = (/** @type {string} */ partner) => writeStored("companion", partner);
  return game.cooperative && pick(t("page.partner"), choices, companion(game), choose);
}

/** @param {RegisteredGame} game @param {PlayableStage} stage @param {Props} props
 * @param {string} [date] the daily's
 */
export function playButton(game, stage, { label = t("page.stage.play"), ...props }, date) {
  const start = () => startStage(game, stage, companion(game), date);
  return button(label, start, { icon: "play", key: "play", ...props });
}

/** Draw the way into a stage, which stays in sight. A lesson that is still to be taken leads.
 * @param {RegisteredGame} game @param {PlayableStage} stage @param {string | null} lesson
 * @param {string} [date] the daily's
 */
export function startBar(game, stage, lesson, date) {
  const learn = { look: "primary" };
  return h(
    "div.go",
    {},
    row(
      lesson && button(gameText(game, "stage.learn"), `learn/${game.name}/${lesson}`, learn),
      playButton(game, stage, lesson ? { icon: undefined } : { look: "primary.big" }, date),
    ),
  );
}

/** Draw a stage's picture and title on the game's cover.
 * @param {Game} game @param {PlayableStage} stage @param {string} title
 */
export function stageHead(game, stage, title) {
  return h(
    "div.stage-head",
    {},
    coverImage(game, stage.id),
    h("span.medal", {}, image(pictureUrl(stage.picture))),
    h("div", {}, h("h2", {}, title), h("p.about", {}, optionsSummary(game, stage.options))),
  );
}

/** @returns {Promise<PageScreen>} */
export async function stage(name = "", id = "") {
  const { game, stage, progress } = await findStage(name, id);
  const { stages } = progress;
  const lesson = progress.lessonFor(stage);
  const place = { number: stages.indexOf(stage) + 1, total: stages.length };
  return {
    title: () => t("page.stage", place),
    draw: () =>
      h(
        "div.panel.lone.stage-card",
        {},
        stageHead(game, stage, say(stage.title)),
        h("p", {}, say(stage.story)),
        h(
          "div.inset.idea",
          {},
          coachSays(say(stage.idea)),
          button(t("page.stage.idea"), `idea/${name}/${id}`, { icon: "hint" }),
        ),
        goalList(stage, progress.goals(stage)),
        companionField(game),
        row(button(t("page.journey.map"), `journey/${name}`, { icon: "map" })),
        startBar(game, stage, lesson),
      ),
  };
}
