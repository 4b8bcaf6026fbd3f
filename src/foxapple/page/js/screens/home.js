// The home page: what waits for the player, then one way into each game, then their games.

import { Progress } from "../journey/progress.js";
import { h } from "../lib/dom.js";
import { allGames } from "../lib/games.js";
import { hosting } from "../lib/hosting.js";
import { t } from "../lib/i18n.js";
import { host } from "../lib/request.js";
import { settings } from "../lib/storage.js";
import { recoveryOffer } from "../profile/access.js";
import { playerSwitch } from "../profile/identity.js";
import { onNews, readInbox } from "../profile/inbox.js";
import { me, personOf } from "../profile/state.js";
import { friendsPanel, waitingPanel } from "../profile/waiting.js";
import { button, row } from "../ui/widgets.js";
import { cover, lastGame } from "./cover.js";
import { savedGames } from "./saved-games.js";

/** @returns {Promise<PageScreen>} */
export async function home() {
  const games = allGames();
  const read = () => Promise.all(games.map((game) => game.journey && Progress.read(game)));
  const [saved, journeys] = await Promise.all([savedGames(), read(), readInbox()]);
  /** A team's card follows the pair who played last. @param {(Progress | undefined)[]} own */
  const withPairs = (own) =>
    Promise.all(
      games.map((game, at) => {
        const other = game.cooperative && personOf(lastGame(game, saved.tables)?.other)?.id;
        return own[at] && other ? Progress.read(game, other) : own[at];
      }),
    );
  let shown = await withPairs(journeys);
  onNews(async () => {
    shown = await withPairs(await read());
  });
  const welcome = () => {
    const back = !hosting.offline && !me.name && h("a", { href: "#/link" }, t("page.transfer"));
    return !saved.tables.length && h("p.motto", {}, t("page.motto"), " ", back);
  };
  const forGrownUps = () => [
    saved.tables.some(({ outcome }) => outcome) && recoveryOffer(),
    friendsPanel(),
    row(button(t("page.real-table"), "real-table", { icon: "book", look: "quiet" })),
    saved.draw(),
    host.footer(),
    h("p.about.colophon", {}, t("page.colophon")),
  ];
  return {
    title: () => "Foxapple",
    draw: () =>
      h(
        "div.page.front",
        {},
        playerSwitch(),
        waitingPanel() || (!settings.child && welcome()),
        h(
          "div.covers",
          {},
          games.map((game, at) => cover(game, saved.tables, shown[at])),
        ),
        !settings.child && forGrownUps(),
      ),
  };
}
