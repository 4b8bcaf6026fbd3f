// The set-up screen: with whom, which variant and who starts. Series and house rules are a page away.

import { gameFacts } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { findGame, gameText } from "../lib/games.js";
import { say, t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { me } from "../profile/state.js";
import { PARTNERS, saveChoices, savedChoices, startGame } from "../table/start.js";
import { image, pictureUrl } from "../ui/art.js";
import { button, fold, panel, pick, row } from "../ui/widgets.js";

const BOTS = /** @type {const} */ (["easy", "medium", "expert"]);
const FIRST = /** @type {const} */ ([null, "A", "B"]);
const HINTS = /** @type {const} */ ([
  [null, "nobody"],
  ["A", "me"],
  ["B", "partner"],
  ["AB", "both"],
]);

/** @returns {Promise<PageScreen>} */
export async function setup(name = "", which = "") {
  const game = findGame(name);
  const [choices, facts] = [savedChoices(name), await gameFacts(name)];
  let saved = structuredClone(choices);
  const owner = me.id;
  // Only what has changed here is saved, so that another tab's changes stay.
  const save = () => {
    const changes = Object.entries(choices).filter(
      ([field, value]) => JSON.stringify(value) !== JSON.stringify(Reflect.get(saved, field)),
    );
    saved = structuredClone(choices);
    if (changes.length && me.id === owner) saveChoices(name, Object.fromEntries(changes));
  };
  screenLife().onEnd(save);
  screenLife().listen(window, "pagehide", save);
  screenLife().listen(document, "visibilitychange", save);
  const start = async () => {
    save();
    const life = screenLife();
    await startGame(game, choices);
    if (!life.ended) return; // the question of who plays was closed
    Object.assign(choices, game.setup?.afresh);
    save();
  };
  /** @param {string} key @param {Child} fields */
  const part = (key, fields) => fields && panel(t(key), fields);
  const rare = () => game.setup?.rare?.(choices, facts);
  // What was changed last time is never hidden.
  const unfolded = Boolean(choices.first || choices.hints || rare()?.changed);
  const house = () => game.setup?.house?.(choices, facts);
  return {
    title: () => t(`game.${game.name}`),
    draw: () => {
      const fields = playerFields(game, choices, /** @type {GameFacts} */ (facts));
      const go = h(
        "div.go",
        {},
        button(t("page.start"), start, { icon: "play", look: "primary.big" }),
      );
      if (which) {
        return h(
          "div.page.setup",
          { onchange: save },
          part("page.setup.house", [fields.series, house()?.fields]),
          go,
        );
      }
      const special = choices.series || house()?.changed;
      const link = button(
        t(special ? "page.setup.house.on" : "page.setup.house"),
        `new/${name}/house`,
        { look: special ? "plain" : "quiet" },
      );
      return h(
        "div.page.setup",
        { onchange: save },
        part("page.setup.players", fields.usual),
        part("page.setup.game", game.setup?.fields?.(choices, facts)),
        h(
          "div.panel.rare",
          {},
          fold(t("page.setup.rare"), unfolded, fields.rare, rare()?.fields, !special && row(link)),
        ),
        special && row(link),
        go,
      );
    },
  };
}

/** @param {RegisteredGame} game @param {Choices} choices @param {GameFacts} facts */
function playerFields(game, choices, { journey }) {
  /** @template {"partner" | "bot" | "first" | "hints" | "series"} K
   * @param {string} key the legend's @param {K} name
   * @param {{value: Choices[K], label: string, about: string}[]} options
   */
  const field = (key, name, options) =>
    pick(t(key), options, choices[name] ?? null, (value) =>
      Object.assign(choices, { [name]: value }),
    );
  const partners = PARTNERS.map((value) => ({
    value,
    label: t(`page.partner.${value}`),
    about: value === "bot" ? "" : t(`page.partner.${value}.about`),
  }));
  const bots = BOTS.map((value) => ({
    value,
    label: t(`page.bot.${value}`),
    about: gameText(game, `bot.${value}.about`),
  }));
  const first = FIRST.map((value) => ({
    value,
    label: t(`page.first.${value ?? "drawn"}`),
    about: t(`page.first.${value ?? "drawn"}.about`),
  }));
  const hints = HINTS.map(([value, who]) => ({
    value,
    label: t(`page.hints.${who}`),
    about: t("page.hints.about"),
  }));
  const series = [null, ...(game.setup?.series ?? [])].map((value) => {
    const unit = value ? (value.startsWith("points") ? "points" : "games") : "one";
    const label = t(`page.series.${unit}`, { count: Number(value?.split(":")[1]) });
    return { value, label, about: gameText(game, `series.${unit}.about`) };
  });
  const withBot = choices.partner === "bot";
  const rivals = journey.filter(({ rival }) => rival);
  return {
    usual: [
      field("page.partner", "partner", partners),
      withBot && (rivals.length ? rivalField(rivals, choices) : field("page.bot", "bot", bots)),
    ],
    rare: [field("page.first", "first", first), !withBot && field("page.hints", "hints", hints)],
    series: series.length > 1 && field("page.series", "series", series),
  };
}

/** Draw the rivals as faces, weakest first. @param {JourneyStage[]} rivals @param {Choices} choices */
function rivalField(rivals, choices) {
  const chosen = rivals.find(({ bot }) => bot === choices.bot);
  /** @param {Choices["bot"]} bot @param {Child} content @param {string} [label] */
  const choice = (bot, content, label) => {
    const state = { checked: bot === choices.bot, onchange: () => Object.assign(choices, { bot }) };
    const input = h("input", { type: "radio", name: "rival", "aria-label": label, ...state });
    return h("label", { title: label }, input, content);
  };
  const face = (/** @type {JourneyStage} */ { bot, picture }) =>
    choice(bot, h("span.avatar.likeness", {}, image(pictureUrl(picture))), t(`bot.${bot}`));
  const about = choices.bot === "even" ? t("page.even.about") : t(`bot.${choices.bot}`);
  return h(
    "fieldset.pick",
    {},
    h("legend", {}, t("page.rival")),
    h("div.segments", {}, choice("even", t("page.even"))),
    h("div.segments.avatars", {}, rivals.map(face)),
    h("p.about", {}, chosen ? say(chosen.story) : about),
  );
}
