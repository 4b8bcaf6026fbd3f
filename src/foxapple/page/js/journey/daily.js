// The day's game: the same for everyone, with a streak, the expert's result and a line to share.

import { get, hello, Refusal } from "../lib/api.js";
import { attempt } from "../lib/app.js";
import { h, range } from "../lib/dom.js";
import { gameText } from "../lib/games.js";
import { language, say, t } from "../lib/i18n.js";
import { settings } from "../lib/storage.js";
import { isOpen } from "../screens/game-link.js";
import { today } from "../table/start.js";
import { shared } from "../ui/art.js";
import { icon } from "../ui/icons.js";
import { shareable } from "../ui/shareable.js";
import { button } from "../ui/widgets.js";
import { daysAgo, gameWithJourney, journeyRoute, Progress } from "./progress.js";
import { companionField, playStage, stageHead, startBar } from "./stage.js";
import { goalList } from "./stars.js";

const WEEK = 7;

/** @param {string} date @param {Intl.DateTimeFormatOptions} format */
function dateText(date, format) {
  return new Date(date).toLocaleDateString(language(), { ...format, timeZone: "UTC" });
}

/** @param {RegisteredGame} game @param {Earned} earned */
function resultText(game, { goals, points, moves }) {
  if (!goals[0]) return t("page.daily.no-win");
  const count = game.cooperative ? points : moves;
  return t(game.cooperative ? "page.daily.points" : "page.daily.moves", { count });
}

/** Draw the last seven days, with a tick on each that was played. @param {Progress} progress */
function week(progress) {
  const count = progress.streak;
  const day = (/** @type {number} */ index) => {
    const date = daysAgo(WEEK - 1 - index);
    const played = progress.earned.days.includes(date);
    return h(
      "span.day",
      { class: { played } },
      h("span.tick", {}, played && icon("check")),
      dateText(date, { weekday: "short" }),
    );
  };
  return h(
    "div.inset.streak",
    {},
    h("b", {}, t(count ? "page.daily.streak" : "page.daily.begin", { count })),
    h("div.week", { "aria-hidden": true }, range(WEEK).map(day)),
  );
}

/** @returns {Promise<PageScreen>} */
export async function daily(name = "", wished = "", other = "") {
  const game = gameWithJourney(name);
  const date = wished || today();
  if (date > today()) throw new Refusal({ key: "page.daily.early" });
  const query = `?date=${encodeURIComponent(date)}`;
  const [stage, progress, { address }, { tables }] = await Promise.all([
    /** @type {Promise<Daily>} */ (get(`games/${name}/daily${query}`)),
    Progress.read(game, other),
    hello(),
    /** @type {Promise<SavedGames>} */ (get("tables")),
  ]);
  const earned = progress.daily(date);
  const site = address ? `${address.replace(/\/$/, "")}/` : location.href.split("#")[0];
  const dayName = () => dateText(date, { day: "numeric", month: "long" });
  const begun = tables.some(
    (each) =>
      each.game === name && each.date === date && (each.other ?? "") === other && isOpen(each),
  );
  const lesson = begun ? null : progress.lessonForDaily;
  const about = () => {
    if (begun) return t("page.daily.begun.about");
    return gameText(game, stage.gentle ? "daily.gentle" : "daily.about", {
      bot: t(`bot.${stage.bot}`),
    });
  };
  /** @type {Earned | null} */
  let expert = null;
  const askExpert = async () => {
    expert = await get(`games/${name}/daily/expert${query}&gentle=${stage.gentle}`, null, {
      search: true,
      quiet: true,
    });
  };

  /** It tells the result, and no card or move. @param {Earned} own */
  const line = (own) => {
    const stars = own.goals
      .map((met) => (met ? "★" : "☆"))
      .sort()
      .join("");
    const streak = progress.streak > 1 && t("page.daily.streak", { count: progress.streak });
    const short = gameText(game, "short", { game: t(`game.${game.name}`) });
    const parts = ["Foxapple", short, dayName(), `${stars} ${resultText(game, own)}`, streak];
    return `${parts.filter(Boolean).join(" · ")} ${site}#/daily/${name}`;
  };
  /** @param {Child} picture @param {string} who @param {string} what */
  const result = (picture, who, what) =>
    h("div.inset", {}, picture, h("span", {}, who), h("b", {}, what));
  const played = (/** @type {Earned} */ own) => [
    h(
      "div.results",
      { role: "status" },
      result(shared.art("avatars/fox"), t("page.you"), resultText(game, own)),
      result(
        shared.art("bot"),
        t("page.daily.expert"),
        expert ? resultText(game, expert) : t("page.thinking"),
      ),
    ),
    !settings.child &&
      shareable({ text: line(own) }, { field: t("page.daily.line"), copy: t("page.daily.copy") }),
    h("p.about", {}, t("page.daily.again.about")),
    button(t("page.rematch"), () => playStage(game, stage, other, date), {
      icon: "play",
      look: "quiet",
    }),
  ];
  return {
    title: () => say(stage.title),
    enter: () => earned && attempt(askExpert),
    draw: () =>
      h(
        "div.panel.lone.stage-card",
        {},
        stageHead(game, stage, dayName()),
        !earned && h("p", {}, about()),
        week(progress),
        goalList(stage, earned?.goals ?? []),
        companionField(game, other, (who) => journeyRoute("daily", game, who, wished)),
        earned
          ? played(earned)
          : startBar(game, stage, other, lesson, date, begun ? t("page.resume") : undefined),
      ),
  };
}
