// The day's game: the same for everyone, with a streak, the expert's result and a line to share.

import { get, hello, Refusal } from "../lib/api.js";
import { attempt } from "../lib/app.js";
import { h, range } from "../lib/dom.js";
import { gameText } from "../lib/games.js";
import { language, say, t } from "../lib/i18n.js";
import { today } from "../table/start.js";
import { shared } from "../ui/art.js";
import { icon } from "../ui/icons.js";
import { shareable } from "../ui/shareable.js";
import { daysAgo, gameWithJourney, Progress } from "./progress.js";
import { companionField, playButton, stageHead, startBar } from "./stage.js";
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
export async function daily(name = "", wished = "") {
  const game = gameWithJourney(name);
  const date = wished || today();
  if (date > today()) throw new Refusal({ key: "page.daily.early" });
  const query = `?date=${encodeURIComponent(date)}`;
  const [stage, progress, { address }] = await Promise.all([
    /** @type {Promise<PlayableStage>} */ (get(`games/${name}/daily${query}`)),
    Progress.read(game),
    hello(),
  ]);
  const earned = progress.daily(date);
  const site = address ? `${address.replace(/\/$/, "")}/` : location.href.split("#")[0];
  const dayName = () => dateText(date, { day: "numeric", month: "long" });
  /** @type {Earned | null} */
  let expert = null;
  const askExpert = async () => {
    expert = await get(`games/${name}/daily/expert${query}`, null, { search: true, quiet: true });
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
    shareable({ text: line(own) }, { field: t("page.daily.line"), copy: t("page.daily.copy") }),
    h("p.about", {}, t("page.daily.again.about")),
    playButton(game, stage, { label: t("page.rematch"), look: "quiet" }, date),
  ];
  return {
    title: () => say(stage.title),
    enter: () => earned && attempt(askExpert),
    draw: () =>
      h(
        "div.panel.lone.stage-card",
        {},
        stageHead(game, stage, dayName()),
        !earned && h("p", {}, gameText(game, "daily.about", { bot: t(`bot.${stage.bot}`) })),
        week(progress),
        goalList(stage, earned?.goals ?? []),
        earned
          ? played(earned)
          : [companionField(game), startBar(game, stage, progress.lessonForDaily, date)],
      ),
  };
}
