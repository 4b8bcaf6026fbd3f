// The analysis board: any position, with every move's exact outcome. Its address holds the moves.

import { moveList, tool } from "../../js/board/layout.js";
import { coachSays, playersOf } from "../../js/board/parts.js";
import { Presenter } from "../../js/board/presenter.js";
import { branch, ONWARD, recordOf, replay, studyLayout } from "../../js/board/study.js";
import { post, Refusal } from "../../js/lib/api.js";
import { announce, attempt, go, notify, setAddress } from "../../js/lib/app.js";
import { h } from "../../js/lib/dom.js";
import { say, t } from "../../js/lib/i18n.js";
import { Task } from "../../js/lib/lifetime.js";
import { openTable, rememberedChoices } from "../../js/table/start.js";
import { button } from "../../js/ui/widgets.js";
import { Draft, readByHost } from "./draft.js";
import { editor } from "./editor.js";
import { renderer } from "./renderer.js";

/** @param {string | null} position @param {string} [rest] */
function address(position, rest = "") {
  return ["analysis", position, rest]
    .filter(Boolean)
    .map((part) => encodeURIComponent(part ?? ""))
    .join("/");
}

/** Open a position after some moves. Without a position, or with "edit" for moves, open the editor.
 * @returns {Promise<PageScreen>}
 */
export async function analysis(start = "", moves = "") {
  const title = () => t("page.analysis");
  if (!start || moves === "edit") {
    const draft = new Draft();
    if (start) draft.replace(await readByHost(start));
    setAddress("analysis"); // from here on, the draft is what a reload opens
    return { title, draw: editor(draft, (text) => go(address(text))) };
  }
  const opening = recordOf("apples", { start });
  let [{ record, steps }, { warnings }] = await Promise.all([
    /** @type {Promise<Steps<ApplesView>>} */ (
      replay(branch(opening, 0, moves ? moves.split(",") : []))
    ),
    /** @type {Promise<Warnings>} */ (post("study/warnings", { record: opening })),
  ]);
  const players = () => playersOf({});
  const view = () => steps[steps.length - 1];
  const presenter = new Presenter(renderer, view(), players);
  const [moving, solving] = [new Task(), new Task()];
  /** The solver's answer for each position, or why there is none.
   * @type {Map<string | null, Hint | Refusal>}
   */
  const answers = new Map();

  const advice = () => {
    const { position, outcome, to_act } = view();
    const { names } = players();
    const hint = answers.get(position);
    if (outcome) return renderer.ending(outcome, names);
    if (!hint) return t("page.thinking");
    if (hint instanceof Refusal) return `${t("page.analysis.failed")} ${say(hint.reason)}`;
    const params = { name: names[to_act[0] ?? "A"], move: renderer.moveName(hint.move, names) };
    return `${t("page.analysis.best", params)} ${say(hint.reason)}`;
  };
  const warning = () => {
    const reasons = record.moves.length ? [] : warnings.slice(0, 1).map(say);
    return warnings.length ? [t("page.analysis.unreachable"), ...reasons].join(" ") : "";
  };
  const solve = () =>
    solving.restart(async (life) => {
      const { position, outcome } = view();
      if (answers.get(position) instanceof Refusal) answers.delete(position);
      if (!outcome && !answers.has(position)) {
        try {
          answers.set(position, await post("study/hint", { record }, null, { search: true, life }));
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          answers.set(position, error);
        }
      }
      announce(`${warning()} ${advice()}`);
    });
  /** @param {Steps<ApplesView>} next */
  const reach = (next) => {
    ({ record, steps } = next);
    setAddress(address(start, record.moves.join(",")));
    void attempt(solve);
  };
  const onMove = (/** @type {string} */ move) =>
    moving.run(async (life) => {
      reach(await replay(branch(record, Infinity, [move]), { life }));
      notify(null);
      await presenter.show(view());
    });
  const undo = () => {
    moving.cancel();
    reach({ record: branch(record, -1), steps: steps.slice(0, -1) });
    presenter.jump(view());
  };
  const playOn = async () => {
    const { bot } = await rememberedChoices("apples");
    await openTable({ game: "apples", record, partner: bot, seat: view().to_act[0] });
  };
  return {
    fitted: true,
    title,
    enter: solve,
    draw: () => {
      const { event } = presenter;
      const answer = event ? undefined : answers.get(view().position);
      const hint = answer instanceof Refusal ? undefined : answer;
      const stage = renderer.stage({
        view: presenter.view,
        players: players(),
        prompt: coachSays(
          warning() && h("b.warning", {}, warning(), " "),
          event ? renderer.describe(event, players().names) : advice(),
        ),
        actions: answer instanceof Refusal && button(t("page.retry"), solve, ONWARD),
        onMove,
        marked: hint ? [hint.move] : [],
        evaluations: hint?.moves,
      });
      const tools = [
        tool("undo", t("page.undo"), undo, { disabled: !record.moves.length }),
        tool("edit", t("page.analysis.edit"), address(view().position, "edit")),
        tool("play", t("page.analysis.play"), playOn, { disabled: Boolean(view().outcome) }),
      ];
      return studyLayout(stage, tools, moveList(renderer, presenter.view, players()));
    },
  };
}
