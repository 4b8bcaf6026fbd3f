// A room on the wall: how to get in, the standings and the live boards, a page at a time.

import { go, redraw } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { loadRenderer } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { button, row, toggle } from "../ui/widgets.js";
import { LiveRoom } from "./live.js";
import {
  doorAddress,
  doorNumber,
  gameLine,
  invitation,
  namesAt,
  progress,
  standings,
} from "./parts.js";

/** As many as stay large enough to be read from the back of a classroom. */
const [NAMES, BOARDS, ONE_ROW] = [10, 6, 3];
const PAGE_MS = 8000;

/** @returns {Promise<PageScreen | undefined>} */
export async function wall(id = "") {
  const live = await LiveRoom.open(id, "?wall=true");
  if (!live?.view.hosting && !live?.view.member) return void go(`room/${id}`, { replace: true });
  const renderer = await loadRenderer(live.game);
  const pages = { shown: 0, held: false, boards: BOARDS };
  /** Nobody scrolls a wall, so tall boards get a single row. */
  const fit = () => {
    if (pages.boards === ONE_ROW || document.documentElement.scrollHeight <= innerHeight) return;
    pages.boards = ONE_ROW;
    redraw();
  };
  screenLife().listen(window, "resize", () => {
    pages.boards = BOARDS;
    redraw();
  });
  const turn = () => {
    if (!pages.held) pages.shown += 1;
    redraw();
    screenLife().after(PAGE_MS, turn);
  };
  /** @template T @param {T[]} all @param {number} size */
  const page = (all, size) => {
    const first = (pages.shown % Math.ceil(all.length / size)) * size;
    return all.slice(first, first + size);
  };
  /** @param {RoomGame} game */
  const board = (game) =>
    h(
      "figure.panel",
      { key: game.pair },
      h("figcaption", {}, gameLine(live, game)),
      game.board && renderer.overview?.(game.board, namesAt(live.view, game)),
    );
  const playing = () => {
    const { view } = live;
    queueMicrotask(fit);
    // A pair's last game stands for it, unless an earlier one is on show.
    const games = [...view.games, ...view.games.filter((game) => game.board)];
    const pairs = [...new Map(games.map((game) => [game.pair, game])).values()];
    return [
      h("div.panel", {}, standings(view, page(view.standings, NAMES))),
      h("div.club-boards", {}, page(pairs, pages.boards).map(board)),
    ];
  };
  const lobby = () => {
    const name = (/** @type {Standing} */ { id, name }) => h("li", { key: id }, name);
    return [
      live.view.open && invitation(live),
      h("ul.club-names", {}, live.view.standings.map(name)),
    ];
  };
  const draw = () => {
    const { round, open } = live.view;
    const hold = (/** @type {boolean} */ held) => Object.assign(pages, { held });
    return h(
      "div.club-wall",
      { class: { lobby: !round } },
      h(
        "div.club-head",
        {},
        h("h2", {}, progress(live.view)),
        round > 0 &&
          open &&
          h("p.club-code", {}, h("small", {}, doorAddress(live)), ` ${doorNumber(live.view)}`),
        row(
          round > 0 && toggle(t("page.club.hold"), "", pages.held, hold),
          button(t("page.club.back"), `room/${id}`, { look: "quiet" }),
        ),
      ),
      round ? playing() : lobby(),
    );
  };
  screenLife().after(PAGE_MS, turn);
  return { title: () => t(`game.${live.game.name}`), draw, enter: () => live.follow() };
}
