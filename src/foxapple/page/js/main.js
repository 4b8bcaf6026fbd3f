// Starts the page, and turns the address's fragment into a screen. A fragment never reaches the
// server's logs or a referrer, so invitations and codes travel in it.

import * as registry from "../games/index.js";
import { hello, Refusal } from "./lib/api.js";
import { closeDialog, go, notify, showScreen } from "./lib/app.js";
import { h } from "./lib/dom.js";
import { allGames, registerGames } from "./lib/games.js";
import { followHistory } from "./lib/history.js";
import { hosting } from "./lib/hosting.js";
import { loadCatalogue, say, t } from "./lib/i18n.js";
import { Ended, nextScreenLife } from "./lib/lifetime.js";
import { sendOutbox } from "./lib/outbox.js";
import { host } from "./lib/request.js";
import { loadStyles } from "./lib/styles.js";
import { arrive, become } from "./profile/device.js";
import { watchInbox } from "./profile/inbox.js";
import { renewPush } from "./profile/notifications.js";
import { shared } from "./ui/art.js";
import { button, row } from "./ui/widgets.js";

/** @type {Routes} */
const ROUTES = {
  "": async () => (await import("./screens/home.js")).home,
  new: async () => (await import("./screens/setup.js")).setup,
  table: async () => (await import("./table/screen.js")).table,
  join: async () => (await import("./screens/join.js")).join,
  seat: async () => (await import("./screens/join.js")).claimSeat,
  review: async () => (await import("./screens/review.js")).review,
  learn: async () => (await import("./screens/lesson.js")).lesson,
  mistakes: async () => (await import("./screens/mistakes.js")).mistakes,
  partner: async () => (await import("./screens/partner.js")).partner,
  puzzles: async () => (await import("./screens/puzzles.js")).puzzles,
  puzzle: async () => (await import("./screens/puzzle.js")).puzzle,
  practice: async () => (await import("./screens/practice.js")).practice,
  journey: async () => (await import("./journey/map.js")).journey,
  stage: async () => (await import("./journey/stage.js")).stage,
  idea: async () => (await import("./journey/idea.js")).idea,
  daily: async () => (await import("./journey/daily.js")).daily,
  progress: async () => (await import("./journey/overview.js")).overview,
  "real-table": async () => (await import("./screens/real-table.js")).realTable,
  club: async () => (await import("./club/entrance.js")).club,
  room: async () => (await import("./club/room.js")).room,
  wall: async () => (await import("./club/wall.js")).wall,
  rules: async () => (await import("./screens/rules.js")).rules,
  // A notification names its player before its route.
  as:
    async () =>
    (player, ...route) =>
      become(player, route.join("/")).then(() => undefined),
  profile: async () => (await import("./profile/screen.js")).profile,
  link: async () => (await import("./profile/link.js")).link,
  carry: async () => (await import("./profile/carry.js")).carry,
  friend: async () => (await import("./profile/friend.js")).friend,
  printed: async () => (await import("./screens/printed.js")).printed,
  print: async () => (await import("./screens/print.js")).print,
};
const ONLINE_ONLY = ["join", "seat", "link", "carry", "friend", "club", "room", "wall"];

/** Links to these are sent in messages, where a full stop or a bracket may stick to them. */
const SENT = /^(#\/(?:join|seat|link|table|review|room)(?:\/[\w-]+)+)[^\w/-].*$/;

async function route() {
  if (host.updated) return location.reload(); // new modules would not fit those already loaded
  const life = nextScreenLife();
  closeDialog();
  document.body.classList.add("loading");
  const screen = await openScreen(life).catch(errorScreen);
  if (life.ended) return;
  document.body.classList.remove("loading");
  if (!screen) return;
  showScreen(screen);
  if (host.news) notify(host.news);
  host.news = null;
}

/** @param {Lifetime} life */
async function openScreen(life) {
  await life.bind(arrive());
  watchInbox();
  void sendOutbox();
  const [name = "", ...parts] = location.hash
    .replace(SENT, "$1")
    .slice(2)
    .split("/")
    .map(decodeURIComponent);
  if (hosting.offline && ONLINE_ONLY.includes(name))
    throw new Refusal({ key: "page.error.address" });
  if (Object.hasOwn(ROUTES, name)) return (await life.bind(ROUTES[name]()))(...parts);
  const game = allGames().find(({ routes = {} }) => Object.hasOwn(routes, name));
  if (!game?.routes) throw new Refusal({ key: "page.error.address" });
  const [open] = await life.bind(Promise.all([game.routes[name](), loadStyles(game.styles)]));
  return open(...parts);
}

/** @param {unknown} error @returns {Promise<PageScreen>} */
async function errorScreen(error) {
  const refused = error instanceof Refusal;
  const unexplained = error instanceof URIError ? "page.error.address" : host.away;
  // A module may be missing because a new release has moved it. Only a reload fetches it again.
  if (!refused && !(error instanceof Ended)) await hello().catch(() => null);
  const reason = refused ? error.reason : { key: host.updated ? "page.updated" : unexplained };
  // With no network, a reload would leave only the browser's own error page.
  const reload = () => hello().then(() => location.reload());
  return {
    title: () => t("page.error.title"),
    draw: () =>
      h(
        "div.panel.lone",
        {},
        shared.art("fox", "mascot"),
        h("p", { role: "alert" }, say(reason)),
        row(
          button(t("page.retry"), refused ? route : reload),
          button(t("page.home"), "", { look: "primary" }),
        ),
      ),
  };
}

registerGames(registry);
// If the greeting fails, the first screen says why.
await Promise.all([loadCatalogue(), arrive().catch(() => null)]);
followHistory({ onaddress: route, closeSheet: closeDialog });
navigator.serviceWorker?.addEventListener("message", ({ data }) => {
  if (typeof data?.route === "string") go(data.route); // a notification was tapped
});
await route();
renewPush().catch(() => null);
