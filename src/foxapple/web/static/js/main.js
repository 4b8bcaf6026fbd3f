// Starts the page, and turns the address's fragment into a screen. A fragment never reaches the
// server's logs or a referrer, so invitations and carried seats travel in it.

import * as registry from "../games/index.js";
import { hello, Refusal } from "./lib/api.js";
import { closeDialog, showScreen } from "./lib/app.js";
import { h } from "./lib/dom.js";
import { allGames, registerGames } from "./lib/games.js";
import { followHistory } from "./lib/history.js";
import { loadCatalogue, say, t } from "./lib/i18n.js";
import { nextScreenLife } from "./lib/lifetime.js";
import { sendOutbox } from "./lib/preferences.js";
import { loadStyles } from "./lib/styles.js";
import { guardDoubleTaps } from "./lib/taps.js";
import { shared } from "./ui/art.js";
import { button, row } from "./ui/widgets.js";

/** @type {Routes} */
const ROUTES = {
  "": async () => (await import("./screens/home.js")).home,
  new: async () => (await import("./screens/setup.js")).setup,
  table: async () => (await import("./table/screen.js")).table,
  join: async () => (await import("./screens/join.js")).join,
  seat: async () => (await import("./screens/join.js")).carrySeat,
  review: async () => (await import("./screens/review.js")).review,
  learn: async () => (await import("./screens/lesson.js")).lesson,
  mistakes: async () => (await import("./screens/mistakes.js")).mistakes,
  partner: async () => (await import("./screens/partner.js")).partner,
  puzzles: async () => (await import("./screens/puzzles.js")).puzzles,
  puzzle: async () => (await import("./screens/puzzle.js")).puzzle,
  rules: async () => (await import("./screens/rules.js")).rules,
  print: async () => (await import("./screens/print.js")).print,
};

async function route() {
  const life = nextScreenLife();
  document.body.classList.add("loading");
  const screen = await openScreen(life).catch(errorScreen);
  if (life.ended) return;
  document.body.classList.remove("loading");
  if (screen) showScreen(screen);
}

/** @param {Lifetime} life */
async function openScreen(life) {
  const [name = "", ...parts] = location.hash.slice(2).split("/").map(decodeURIComponent);
  if (Object.hasOwn(ROUTES, name)) return (await life.bind(ROUTES[name]()))(...parts);
  const game = allGames().find(({ routes = {} }) => Object.hasOwn(routes, name));
  if (!game?.routes) throw new Refusal({ key: "page.error.address" });
  const [open] = await life.bind(Promise.all([game.routes[name](), loadStyles(game.styles)]));
  return open(...parts);
}

/** @param {unknown} error @returns {PageScreen} */
function errorScreen(error) {
  const unexplained = error instanceof URIError ? "page.error.address" : "page.error.offline";
  const reason = error instanceof Refusal ? error.reason : { key: unexplained };
  return {
    title: () => t("page.error.title"),
    draw: () =>
      h(
        "div.panel.lone",
        {},
        shared.art("fox", "mascot"),
        h("p", { role: "alert" }, say(reason)),
        row(
          button(t("page.retry"), () => location.reload()),
          button(t("page.home"), "", { look: "primary" }),
        ),
      ),
  };
}

registerGames(registry);
// If the greeting fails, the first screen says why.
await Promise.all([loadCatalogue(), hello().catch(() => null)]);
guardDoubleTaps();
followHistory({ onaddress: route, closeSheet: closeDialog });
void sendOutbox();
await route();
