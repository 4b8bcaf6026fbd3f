// A room for its host: the rounds, the results, the people and the door.

import { get, send } from "../lib/api.js";
import { closeDialog, go, openDialog } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { optionsSummary } from "../lib/games.js";
import { language, t } from "../lib/i18n.js";
import { today } from "../table/start.js";
import { confirm } from "../ui/confirm.js";
import { button, fold, panel, toggle } from "../ui/widgets.js";
import { entryForm, gameLine, invitation, namesAt, progress, standings } from "./parts.js";

/** @typedef {import("./live.js").LiveRoom} LiveRoom */

/** Return the function that draws the host's screen. @param {LiveRoom} live */
export function desk(live) {
  const { id } = live.view;
  const add = (/** @type {string} */ name) => live.change("POST", "/members", { name });
  const addForm = entryForm("page.club.name", "page.club.save", add);
  const save = async () =>
    download(`club-${today()}.xlsx`, await get(`rooms/${id}/results?lang=${language()}`));
  const exportButton = () => button(t("page.club.export"), save, { icon: "save", key: "export" });
  const close = async () => {
    if (!(await confirm("close-room", undefined, exportButton()))) return;
    await send("DELETE", `rooms/${id}`);
    go("club", { replace: true });
  };
  const person = (/** @type {Standing} */ line) =>
    button(line.name, () => editMember(live, line), { icon: "edit", look: "quiet" });
  return () => {
    const { view, game } = live;
    return h(
      "div.page.setup.club-desk",
      {},
      panel(progress(view), !view.round && invitation(live), rounds(live)),
      panel(
        t("page.club.standings"),
        exportButton(),
        fold(t("page.club.add"), false, addForm()),
        view.standings.length > 0 && standings(view, view.standings, person),
      ),
      panel(
        t(`game.${game.name}`),
        h("p.about", {}, optionsSummary(game, view.options)),
        view.round > 0 && invitation(live),
        toggle(t("page.club.door"), t("page.club.door.about"), view.open, (open) =>
          live.change("PATCH", "", { open }),
        ),
        button(t("page.ask.close-room.yes"), close, { look: "quiet.risky" }),
      ),
    );
  };
}

/** @param {LiveRoom} live */
function rounds(live) {
  const { id, round, unfinished, waiting, games } = live.view;
  const pair = (/** @type {number} */ round) => live.change("POST", "/rounds", { round });
  const next = async () => (!unfinished || (await confirm("next-round"))) && pair(round + 1);
  const line = (/** @type {RoomGame} */ game) => {
    const when = game.round < round ? `${t("page.club.round", { number: game.round })} · ` : "";
    const label = when + gameLine(live, game);
    const icon = game.points ? "check" : "edit";
    return button(label, () => editResult(live, game, label), {
      icon,
      key: game.id,
    });
  };
  const list = (/** @type {boolean} */ now) =>
    h("div.menu", {}, games.filter((game) => (game.round === round) === now).map(line));
  const look = unfinished ? "plain" : "primary.big";
  return [
    button(t("page.club.start", { number: round + 1 }), next, { icon: "play", look, key: "next" }),
    waiting > 0 &&
      button(t("page.club.late", { count: waiting }), () => pair(round), { look: "primary" }),
    button(t("page.club.wall"), `wall/${id}`, { icon: "eye" }),
    list(true),
    round > 1 && fold(t("page.club.earlier"), false, list(false)),
  ];
}

/** @param {LiveRoom} live @param {RoomGame} game @param {string} line */
function editResult(live, game, line) {
  const enter = async (/** @type {unknown} */ score) => {
    await live.change("POST", "/results", { game: game.id, score });
    closeDialog();
  };
  const typed = (/** @type {string} */ text) => enter(/^\s*\d+\s*$/.test(text) ? +text : text);
  const team = entryForm("page.club.score", "page.club.save", typed, { inputmode: "numeric" });
  const duel = () => {
    const names = namesAt(live.view, game);
    const [a, b] = [names.A, names.B].map((name) => t("page.end.winner", { name }));
    const choices = [a, t("page.end.draw"), b].map((label, at) =>
      button(label, () => enter(2 - at)),
    );
    return h("div.menu", {}, choices);
  };
  const over = game.online && game.points && !live.view.unfinished;
  const playing = game.online && !game.points && game.round === live.view.round;
  const draw = () => [
    h("p.inset", {}, line),
    playing && h("p", {}, t("page.club.result.ends")),
    live.game.cooperative ? team() : duel(),
    over && button(t("page.review"), `review/${game.id}`, { icon: "chart" }),
  ];
  openDialog({ title: () => t("page.club.result"), draw });
}

/** @param {LiveRoom} live @param {Standing} member */
function editMember(live, { id, name, away }) {
  const change = async (/** @type {Json} */ body) => {
    await live.change("PATCH", `/members/${id}`, body);
    closeDialog();
  };
  const rename = (/** @type {string} */ name) => change({ name });
  const form = entryForm("page.club.name", "page.club.save", rename, { first: name });
  const remove = async () =>
    (await confirm("expel", undefined, h("bdi.inset", {}, name))) &&
    live.change("DELETE", `/members/${id}`);
  const draw = () => [
    form(),
    toggle(t("page.club.sit-out"), t("page.club.sit-out.about"), away, (away) => change({ away })),
    button(t("page.ask.expel.yes"), remove, { look: "quiet.risky" }),
  ];
  openDialog({ title: () => name, draw });
}
