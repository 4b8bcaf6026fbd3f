// Why a bot partner played as it did, one choice at a time, once the round is over.

import { tool } from "../board/layout.js";
import { coachSays, playersOf } from "../board/parts.js";
import { ONWARD, studyLayout } from "../board/study.js";
import { get } from "../lib/api.js";
import { announce, go, setAddress } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { say, t } from "../lib/i18n.js";
import { button } from "../ui/widgets.js";
import { openSeat } from "./finished-game.js";
import { afterStudying } from "./studying.js";

/** @returns {Promise<PageScreen | undefined>} */
export async function partner(id = "", place = "1") {
  const seat = await openSeat(id);
  const { table } = seat;
  const back = `table/${table.id}`;
  if (!table.paused && !table.outcome) return void go(back, { replace: true });
  const title = () => t("page.partner-plays");
  return afterStudying(title, back, () => explained(seat, back, place));
}

/** @param {Awaited<ReturnType<typeof openSeat>>} seat @param {string} back @param {string} place */
async function explained({ table, renderer }, back, place) {
  /** @type {PartnerPlays} */
  const { plays } = await get(`tables/${table.id}/partner`, table.seat, { search: true });
  if (!plays.length) return void go(back, { replace: true });
  let at = plays[Number(place) - 1] ? Number(place) - 1 : 0;
  const players = () => playersOf(table, table.seat ?? "A");
  const speech = () => {
    const { seat, move, better, reason } = plays[at];
    const { names } = players();
    const params = { name: names[seat], move: renderer.moveName(move, names) };
    const said = t(`page.verdict.${better ? "bettered" : "forced"}`, params);
    return `${said} ${say(renderer.address?.(reason, false) ?? reason)}`;
  };
  const step = (/** @type {number} */ by) => {
    at += by;
    setAddress(`partner/${table.id}/${at + 1}`);
    announce(speech());
  };
  return {
    fitted: true,
    banner: () =>
      h("span.heading", {}, t("page.partner-plays.at", { at: at + 1, total: plays.length })),
    enter: () => announce(speech()),
    draw: () => {
      const { view, move, better } = plays[at];
      const last = at === plays.length - 1;
      const stage = renderer.stage({
        view: { ...view, legal: [] },
        players: players(),
        prompt: coachSays(speech()),
        actions: last && button(t("page.return"), back, ONWARD),
        marks: { [move]: "played", ...(better && { [better]: "best" }) },
      });
      return studyLayout(stage, [
        tool("back", t("page.back"), () => step(-1), { disabled: !at }),
        tool("next", t("page.forward"), () => step(1), { disabled: last }),
        tool("play", t("page.return"), back),
      ]);
    },
  };
}
