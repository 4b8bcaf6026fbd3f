// The ways into a club room: by its number, or by opening one.

import { gameFacts, get, post } from "../lib/api.js";
import { go } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { allGames, findGame } from "../lib/games.js";
import { dayOf, t } from "../lib/i18n.js";
import { readStored } from "../lib/storage.js";
import { savedChoices } from "../table/start.js";
import { button, panel, pick } from "../ui/widgets.js";
import { entryForm } from "./parts.js";

const BOTS = /** @type {const} */ (["easy", "medium", "expert"]);

/** @returns {Promise<PageScreen>} */
export async function club(name = "") {
  if (name) return setup(findGame(name));
  /** @type {HostedRoom[]} */
  const own = await get("rooms");
  const last = readStored("room", "sessionStorage");
  const enter = async (/** @type {string} */ code) =>
    go(`room/${/** @type {RoomId} */ (await post("room-code", { code })).id}`);
  const code = entryForm("page.club.code", "page.club.join", enter, { inputmode: "numeric" });
  const title = (/** @type {string} */ game) => t(`game.${findGame(game).name}`);
  const hosted = (/** @type {HostedRoom} */ { id, game, updated }) =>
    button(`${title(game)} · ${dayOf(updated, true)}`, `room/${id}`);
  const games = () => allGames().map((game) => button(title(game.name), `club/${game.name}`));
  return {
    title: () => t("page.club"),
    draw: () =>
      h(
        "div.lone",
        {},
        panel(t("page.club.enter"), !!last && button(t("page.club.back"), `room/${last}`), code()),
        own.length > 0 && panel(t("page.club.own"), h("div.menu", {}, own.map(hosted))),
        panel(
          t("page.club.open"),
          h("p.about", {}, t("page.club.open.about")),
          h("div.menu", {}, games()),
        ),
      ),
  };
}

/** @param {RegisteredGame} game @returns {Promise<PageScreen>} */
async function setup(game) {
  const [choices, facts] = [savedChoices(game.name), await gameFacts(game.name)];
  choices.bot = game.cooperative ? "medium" : "easy";
  const open = async () => {
    const { options } = game.setup?.request?.(choices, facts) ?? choices;
    /** @type {RoomId} */
    const { id } = await post("rooms", { game: game.name, options, bot: choices.bot });
    go(`room/${id}`, { replace: true });
  };
  const bots = () => BOTS.map((value) => ({ value, label: t(`page.bot.${value}`) }));
  return {
    title: () => t(`game.${game.name}`),
    draw: () =>
      h(
        "div.panel.lone.form",
        {},
        game.setup?.fields?.(choices, facts),
        pick(t("page.club.bot"), bots(), choices.bot, (bot) => Object.assign(choices, { bot })),
        button(t("page.club.open"), open, { look: "primary.big" }),
      ),
  };
}
