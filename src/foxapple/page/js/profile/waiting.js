// The top of the home page: what waits for this player, and their friends.

import { post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { findGame, optionsSummary } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { readStored } from "../lib/storage.js";
import { gameLink } from "../screens/game-link.js";
import { portrait } from "../ui/portrait.js";
import { button, row } from "../ui/widgets.js";
import { acceptChallenge, challengeButtons, friendName } from "./friend.js";
import { readInbox } from "./inbox.js";
import { inbox } from "./state.js";

const SHOWN_FRIENDS = 3;

export function waitingPanel() {
  const { tables, challenges } = inbox;
  const turn = (/** @type {SavedGame} */ table) => h("li", { key: table.id }, gameLink(table));
  return (
    tables.length + challenges.length > 0 &&
    h(
      "section.panel.inbox",
      {},
      h("h2", {}, t("page.inbox")),
      h("ul.games", {}, challenges.map(challenge), tables.map(turn)),
    )
  );
}

/** @param {Inbox["challenges"][0]} offered */
function challenge({ id, game, options, friend }) {
  const found = findGame(game);
  const decline = async () => {
    await post(`challenges/${id}/decline`);
    await readInbox();
  };
  const what = [t(`game.${found.name}`), optionsSummary(found, options)].filter(Boolean);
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
      button(t("page.offer.decline"), decline),
      button(t("page.join"), () => acceptChallenge(id), { icon: "play", look: "primary" }),
    ),
  );
}

/** The last few friends have a button for each game. The others are a link away. */
export function friendsPanel() {
  const line = (/** @type {Friend} */ friend, /** @type {number} */ place) =>
    h(
      "li.line",
      { key: friend.id },
      h(
        "a.game",
        { href: `#/friend/${friend.id}` },
        portrait(friend),
        h(
          "span.game-text",
          {},
          h("b", {}, h("bdi", {}, friendName(friend))),
          h("small", {}, t("page.friend.more")),
        ),
      ),
      place < SHOWN_FRIENDS && challengeButtons(friend),
    );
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
