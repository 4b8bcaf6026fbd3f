// A room for a member: the door, the wait between games, and the standings.

import { go } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { writeStored } from "../lib/storage.js";
import { me } from "../profile/state.js";
import { shared } from "../ui/art.js";
import { confirm } from "../ui/confirm.js";
import { button, panel, row } from "../ui/widgets.js";
import { desk } from "./desk.js";
import { LiveRoom } from "./live.js";
import { entryForm, gameLine, progress, standings } from "./parts.js";

/** @returns {Promise<PageScreen>} */
export async function room(id = "") {
  const live = await LiveRoom.open(id);
  if (!live) return { title: () => t("page.club"), draw: closedRoom };
  const draw = live.view.hosting ? desk(live) : memberScreen(live);
  return { title: () => t("page.club"), draw, enter: () => live.follow() };
}

function closedRoom() {
  return h(
    "div.panel.lone",
    {},
    shared.art("fox", "mascot"),
    h("p", { role: "alert" }, t("error.club.missing")),
    row(button(t("page.home"), "", { look: "primary" })),
  );
}

/** @param {LiveRoom} live */
function memberScreen(live) {
  writeStored("room", live.view.id, "sessionStorage");
  live.onchange = ({ table: before }) => {
    if (live.view.table && live.view.table !== before) go(`table/${live.view.table}`);
  };
  const join = (name = "") => live.change("POST", "/join", { name });
  const door = entryForm("page.club.first-name", "page.club.join", join, { first: me.name });
  const leave = async () =>
    (!live.view.table || (await confirm("leave-room"))) && live.change("POST", "/leave");

  /** @param {Standing} own */
  const seat = ({ name, away }) => {
    const { table, games } = live.view;
    if (away) return button(t("page.club.return"), () => join(), { look: "primary.big" });
    const mine = games.filter((game) => game.own);
    const onPaper = mine.some(({ online, points }) => !online && !points);
    return [
      table
        ? button(t("page.club.play"), `table/${table}`, { look: "primary.big" })
        : h("p", { role: "status" }, t(`page.club.${onPaper ? "on-paper" : "hello"}`, { name })),
      mine.map((game) => [
        h("p.inset", {}, gameLine(live, game)),
        game.id && button(t("page.review"), `review/${game.id}`, { icon: "chart" }),
      ]),
      button(t("page.club.leave"), leave, { look: "quiet" }),
    ];
  };
  return () => {
    const { view, game } = live;
    const own = view.standings.find(({ id }) => id === view.member);
    const outside = () => (view.open ? door() : h("p", { role: "status" }, t("error.club.door")));
    return h(
      "div.lone",
      {},
      panel(t(`game.${game.name}`), own ? seat(own) : outside()),
      own && panel(progress(view), standings(view, view.standings)),
    );
  };
}
