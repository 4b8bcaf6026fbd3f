// Arriving by a link: an invitation, or one's own seat from another device.

import { playersOf } from "../board/parts.js";
import { findTicket, get, hello, keepTicket, post, readPlayer } from "../lib/api.js";
import { go, setAddress } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { findGame, optionsSummary } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { Task } from "../lib/lifetime.js";
import { changeMe, identityFields } from "../profile/identity.js";
import { me } from "../profile/state.js";
import { coverImage } from "../ui/art.js";
import { button, row } from "../ui/widgets.js";

/** Only the button takes the seat, so a chat app's preview of the link cannot.
 * @returns {Promise<PageScreen | undefined>}
 */
export async function join(rawId = "", invite = "") {
  const id = encodeURIComponent(rawId);
  const [view, ticket, player, { limits }] = await Promise.all([
    /** @type {Promise<TableView>} */ (get(`tables/${id}`)),
    findTicket(id),
    readPlayer(),
    hello(),
  ]);
  if (Object.keys(ticket.tokens).length) return void go(`table/${id}`, { replace: true });
  const game = findGame(view.game);
  const joining = new Task();
  const sit = () =>
    joining.run(async () => {
      changeMe({ asked: true });
      const name = me.name?.trim() || null;
      keepTicket(id, await post(`tables/${id}/join`, { invite, name }));
      go(`table/${id}`, { replace: true });
    });
  const { names } = playersOf(view);
  const deal = game.describeDeal?.(view, names);
  const back = view.reopened.length > 0;
  const form = () => [
    !player.name?.trim() && !back && identityFields(limits.name, sit),
    h("div.go", {}, button(t("page.join"), sit, { icon: "play", look: "primary.big" })),
  ];
  const ways = () => ({
    profile: t("page.profile"),
    add: t("page.share.profile"),
    more: t("page.more"),
    back: t("page.share.back"),
  });
  const taken = () => [
    h("p", {}, t("page.join.taken")),
    h("p.inset", {}, t("page.join.lost", ways())),
    row(
      button(t("page.profile.code.enter"), "link", { icon: "edit" }),
      button(t("page.join.watch"), `table/${id}`, { icon: "eye" }),
    ),
  ];
  const cancelled = () => [h("p", {}, t("error.table.cancelled")), row(button(t("page.home"), ""))];
  return {
    title: () => t(`game.${game.name}`),
    draw: () =>
      h(
        "div.panel.lone.form",
        {},
        coverImage(game),
        h("h2", {}, back ? t("page.join.back") : t("page.join.title", { name: names.A })),
        h("p.about", {}, optionsSummary(game, view.options)),
        deal && h("p.inset", {}, deal),
        view.waiting || back ? form() : view.cancelled ? cancelled() : taken(),
      ),
  };
}

/** Take the seat, unless this browser has the other. Its token leaves the address and the history.
 * @returns {Promise<PageScreen | undefined>}
 */
export async function carrySeat(rawId = "", token = "") {
  const id = encodeURIComponent(rawId);
  const held = Object.values((await findTicket(id)).tokens);
  if (!held.length) {
    /** @type {{seat: Seat}} */
    const { seat } = await post(`tables/${id}/claim`, {}, token);
    keepTicket(id, { seat, token });
  }
  if (!held.length || held.includes(token)) return void go(`table/${id}`, { replace: true });
  setAddress(`table/${id}`);
  return {
    title: () => t("page.share.seat"),
    draw: () =>
      h(
        "div.panel.lone.form",
        {},
        h("p", {}, t("page.join.other-seat")),
        button(t("page.join.own"), () => go(`table/${id}`), { look: "primary" }),
      ),
  };
}
