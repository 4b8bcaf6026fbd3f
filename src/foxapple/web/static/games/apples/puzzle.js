// One puzzle: find the only winning take at each step, while the solver answers.

import { boardLayout, tool } from "../../js/board/layout.js";
import { coachSays, playersOf } from "../../js/board/parts.js";
import { recordOf, Study, studyHint } from "../../js/board/study.js";
import { get } from "../../js/lib/api.js";
import { announce, notify } from "../../js/lib/app.js";
import { h } from "../../js/lib/dom.js";
import { say, t } from "../../js/lib/i18n.js";
import { playSound, TUNES } from "../../js/lib/sound.js";
import { today } from "../../js/table/start.js";
import { button } from "../../js/ui/widgets.js";
import { noteSolved } from "./puzzles.js";
import { renderer } from "./renderer.js";

/** @returns {Promise<PageScreen>} */
export async function puzzle(grade = "daily", number = "1") {
  const daily = grade === "daily";
  const route = daily ? `daily?date=${today()}` : `${Number(grade)}/${Number(number)}`;
  /** @type {ApplesPuzzle} */
  const { position, line, takes, grade: level } = await get(`puzzles/${route}`);
  const players = () => playersOf({ bots: { B: "owl" } });
  const record = recordOf("apples", { start: position });
  const study = await Study.open(renderer, record, players, { asSeatA: true });
  /** How many of the line's moves have been found or answered. */
  let found = 0;
  /** @type {Hint<unknown> | null} */
  let hint = null;
  let busy = false;
  const wrong = () => study.moves.length > found;
  const solved = () => found >= line.length;
  const speech = () => {
    const { outcome } = study.last;
    const ending = outcome ? ` ${renderer.ending(outcome, players().names)}` : "";
    if (solved()) return t("page.puzzle.done") + ending;
    if (wrong()) return t("page.puzzle.wrong") + ending;
    if (hint) return `${t("page.hint.try", { move: hint.move })} ${say(hint.reason)}`;
    return t(found ? "page.puzzle.right" : "page.puzzle.task", { count: takes - found / 2 });
  };
  const advise = () => studyHint(study.record);
  const play = async (/** @type {string} */ move) => {
    await study.check(move);
    notify(null);
    hint = null;
    if (move === line[found]) {
      await study.play(...line.slice(found, found + 2));
      found = study.moves.length;
    } else {
      await study.play(move);
      if (!study.last.outcome) await study.play((await advise()).move);
    }
    announce(speech());
    if (!solved()) return;
    playSound(TUNES.win);
    await noteSolved(grade, Number(number));
  };
  const onMove = async (/** @type {string} */ move) => {
    if (busy || wrong() || solved()) return;
    busy = true;
    await play(move).finally(() => {
      busy = false;
    });
  };
  const rewind = (/** @type {number} */ count) => {
    [found, hint] = [count, null];
    study.rewind(count);
  };
  const ask = async () => {
    hint = await advise();
    announce(speech());
  };
  const actions = () => {
    const primary = { look: "primary", "data-focus": true };
    const next = daily ? "puzzles" : `puzzle/${grade}/${Number(number) + 1}`;
    if (solved()) return button(t(daily ? "page.puzzles" : "page.puzzle.next"), next, primary);
    return wrong() && button(t("page.retry"), () => rewind(found), primary);
  };
  const name = () =>
    daily ? t("page.puzzle.daily") : `${t(`page.puzzle.grade.${level}`)} · ${Number(number)}`;
  return {
    fitted: true,
    title: name,
    enter: () => announce(speech()),
    leave: () => study.presenter.stop(),
    draw: () => {
      const { view, event } = study.presenter;
      const stage = renderer.stage({
        view: wrong() ? { ...view, legal: [] } : view,
        players: players(),
        prompt: coachSays(
          event ? renderer.describe(event, players().names) : busy ? "…" : speech(),
        ),
        actions: !busy && actions(),
        onMove,
        marked: hint ? [hint.move] : [],
      });
      const tools = [
        tool("again", t("page.restart"), () => rewind(0), { disabled: busy }),
        tool("hint", t("page.hint"), ask, { disabled: busy || wrong() || solved() }),
        tool("search", t("page.analysis"), `analysis/${encodeURIComponent(position)}`),
        tool("puzzle", t("page.puzzles"), "puzzles"),
      ];
      return h("div.talkative", {}, boardLayout(stage, tools));
    },
  };
}
