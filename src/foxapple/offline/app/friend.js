// What "Play with a friend" leads to in the offline app: a server, or the way to start one.

import { closeDialog, openDialog } from "../js/lib/app.js";
import { h } from "../js/lib/dom.js";
import { hosting } from "../js/lib/hosting.js";
import { t } from "../js/lib/i18n.js";
import { button, row } from "../js/ui/widgets.js";

/** @param {string} game @param {() => unknown} playHere starts the same game on one screen */
export function explainFriend(game, playHere) {
  const { server } = hosting;
  const here = () => {
    closeDialog();
    return playHere();
  };
  const draw = () => [
    server
      ? h("p", {}, t("page.device.friend.server", { host: new URL(server).host }))
      : h("p.inset", {}, t("page.device.friend.none"), h("code", {}, "foxapple --share")),
    h("p", {}, t("page.device.friend.here")),
    row(
      server &&
        h("a.button.primary", { href: `${server}/#/new/${game}` }, t("page.device.friend.go")),
      button(t("page.partner.local"), here, { icon: "two" }),
    ),
  ];
  openDialog({ title: () => t("page.play-friend"), draw });
}
