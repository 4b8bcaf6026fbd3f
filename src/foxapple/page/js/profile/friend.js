// A friend's page: the next game in one tap, the running score, and the games played together.

import { get, keepTicket, post, send } from "../lib/api.js";
import { go, redraw } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { allGames, gameText, optionsSummary } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { gameLink } from "../screens/game-link.js";
import { rememberedChoices, startGame } from "../table/start.js";
import { confirm } from "../ui/confirm.js";
import { portrait } from "../ui/portrait.js";
import { button, panel, row } from "../ui/widgets.js";
import { inboxNews, readInbox } from "./inbox.js";
import { inbox, me } from "./state.js";

const PAGE = 50;

/** @param {Person} friend */
export function friendName({ name }) {
  return name || t("page.friend");
}

/** @param {string} id the table's */
export async function acceptChallenge(id) {
  keepTicket(id, await post(`challenges/${id}/accept`));
  go(`table/${id}`);
}

/** Draw a button for each game, which invites a friend with the options last chosen for it.
 * If the friend has invited first, it joins their table, or the two would wait for each other.
 * @param {Friend} friend
 */
export function challengeButtons(friend) {
  const start = (/** @type {RegisteredGame} */ game) => {
    const label = gameText(game, "short", { game: t(`game.${game.name}`) });
    const invite = async () => {
      const [choices] = await Promise.all([
        rememberedChoices(game.name),
        screenLife().bind(readInbox()),
      ]);
      const theirs = inbox.challenges.find(
        (c) => c.friend.id === friend.id && c.game === game.name,
      );
      if (theirs) return acceptChallenge(theirs.id);
      await startGame(game, { ...choices, partner: "friend", hints: null }, { friend: friend.id });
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
  const reread = async () => {
    if (page.games.length <= PAGE) page = await get(path, null, { quiet: true });
    redraw();
  };
  screenLife().listen(inboxNews, "change", () => reread().catch(() => null));
  const more = async () => {
    /** @type {FriendPage} */
    const { games } = await get(`${path}?before=${page.games.at(-1)?.started}`);
    page.games.push(...games);
    hasMore = games.length === PAGE;
  };
  const remove = async () => {
    if (!(await confirm("unfriend"))) return;
    await send("DELETE", path, { search: true });
    await readInbox();
    go("", { replace: true });
  };
  const line = (/** @type {FriendPage["games"][0]} */ game) => {
    const waiting = inbox.tables.find(({ id }) => id === game.id);
    return h("li", { key: game.id }, gameLink(waiting ?? { ...game, updated: game.started }));
  };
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
          challengeButtons(page.friend),
        ),
        allGames().map((game) => score(game, page)),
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

/** @param {RegisteredGame} game @param {FriendPage} page */
function score(game, { tallies, best, friend }) {
  const tally = tallies.find((each) => each.game === game.name);
  if (!tally?.played) return null;
  const title = t(`game.${game.name}`);
  if (game.cooperative) {
    const line = (/** @type {BestScore} */ { options, score }) =>
      h("li", {}, optionsSummary(game, options), h("b", {}, t("page.friend.best", { score })));
    const lines = best.filter((each) => each.game === game.name).map(line);
    const wins = h("p", {}, t("page.friend.team", { ...tally }));
    return panel(title, wins, lines.length > 0 && h("ul.best", {}, lines));
  }
  /** @param {Partial<Person>} person @param {string} name @param {number} points @param {number} wins */
  const side = (person, name, points, wins) =>
    h(
      "div",
      {},
      portrait(person),
      h("bdi", {}, name),
      h("b", {}, t("count.points", { count: points })),
      h("small", {}, t("page.friend.wins", { wins, played: tally.played })),
    );
  return panel(
    title,
    h(
      "div.versus",
      {},
      side(me, t("page.friend.you"), tally.points, tally.won),
      side(friend, friendName(friend), tally.friend_points, tally.friend_won),
    ),
  );
}
