// The analysis board: any position, with every move's exact outcome.

import { boardLayout, moveList, tool } from "../../js/board/layout.js";
import { coachSays, playersOf } from "../../js/board/parts.js";
import { recordOf, Study } from "../../js/board/study.js";
import { post } from "../../js/lib/api.js";
import { announce, attempt, go, notify } from "../../js/lib/app.js";
import { h } from "../../js/lib/dom.js";
import { say, t } from "../../js/lib/i18n.js";
import { openTable, rememberedChoices } from "../../js/table/start.js";
import { editor } from "./editor.js";
import { look } from "./renderer.js";

const SAMPLE =
  "g1,r2,g3,r1,P/r1,g3,r1,r5,r3/g1,g1,r3,g5,g2/g5,g3,r5,r2,r5/r5,g5,g2,g5,r3 0,0 0,0 A -";

/** Without a position, or with `mode` "edit", the editor. @returns {Promise<PageScreen>} */
export async function analysis(start = "", mode = "") {
  const players = () => playersOf({});
  const study = await Study.open(look, recordOf("apples", { start: start || SAMPLE }), players);
  const view = () => /** @type {ApplesView} */ (study.last);
  const address = (/** @type {string | null} */ text) =>
    `analysis/${encodeURIComponent(text ?? "")}`;
  const title = () => t("page.analysis");
  if (!start || mode === "edit")
    return { title, draw: editor(view(), (text) => go(address(text))) };

  /** Each position's hint, once the solver has given it. @type {Map<string | null, Hint>} */
  const hints = new Map();
  const speech = () => {
    const { position, result, to_act } = view();
    const { names } = players();
    const hint = hints.get(position);
    if (result) return look.ending(result, names);
    if (!hint) return t("page.thinking");
    const params = { name: names[to_act[0] ?? "A"], move: look.moveName(hint.move, names) };
    return `${t("page.analysis.best", params)} ${say(hint.reason)}`;
  };
  const solve = async () => {
    const { position, result } = view();
    if (!result && !hints.has(position))
      hints.set(position, await post("study/hint", { record: study.record }));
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
      const stage = look.stage({
        view: study.presenter.view,
        players: players(),
        prompt: coachSays(study.busy ? "…" : speech()),
        onMove,
        marked: hint ? [hint.move] : [],
        outcomes: hint?.moves,
      });
      const tools = [
        tool("undo", t("page.undo"), back, { disabled: study.busy || !study.moves.length }),
        tool("edit", t("page.analysis.edit"), `${address(view().position)}/edit`),
        tool("play", t("page.analysis.play"), playOn, { disabled: Boolean(view().result) }),
      ];
      const notes = moveList(look, study.presenter.view, players(), true);
      return h("div.talkative", {}, boardLayout(stage, tools, notes));
    },
  };
}
