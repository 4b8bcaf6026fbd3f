// The set-up screen: with whom, which variant, who starts, and for how long.

import { gameFacts, hello, preferences, readPlayer } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { findGame, gameText } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { PARTNERS, savedChoices, startGame } from "../table/start.js";
import { button, fold, panel, pick, textField, toggle } from "../ui/widgets.js";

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
  const [choices, facts, player, { limits }] = await Promise.all([
    savedChoices(name),
    gameFacts(name),
    readPlayer(),
    hello(),
  ]);
  let saved = JSON.stringify([choices, player]);
  const save = () => {
    const typed = JSON.stringify([choices, player]);
    if (typed === saved) return;
    saved = typed;
    preferences.write(`setup-${name}`, choices);
    preferences.write("player", { name: player.name });
  };
  screenLife().onEnd(save);
  screenLife().listen(window, "pagehide", save);
  screenLife().listen(document, "visibilitychange", save);
  const start = async () => {
    save();
    await startGame(game, choices);
    Object.assign(choices, game.setup?.afresh);
    save();
  };
  /** @param {string} key @param {string | undefined} value @param {(text: string) => unknown} set */
  const nameField = (key, value, set) =>
    textField(t(key), value ?? "", set, { maxlength: limits.name, autocomplete: "off" });
  const names = () =>
    h(
      "div.names",
      {},
      nameField("page.name", player.name, (name) => Object.assign(player, { name })),
      choices.partner === "local" &&
        nameField("page.name.guest", choices.guest, (guest) => Object.assign(choices, { guest })),
    );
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
        part("page.setup.players", [fields.usual, names()]),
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
