// A fair game between unequals: offering a head start, and saying what it is.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { settings } from "../lib/storage.js";
import { nameOf } from "../profile/identity.js";
import { me, personOf } from "../profile/state.js";
import { ask } from "../ui/confirm.js";
import { portrait } from "../ui/portrait.js";
import { button, row } from "../ui/widgets.js";

/** List what is left of a head start. @param {HeadStart} given */
function gifts({ winnable, take_backs, hints }) {
  return [
    winnable && t("page.head-start.deal"),
    take_backs > 0 && t("page.head-start.take-backs", { count: take_backs }),
    hints > 0 && t("page.head-start.hints", { count: hints }),
  ].filter(Boolean);
}

/** @param {HeadStart} given @param {BySeat<string>} names */
export function headStartText(given, names) {
  const left = gifts(given).join(", ") || t("page.head-start.spent");
  return t("page.head-start.for", { name: names[given.seat], gifts: left });
}

/** Ask whether to make a game even, if it would not be. Undefined means that nobody has answered.
 * @param {string} game @param {string} other @returns {Promise<boolean | undefined>}
 */
export async function askFair(game, other) {
  /** @type {Offer} */
  const { head_start: given } = await get(`games/${game}/head-start?other=${other}`);
  if (!given || settings.child) return Boolean(given);
  const weaker = (given.seat === "B" && personOf(other)) || me;
  return ask("page.head-start.ask", (answer) => [
    h("p", {}, t("page.head-start.about")),
    h(
      "div.inset.person",
      {},
      portrait(weaker),
      h("div", {}, h("b", {}, h("bdi", {}, nameOf(weaker))), h("p", {}, gifts(given).join(", "))),
    ),
    row(
      button(t("page.head-start.no"), () => answer(false)),
      button(t("page.head-start.yes"), () => answer(true), { icon: "play", look: "primary" }),
    ),
  ]);
}
