// The set-up screen: with whom, which variant, who starts, and for how long.

import { gameFacts } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { findGame, gameText } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { me } from "../profile/state.js";
import { PARTNERS, saveChoices, savedChoices, startGame } from "../table/start.js";
import { button, fold, panel, pick, toggle } from "../ui/widgets.js";

const BOTS = /** @type {const} */ (["easy", "medium", "expert"]);
const FIRST = /** @type {const} */ ([null, "A", "B"]);
const HINTS = /** @type {const} */ ([
  [null, "nobody"],
  ["A", "me"],
  ["B", "partner"],
  ["AB", "both"],
]);

/** @returns {Promise<PageScreen>} */
export async function setup(name = "") {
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
  const { first, hints, series, bot } = choices;
  const unfolded = Boolean(first || hints || series || bot === "random" || rare()?.changed);
  return {
    title: () => t(`game.${game.name}`),
    draw: () => {
      const fields = playerFields(game, choices);
      return h(
        "div.page.setup",
        { onchange: save },
        part("page.setup.players", fields.usual),
        part("page.setup.game", game.setup?.fields?.(choices, facts)),
        h("div.panel.rare", {}, fold(t("page.setup.rare"), unfolded, fields.rare, rare()?.fields)),
        h("div.go", {}, button(t("page.start"), start, { icon: "play", look: "primary.big" })),
      );
    },
  };
}

/** @param {RegisteredGame} game @param {Choices} choices */
function playerFields(game, choices) {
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
    about: t(`page.partner.${value}.about`),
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
  const random = choices.bot === "random";
  const setRandom = (/** @type {boolean} */ on) =>
    Object.assign(choices, { bot: on ? "random" : "easy" });
  return {
    usual: [field("page.partner", "partner", partners), withBot && field("page.bot", "bot", bots)],
    rare: [
      field("page.first", "first", first),
      !withBot && field("page.hints", "hints", hints),
      series.length > 1 && field("page.series", "series", series),
      withBot && toggle(t("bot.random"), gameText(game, "bot.random.about"), random, setRandom),
    ],
  };
}
