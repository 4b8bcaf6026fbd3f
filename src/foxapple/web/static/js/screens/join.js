// Arriving by a link: an invitation, or one's own seat from another device.

import { playersOf } from "../board/parts.js";
import { findTicket, get, hello, keepTicket, post, preferences, readPlayer } from "../lib/api.js";
import { go } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { findGame, optionsSummary } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { coverImage } from "../ui/art.js";
import { button, row, textField } from "../ui/widgets.js";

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
  let joining = false;
  const sit = async () => {
    if (joining) return;
    joining = true;
    try {
      keepTicket(
        id,
        await post(`tables/${id}/join`, { invite, name: player.name?.trim() || null }),
      );
    } finally {
      joining = false;
    }
    go(`table/${id}`, { replace: true });
    await preferences.write("player", player);
  };
  const form = () => [
    textField(t("page.name"), player.name ?? "", (name) => Object.assign(player, { name }), {
      maxlength: limits.name,
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && sit(),
    }),
    button(t("page.join"), sit, { icon: "play", look: "primary.big" }),
  ];
  const taken = () => [
    h("p", {}, t("page.join.taken")),
    row(button(t("page.join.watch"), `table/${id}`, { icon: "eye" })),
  ];
  return {
    title: () => t(`game.${game.name}`),
    draw: () =>
      h(
        "div.panel.lone.form",
        {},
        coverImage(game),
        h("h2", {}, t("page.join.title", { name: playersOf(view).names.A })),
        h("p.about", {}, optionsSummary(game, view.options)),
        view.waiting ? form() : taken(),
      ),
  };
}

/** Take the seat, and leave its token out of the address and the history. */
export async function carrySeat(rawId = "", token = "") {
  const id = encodeURIComponent(rawId);
  /** @type {{seat: Seat}} */
  const { seat } = await post(`tables/${id}/claim`, {}, token);
  keepTicket(id, { seat, token });
  return void go(`table/${id}`, { replace: true });
}
