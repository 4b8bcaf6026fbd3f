// The set-up screen: with whom, which variant, who starts, and for how long.

import { setupOf } from "../../games/index.js";
import { get, hello, post, preferences } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { rememberedChoices, startGame } from "../table/start.js";
import { button, pick, textField } from "../ui/widgets.js";

const BOTS = ["random", "easy", "medium", "expert"];

/** @returns {Promise<PageScreen>} */
export async function setup(game = "") {
  const [choices, games, player, { limits }] = await Promise.all([
    rememberedChoices(game),
    get("games"),
    preferences.read("player"),
    hello(),
  ]);
  const own = setupOf(game);
  const start = async () => {
    await post("options", { game, options: own.request(choices, games[game]).options });
    await preferences.write(`setup-${game}`, choices);
    await preferences.write("player", player);
    await startGame(game, choices);
  };
  /** A field for one of `choices`. @param {string} name @param {any[]} values
   * @param {(value: any) => {label: string, about?: string}} words
   */
  const field = (name, values, words) => {
    const options = values.map((value) => ({ value, ...words(value) }));
    const set = (/** @type {any} */ value) => Object.assign(choices, { [name]: value });
    return pick(t(`page.${name}`), options, choices[name] ?? null, set);
  };
  const explained = (/** @type {string} */ key) => ({ label: t(key), about: t(`${key}.about`) });
  const seriesWords = (/** @type {string | null} */ value) => {
    const [unit = "one", count] = value?.split(":") ?? [];
    const about = t(`page.series.${unit}.about`);
    return { label: t(`page.series.${unit}`, { count: Number(count) }), about };
  };
  const nameField = (/** @type {string} */ key, /** @type {Json} */ holder, name = "name") =>
    textField(t(key), holder[name] ?? "", (text) => Object.assign(holder, { [name]: text }), {
      maxlength: limits.name,
      autocomplete: "off",
    });
  const people = () => [
    field("partner", ["bot", "local", "friend"], (value) => explained(`page.partner.${value}`)),
    choices.partner === "bot" &&
      field("bot", BOTS, (value) => ({
        label: t(`page.bot.${value}`),
        about: t(`page.${game}.bot.${value}`),
      })),
    h(
      "div.names",
      {},
      nameField("page.name", player),
      choices.partner === "local" && nameField("page.name.guest", choices, "guest"),
    ),
    field("first", [null, "A", "B"], (value) => explained(`page.first.${value ?? "drawn"}`)),
    choices.partner !== "bot" &&
      field("hints", [null, "A", "B", "AB"], (value) => ({
        label: t(`page.hints.${{ A: "me", B: "partner", AB: "both" }[String(value)] ?? "nobody"}`),
        about: t("page.hints.about"),
      })),
    field("series", [null, ...own.series], seriesWords),
  ];
  return {
    title: () => t(`game.${game}`),
    draw: () =>
      h(
        "div.page.setup",
        {},
        h("section.panel.form", {}, h("h2", {}, t("page.setup.players")), people()),
        h(
          "section.panel.form",
          {},
          h("h2", {}, t("page.setup.game")),
          own.fields(choices, games[game]),
        ),
        h("div.go", {}, button(t("page.start"), start, { icon: "play", look: "primary.big" })),
      ),
  };
}
