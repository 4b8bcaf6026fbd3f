// A friend's page: the next game in one tap, their talk, the score, and the games together.

import { journeyButtons, Progress } from "../journey/progress.js";
import { bestName, typedGames } from "../journey/typed-games.js";
import { after, get, send } from "../lib/api.js";
import { go } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { allGames, gameText } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { gameLink } from "../screens/game-link.js";
import { saveChoices, savedChoices, startGame } from "../table/start.js";
import { Conversation } from "../table/talk.js";
import { confirm } from "../ui/confirm.js";
import { portrait } from "../ui/portrait.js";
import { button, panel, row } from "../ui/widgets.js";
import { onNews, readInbox } from "./inbox.js";
import { me, playerHere } from "./state.js";

const PAGE = 50;

/** @param {Person} friend */
export function friendName({ name }) {
  return name || t("page.friend");
}

/** Draw a button for each game, which invites a friend to one game with the options last chosen.
 * One who shares this device plays at this screen.
 * @param {Person} friend
 */
export function inviteButtons(friend) {
  const start = (/** @type {RegisteredGame} */ game) => {
    const label = gameText(game, "short", { game: t(`game.${game.name}`) });
    const invite = () => {
      const [saved, afresh] = [savedChoices(game.name), game.setup?.afresh ?? {}];
      const partner = playerHere(friend.id) ? "local" : "friend";
      const forBot = saved.partner === "bot" && { ...afresh, hints: null };
      const started = startGame(game, { ...saved, ...forBot, partner, series: null }, friend.id);
      return started.then(() => saveChoices(game.name, afresh));
    };
    const spoken = t("page.friend.invite", { game: label, name: friendName(friend) });
    return button(label, invite, { icon: "play", "aria-label": spoken, key: game.name });
  };
  return row(allGames().map(start));
}

/** @returns {Promise<PageScreen>} */
export async function friend(rawId = "") {
  const path = `friends/${encodeURIComponent(rawId)}`;
  /** @type {FriendPage} */
  let page = await get(path);
  let hasMore = page.games.length === PAGE;
  const talk = Object.assign(new Conversation(() => page.friend), { open: true });
  const paired = (/** @type {RegisteredGame} */ game) =>
    game.cooperative && game.journey && Progress.read(game, page.friend.id);
  const [journeys] = await Promise.all([Promise.all(allGames().map(paired)), talk.load()]);
  onNews(async () => {
    if (page.games.length <= PAGE) page = await get(path, null, { quiet: true });
  });
  const more = async () => {
    /** @type {FriendPage} */
    const { games } = await get(path + after(page.games.at(-1)));
    page.games.push(...games);
    hasMore = games.length === PAGE;
  };
  const readAgain = async () => {
    page = { ...(await get(path)), games: page.games };
  };
  const remove = async () => {
    if (!(await confirm("unfriend"))) return;
    await send("DELETE", path, { search: true });
    await readInbox();
    go("", { replace: true });
  };
  const line = (/** @type {SavedGame} */ game) => h("li", { key: game.id }, gameLink(game));
  return {
    title: () => friendName(page.friend),
    draw: () =>
      h(
        "div.page.narrow-page",
        {},
        h(
          "section.panel.form",
          {},
          h("div.person", {}, portrait(page.friend), h("h2", {}, t("page.friend.play"))),
          inviteButtons(page.friend),
        ),
        panel(t("page.talk"), talk.draw()),
        allGames().map((game, at) => score(game, page, journeys[at], readAgain)),
        page.games.length > 0 &&
          panel(
            t("page.friend.games"),
            h("ul.games", {}, page.games.map(line)),
            hasMore && button(t("page.games.more"), more, { look: "quiet" }),
          ),
        row(button(t("page.friend.remove"), remove, { look: "quiet" })),
      ),
  };
}

/** @param {RegisteredGame} game @param {FriendPage} page
 * @param {Progress | false | undefined} progress the pair's own @param {() => unknown} readAgain
 */
function score(game, { tallies, best, typed_in, friend }, progress, readAgain) {
  const [tally, title] = [tallies[game.name], t(`game.${game.name}`)];
  const ways = progress && journeyButtons(game, progress);
  if (!tally?.played) return ways && panel(title, ways);
  if (game.cooperative) {
    const line = (/** @type {BestScore} */ each) =>
      h("li", {}, bestName(game, each), h("b", {}, t("page.friend.best", { score: each.score })));
    const lines = best.filter((each) => each.game === game.name).map(line);
    const wins = h("p", {}, t("page.friend.team", { ...tally }));
    return panel(
      title,
      ways,
      wins,
      lines.length > 0 && h("ul.best", {}, lines),
      typedGames(game, typed_in, readAgain),
    );
  }
  /** @param {Partial<Person>} person @param {string} name @param {number} wins */
  const side = (person, name, wins) =>
    h(
      "div",
      {},
      portrait(person),
      h("bdi", {}, name),
      h("b", {}, t("page.friend.wins", { wins, played: tally.played })),
    );
  return panel(
    title,
    h(
      "div.versus",
      {},
      side(me, t("page.friend.you"), tally.won),
      side(friend, friendName(friend), tally.other_won),
    ),
  );
}
