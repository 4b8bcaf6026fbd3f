// The table's less frequent actions, and its learners' aids.

import { SEATS } from "../board/parts.js";
import { get } from "../lib/api.js";
import { closeDialog, openDialog } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { optionsSummary } from "../lib/games.js";
import { hosting } from "../lib/hosting.js";
import { t } from "../lib/i18n.js";
import { changeSettings, settings } from "../lib/storage.js";
import { confirm } from "../ui/confirm.js";
import { button, pick, toggle } from "../ui/widgets.js";
import { dealText } from "./news.js";
import { watch } from "./share.js";
import { today } from "./start.js";

/** @typedef {import("./session.js").Session} Session */

/** @param {Session} session @param {import("./coaching.js").Coaching} coaching */
export function openMenu(session, coaching) {
  const draw = () => {
    const { latest, game, seat } = session;
    const { outcome } = latest;
    const deal = dealText(session);
    const leave = session.waiting
      ? "page.call-off"
      : game.cooperative
        ? "page.give-up"
        : "page.resign";
    const playing = seat && !outcome && !session.cancelled;
    const aid = (/** @type {Aid} */ { name, label, about }) =>
      toggle(t(label), t(about), coaching.isOn(name), (on) => coaching.switch(name, on));
    /** @param {string} icon @param {string} key @param {(session: Session) => unknown} act */
    const item = (icon, key, act) => button(t(key), () => act(session), { icon, key });
    const summary = optionsSummary(game, latest.options);
    return [
      summary && h("p.about", {}, summary),
      deal && h("p.about", {}, deal),
      playing && !latest.room && !Object.keys(latest.bots).length && coachingField(session),
      session.oneScreen &&
        toggle(t("page.facing"), t("page.facing.about"), settings.facing, (facing) =>
          changeSettings({ facing }),
        ),
      playing && coaching.allowed && game.aids?.map(aid),
      h(
        "div.menu",
        {},
        (outcome || !game.secret) && !latest.room && item("save", "page.export", exportRecord),
        !hosting.offline && !latest.room && item("eye", "page.share.watch", watch),
        playing && item("flag", leave, resign),
      ),
    ];
  };
  openDialog({ title: () => t(`game.${session.game.name}`), draw });
}

/** @param {Session} session */
function coachingField(session) {
  const choices = [
    { value: "", label: t("page.hints.nobody") },
    ...SEATS.map((value) => ({ value, label: session.players.names[value] })),
    { value: "AB", label: t("page.hints.both") },
  ].map((choice) => ({ ...choice, about: t("page.hints.about") }));
  return pick(t("page.hints"), choices, session.latest.coached.join(""), (seats) => {
    if (!session.oneScreen) closeDialog(); // the offer shows under the board
    return session.act("requests", { kind: "coach", seats: [...seats] });
  });
}

/** @param {{latest: {id: string, game: string}}} table */
export async function exportRecord({ latest }) {
  const text = JSON.stringify(await get(`tables/${latest.id}/record`));
  const name = `${latest.game}-${today()}-${latest.id.slice(0, 4)}.json`;
  download(name, new Blob([`${text}\n`], { type: "application/json" }));
}

/** @param {Session} session */
async function resign(session) {
  const { game, waiting } = session;
  const question = waiting ? "call-off" : game.cooperative ? "give-up" : "resign";
  if (await confirm(question, game)) await session.act("requests", { kind: "resign" });
}
