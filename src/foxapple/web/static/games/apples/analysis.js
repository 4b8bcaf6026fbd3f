// The analysis board: any position, with every move's exact outcome.

import { boardLayout, moveList, tool } from "../../js/board/layout.js";
import { coachSays, playersOf } from "../../js/board/parts.js";
import { recordOf, Study, studyHint } from "../../js/board/study.js";
import { announce, attempt, go, notify } from "../../js/lib/app.js";
import { h } from "../../js/lib/dom.js";
import { say, t } from "../../js/lib/i18n.js";
import { openTable, rememberedChoices } from "../../js/table/start.js";
import { editor } from "./editor.js";
import { renderer } from "./renderer.js";

const SAMPLE =
  "g1,r2,g3,r1,P/r1,g3,r1,r5,r3/g1,g1,r3,g5,g2/g5,g3,r5,r2,r5/r5,g5,g2,g5,r3 0,0 0,0 A -";

/** Open a position. Without one, or with `mode` "edit", open the editor.
 * @returns {Promise<PageScreen>}
 */
export async function analysis(start = "", mode = "") {
  const players = () => playersOf({});
  const study = await Study.open(renderer, recordOf("apples", { start: start || SAMPLE }), players);
  const view = () => study.last;
  const address = (/** @type {string | null} */ text) =>
    `analysis/${encodeURIComponent(text ?? "")}`;
  const title = () => t("page.analysis");
  if (!start || mode === "edit")
    return { title, draw: editor(view(), (text) => go(address(text))) };

  /** Each position's hint, once the solver has given it. @type {Map<string | null, Hint<ApplesEvaluation>>} */
  const hints = new Map();
  const speech = () => {
    const { position, outcome, to_act } = view();
    const { names } = players();
    const hint = hints.get(position);
    if (outcome) return renderer.ending(outcome, names);
    if (!hint) return t("page.thinking");
    const params = { name: names[to_act[0] ?? "A"], move: renderer.moveName(hint.move, names) };
    return `${t("page.analysis.best", params)} ${say(hint.reason)}`;
  };
  const solve = async () => {
    const { position, outcome } = view();
    if (!outcome && !hints.has(position)) hints.set(position, await studyHint(study.record));
    announce(speech());
  };
  const onMove = async (/** @type {string} */ move) => {
    if (study.busy) return;
    notify(null);
    await study.play(move);
    await attempt(solve);
  };
  const back = () => {
    study.rewind(study.moves.length - 1);
    return solve();
  };
  const playOn = async () => {
    const { bot } = await rememberedChoices("apples");
    await openTable({ game: "apples", record: study.record, partner: bot, seat: view().to_act[0] });
  };
  return {
    fitted: true,
    title,
    enter: () => void attempt(solve),
    leave: () => study.presenter.stop(),
    draw: () => {
      const hint = study.busy ? undefined : hints.get(view().position);
      const stage = renderer.stage({
        view: study.presenter.view,
        players: players(),
        prompt: coachSays(study.busy ? "…" : speech()),
        onMove,
        marked: hint ? [hint.move] : [],
        evaluations: hint?.moves,
      });
      const tools = [
        tool("undo", t("page.undo"), back, { disabled: study.busy || !study.moves.length }),
        tool("edit", t("page.analysis.edit"), `${address(view().position)}/edit`),
        tool("play", t("page.analysis.play"), playOn, { disabled: Boolean(view().outcome) }),
      ];
      const notes = moveList(renderer, study.presenter.view, players());
      return h("div.talkative", {}, boardLayout(stage, tools, notes));
    },
  };
}
