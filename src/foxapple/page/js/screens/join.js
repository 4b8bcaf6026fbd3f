// Arriving by a link: an invitation, or a seat's token.

import { other, playersOf } from "../board/parts.js";
import { findSeats, get, hello, post, Refusal } from "../lib/api.js";
import { go } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { findGame, optionsSummary } from "../lib/games.js";
import { say, t } from "../lib/i18n.js";
import { Task } from "../lib/lifetime.js";
import { sendOutbox } from "../lib/outbox.js";
import { host } from "../lib/request.js";
import { completeMe, identityFields, playerSwitch } from "../profile/identity.js";
import { me } from "../profile/state.js";
import { coverImage } from "../ui/art.js";
import { button, row } from "../ui/widgets.js";

/** Return why a request is forbidden, and pass on any other failure. @param {unknown} error */
function forbidden(error) {
  if (error instanceof Refusal && error.status === 403) return error.reason;
  throw error;
}

/** Only the button takes the seat, so a chat app's preview of the link cannot.
 * @returns {Promise<PageScreen | undefined>}
 */
export async function join(rawId = "", invite = "") {
  const id = encodeURIComponent(rawId);
  if ((await findSeats(id)).length) return void go(`table/${id}`, { replace: true });
  const [view, checked, { limits }] = await Promise.all([
    /** @type {Promise<TableView>} */ (get(`tables/${id}`)),
    /** @type {Promise<HeldSeats>} */ (post(`tables/${id}/invite/check`, { invite })).catch(
      forbidden,
    ),
    hello(),
  ]);
  const game = findGame(view.game);
  const joining = new Task();
  const sit = (/** @type {Seat} */ inviter) =>
    joining.run(async () => {
      completeMe(view.players[inviter]?.face);
      await sendOutbox(); // the name comes first
      await post(`tables/${id}/join`, { invite });
      go(`table/${id}`, { replace: true });
    });
  const { names } = playersOf(view);
  const deal = game.describeDeal?.(view, names);
  const nameless = !me.name.trim();
  const form = (/** @type {Seat} */ inviter) => [
    h("h2", {}, t("page.join.title", { name: view.players[inviter]?.name || names[inviter] })),
    h("p.about", {}, optionsSummary(game, view.options)),
    deal && h("p.inset", {}, deal),
    playerSwitch(`join/${id}/${invite}`),
    nameless && identityFields(limits.name, () => sit(inviter)),
    h(
      "div.go",
      {},
      button(t("page.join"), () => sit(inviter), { icon: "play", look: "primary.big" }),
    ),
  ];
  const refused = (/** @type {Message} */ reason) => [
    h("p", {}, say(reason)),
    view.status === "playing"
      ? [
          h("p.inset", {}, t("page.join.lost")),
          row(
            button(t("page.transfer"), "link", { icon: "edit" }),
            button(t("page.join.watch"), `table/${id}`, { icon: "eye" }),
          ),
        ]
      : row(button(t("page.home"), "")),
  ];
  return {
    title: () => t(`game.${game.name}`),
    draw: () =>
      h(
        "div.panel.lone.form",
        {},
        coverImage(game),
        "seats" in checked ? form(other(checked.seats[0])) : refused(checked),
      ),
  };
}

/** Take a token's seat, unless the player has the other. The token leaves the address.
 * @returns {Promise<undefined>}
 */
export async function claimSeat(rawId = "", token = "") {
  const id = encodeURIComponent(rawId);
  host.news = await post(`tables/${id}/claim`, { token }).then(() => null, forbidden);
  go(`table/${id}`, { replace: true });
}
