// What the room's screens share: the invitation, the standings, and a pair's names and points.

import { SEATS } from "../board/parts.js";
import { h } from "../lib/dom.js";
import { isolate, t } from "../lib/i18n.js";
import { squareCode } from "../table/share.js";
import { button, textField } from "../ui/widgets.js";

/** Return a function that draws a form of one field. It empties once its text has been taken.
 * @param {string} label @param {string} action the button's key
 * @param {(text: string) => Promise<unknown>} submit @param {Props} [props]
 */
export function entryForm(label, action, submit, { first = "", ...props } = {}) {
  let text = first;
  const send = async () => {
    const sent = text;
    await submit(sent);
    if (text === sent) text = "";
  };
  const onkeydown = (/** @type {KeyboardEvent} */ e) => e.key === "Enter" && !e.repeat && send();
  const type = (/** @type {string} */ typed) => {
    text = typed;
  };
  return () => [
    textField(t(label), text, type, { autocomplete: "off", maxlength: 40, onkeydown, ...props }),
    button(t(action), send, { look: "primary", key: action }),
  ];
}

/** @param {import("./live.js").LiveRoom} live */
export function doorAddress({ way }) {
  return `${way.address.replace(/^http:\/\//, "")}/club`;
}

/** Return the room's number in two halves, which are easier to copy. @param {RoomView} view */
export function doorNumber({ code }) {
  return `${code.slice(0, 4)} ${code.slice(4)}`;
}

/** @param {import("./live.js").LiveRoom} live */
export function invitation(live) {
  const { view, way } = live;
  return h(
    "div.club-invite",
    {},
    squareCode(way.square),
    h("p", {}, t("page.club.invite", { address: doorAddress(live) })),
    h("p.club-code", {}, doorNumber(view)),
    !way.shared && h("p.inset", {}, t("page.share.loopback")),
  );
}

/** @param {RoomView} view */
export function progress({ round, unfinished, standings }) {
  if (!round) return t("page.club.people", { count: standings.length });
  const state = unfinished ? t("page.club.unfinished", { count: unfinished }) : t("page.club.done");
  return `${t("page.club.round", { number: round })} · ${state}`;
}

/** @param {RoomView} view @param {Standing[]} lines @param {(line: Standing) => Child} [name] */
export function standings(view, lines, name = (line) => h("bdi", {}, line.name)) {
  const columns = /** @type {const} */ (["place", "name", "points"]);
  const row = (/** @type {Standing} */ line) =>
    h(
      "tr",
      { key: line.id, class: { own: line.id === view.member } },
      h("td", {}, line.place),
      h("th", { scope: "row" }, name(line), line.away && h("small", {}, ` ${t("page.club.away")}`)),
      h("td", {}, line.points),
    );
  const heads = columns.map((key) => h("th", { key, scope: "col" }, t(`page.club.${key}`)));
  return h(
    "table.club-standings",
    { "aria-label": t("page.club.standings") },
    h("thead", {}, h("tr", {}, heads)),
    h("tbody", {}, lines.map(row)),
  );
}

/** @param {RoomView} view @param {RoomGame} game @returns {BySeat<string>} */
export function namesAt({ bot }, { names, online }) {
  const standIn = online ? t(`bot.${bot}`) : t("page.club.host");
  return { A: names.A ?? standIn, B: names.B ?? standIn };
}

/** Put a game into one line. @param {import("./live.js").LiveRoom} live @param {RoomGame} game */
export function gameLine({ view, game: { cooperative } }, game) {
  const { points, online, pair } = game;
  const names = SEATS.map((seat) => isolate(namesAt(view, game)[seat]));
  const score = points && (cooperative ? `${points.A}` : `${points.A}:${points.B}`);
  const state = score ?? (!online && t("page.club.paper"));
  const both = view.games.filter((each) => each.round === game.round && each.pair === pair);
  const side = both.length > 1 ? both.indexOf(game) + 1 : "";
  return `${pair}.${side} ${names.join(cooperative ? " + " : " — ")}${state ? ` · ${state}` : ""}`;
}
