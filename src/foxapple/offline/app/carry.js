// Taking a static site's players to the server that it was built with. See js/profile/carry.js.

import { get } from "../js/lib/api.js";
import { attempt, closeDialog, openDialog } from "../js/lib/app.js";
import { h } from "../js/lib/dom.js";
import { hosting } from "../js/lib/hosting.js";
import { t } from "../js/lib/i18n.js";
import { pageLife } from "../js/lib/lifetime.js";
import { sendOutbox } from "../js/lib/outbox.js";
import { arrive } from "../js/profile/device.js";
import { me, players } from "../js/profile/state.js";
import { button, row } from "../js/ui/widgets.js";

/** @type {Window | null} */
let opened = null;

/** Open the server's page, which then asks for the players. Call this from a tap.
 * @param {string} [game] whose form to go on to
 */
export function carry(game = "") {
  opened = open(`${hosting.server}/#/carry/${game}`);
}

/** What "Play with a friend" leads to.
 * @param {string} game @param {() => unknown} playHere starts the same game on one screen
 */
export function explainFriend(game, playHere) {
  const here = () => {
    closeDialog();
    return playHere();
  };
  const draw = () => [
    h("p", {}, t("page.device.friend.server", { host: new URL(hosting.server).host })),
    h("p", {}, t("page.device.friend.here")),
    row(
      button(t("page.device.friend.go"), () => carry(game), { look: "primary" }),
      button(t("page.partner.local"), here, { icon: "two" }),
    ),
  ];
  openDialog({ title: () => t("page.play-friend"), draw });
}

/** @param {Window} target @param {string} origin */
async function sendPlayers(target, origin) {
  await arrive();
  await sendOutbox();
  const files = [];
  for (const { id } of [me, ...players.filter((each) => each.id !== me.id)]) {
    files.push(await get("player/file", null, { player: id, life: pageLife, search: true }));
  }
  target.postMessage({ files }, origin);
}

addEventListener("message", ({ data, origin, source }) => {
  const target = opened;
  if (!target || source !== target || origin !== new URL(hosting.server).origin) return;
  if (data === "carry") void attempt(() => sendPlayers(target, origin));
});
