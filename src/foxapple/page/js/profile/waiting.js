// The top of the home page: what waits for this player, and their friends.

import { post } from "../lib/api.js";
import { go } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { findGame, optionsSummary } from "../lib/games.js";
import { say, t } from "../lib/i18n.js";
import { readStored } from "../lib/storage.js";
import { gameLink } from "../screens/game-link.js";
import { portrait } from "../ui/portrait.js";
import { button, GROWN_UP, row } from "../ui/widgets.js";
import { friendName, inviteButtons } from "./friend.js";
import { readInbox } from "./inbox.js";
import { friendOf, inbox, writers } from "./state.js";

const SHOWN_FRIENDS = 3;

export function waitingPanel() {
  const { tables, invitations } = inbox;
  const unread = writers();
  const turn = (/** @type {SavedGame} */ table) => h("li", { key: table.id }, gameLink(table));
  return (
    tables.length + invitations.length + unread.length > 0 &&
    h(
      "section.panel.inbox",
      {},
      h("h2", {}, t("page.inbox")),
      h("ul.games", {}, invitations.map(invitation), tables.map(turn), unread.map(message)),
    )
  );
}

/** @param {Friend} friend @param {string} about @param {Child} [more] */
function friendLine(friend, about, more) {
  const name = h("b", {}, h("bdi", {}, friendName(friend)));
  const words = h("span.game-text", {}, name, h("small", {}, about));
  const link = h("a.game", { href: `#/friend/${friend.id}` }, portrait(friend), words);
  return h("li.line", { key: friend.id }, link, more);
}

/** @param {Friend} friend */
function message(friend) {
  return friendLine(friend, t("page.inbox.messages", { count: friend.unread }));
}

/** @param {SavedGame} offered */
function invitation({ id, game, options, stage, other, host, names }) {
  const found = findGame(game);
  const friend = friendOf(other) ?? { id: "", name: names[host], face: "" };
  const answer = async (/** @type {boolean} */ accept) => {
    await post(`tables/${id}/invitation`, { accept });
    await (accept ? go(`table/${id}`) : readInbox());
  };
  const which = stage && !stage.rival ? say(stage.title) : optionsSummary(found, options);
  const what = [t(`game.${found.name}`), which].filter(Boolean);
  return h(
    "li.line",
    { key: id },
    portrait(friend),
    h(
      "span.game-text",
      {},
      h("b", {}, t("page.join.title", { name: friendName(friend) })),
      h("small", {}, what.join(" · ")),
    ),
    row(
      button(t("page.offer.decline"), () => answer(false), GROWN_UP),
      button(t("page.join"), () => answer(true), { icon: "play", look: "primary" }),
    ),
  );
}

/** The last few friends have a button for each game. The others are a link away. */
export function friendsPanel() {
  const line = (/** @type {Friend} */ friend, /** @type {number} */ place) =>
    friendLine(friend, t("page.friend.more"), place < SHOWN_FRIENDS && inviteButtons(friend));
  return (
    inbox.friends.length > 0 &&
    h(
      "section.panel.friends",
      {},
      h("h2", {}, t("page.friends")),
      h("ul.games", {}, inbox.friends.map(line)),
      !readStored("push") && button(t("page.push.offer"), "profile", { look: "quiet" }),
    )
  );
}
