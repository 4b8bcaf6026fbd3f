// A stage before it is played: its story, its idea, its stars, and with whom to play.

import { coachSays } from "../board/parts.js";
import { Refusal } from "../lib/api.js";
import { go } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { gameText, optionsSummary } from "../lib/games.js";
import { say, t } from "../lib/i18n.js";
import { settings } from "../lib/storage.js";
import { askNewPlayer, faces } from "../profile/identity.js";
import { inbox, me, personOf, playerHere, players } from "../profile/state.js";
import { HAS_FRIENDS, openWithCompany } from "../table/start.js";
import { coverImage, image, pictureUrl } from "../ui/art.js";
import { button, GROWN_UP, row } from "../ui/widgets.js";
import { gameWithJourney, journeyRoute, Progress } from "./progress.js";
import { goalList } from "./stars.js";

const SHOWN_FRIENDS = 3;

/** Return the game, the stage and the progress that an address names.
 * @param {string} name @param {string} id
 */
export async function findStage(name, id, other = "") {
  const game = gameWithJourney(name);
  const progress = await Progress.read(game, other);
  const stage = progress.stages.find((each) => each.id === id);
  if (!stage) throw new Refusal({ key: "page.error.address" });
  return { game, stage, progress };
}

/** Choose with whom to travel. A second person can take the bot's place only in a team.
 * @param {RegisteredGame} game @param {string} chosen @param {(other: string) => string} routeOf
 */
export function companionField(game, chosen, routeOf) {
  if (!game.cooperative || settings.child) return null;
  const choose = (/** @type {string} */ other) => go(routeOf(other), { replace: true });
  const add = async () => {
    const id = await askNewPlayer();
    if (id) choose(id);
  };
  const known = new Set([...players, ...inbox.friends.slice(0, SHOWN_FRIENDS)].map(({ id }) => id));
  const people = [...known.add(chosen)].flatMap((id) => (id !== me.id && personOf(id)) || []);
  const bot = { id: "", name: t("page.partner.bot"), face: "" };
  if (people.length) return faces([bot, ...people], choose, chosen);
  return row(button(t("page.partner.local"), add, { icon: "two", look: "quiet" }));
}

/** Start a stage or the daily, or go back to it if it was left unfinished.
 * @param {RegisteredGame} game @param {JourneyStage | Daily} stage
 * @param {string | null} other the second player, or null for whoever opens a link
 * @param {string} [date] the daily's
 */
export function playStage(game, stage, other, date) {
  const partner = other === "" ? stage.bot : playerHere(other) ? "local" : "friend";
  return openWithCompany({
    game: game.name,
    stage: stage.id,
    date,
    gentle: "gentle" in stage && stage.gentle,
    resume: true,
    partner,
    other: other || undefined,
    hints_for: partner === "local" ? ["A", "B"] : undefined,
  });
}

/** Draw the way into a stage, which stays in sight. A lesson that is still to be taken leads.
 * @param {RegisteredGame} game @param {JourneyStage | Daily} stage @param {string} other
 * @param {string | null} lesson @param {string} [date] the daily's
 */
export function startBar(game, stage, other, lesson, date, label = t("page.stage.play")) {
  const learn = { icon: "learn", look: "primary" };
  const start = () => playStage(game, stage, other, date);
  const byLink = HAS_FRIENDS &&
    game.cooperative &&
    !other && { icon: "friend", look: "quiet", ...GROWN_UP };
  return [
    byLink && row(button(t("page.play-friend"), () => playStage(game, stage, null, date), byLink)),
    h(
      "div.go",
      {},
      row(
        lesson && button(gameText(game, "stage.learn"), `learn/${game.name}/${lesson}`, learn),
        button(label, start, { icon: "play", key: "play", look: lesson ? "plain" : "primary.big" }),
      ),
    ),
  ];
}

/** Draw a stage's picture and title on the game's cover.
 * @param {Game} game @param {JourneyStage | Daily} stage @param {string} title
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
export async function stage(name = "", id = "", other = "") {
  const { game, stage, progress } = await findStage(name, id, other);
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
          button(t("page.stage.idea"), journeyRoute("idea", game, other, id), { icon: "hint" }),
        ),
        goalList(stage, progress.goals(stage)),
        companionField(game, other, (who) => journeyRoute("stage", game, who, id)),
        row(button(t("page.journey.map"), journeyRoute("journey", game, other), { icon: "map" })),
        startBar(game, stage, other, lesson),
      ),
  };
}
