// "Learn from my mistakes": each one is set again as a puzzle, from its player's own view.

import { Contrast } from "../board/contrast.js";
import { tool } from "../board/layout.js";
import { coachSays, label, playersOf } from "../board/parts.js";
import { Presenter } from "../board/presenter.js";
import { branch, compare, ONWARD, replay, studyLayout } from "../board/study.js";
import { announce, go, notify } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { say, t } from "../lib/i18n.js";
import { Task } from "../lib/lifetime.js";
import { playSound, SOUNDS } from "../lib/sound.js";
import { button } from "../ui/widgets.js";
import { comparisonOf, FinishedGame } from "./finished-game.js";
import { afterStudying } from "./studying.js";

/** Open a game's mistake by its place among them, from 1. */
export async function mistakes(id = "", place = "1") {
  const past = await FinishedGame.open(id);
  const title = () => t("page.mistakes");
  return afterStudying(title, `review/${past.table.id}`, () => mistake(past, Number(place)));
}

/** @param {FinishedGame} past @param {number} at */
async function mistake(past, at) {
  await past.judge();
  const { renderer, table } = past;
  const total = past.mistakes.length;
  const verdict = past.mistakes[at - 1];
  const review = `review/${table.id}/${past.record.moves.length}`;
  if (!verdict) return void go(review, { replace: true });
  const { seat, number } = verdict;
  const record = branch(past.record, number - 1);
  const view = (await replay(record, { seat })).steps[number - 1];
  const players = () => playersOf(table, seat);
  const presenter = new Presenter(renderer, view, players);
  const trying = new Task();
  const nameOf = (/** @type {string} */ move) => renderer.moveName(move, players().names);
  /** The last try that was no better. @type {Comparison | null} */
  let miss = null;
  /** The answer, once it is found or asked for. @type {{contrast: Contrast, words: () => string} | null} */
  let answer = null;

  const speech = () => {
    if (answer) return answer.contrast.narration ?? answer.words();
    if (miss) return t("page.mistakes.miss", { move: nameOf(miss.move) });
    return t("page.mistakes.task", {
      number,
      name: label(players(), seat),
      move: nameOf(verdict.move),
    });
  };
  /** @param {Comparison} comparison @param {() => string} words */
  const reveal = (comparison, words) => {
    answer?.contrast.stop();
    const made = comparison.move === verdict.move;
    answer = { contrast: new Contrast(presenter, { record, view, seat }, comparison, made), words };
    announce(speech());
  };
  const onMove = (/** @type {string} */ move) =>
    trying.restart(async (life) => {
      const same = move === verdict.move;
      const tried = same ? comparisonOf(verdict) : await compare(record, move, life);
      notify(null);
      const worse = same || tried.cost > 0 || tried.chance_lost > 0;
      if (move !== verdict.better && worse) {
        if (answer) return reveal(tried, () => say(tried.reason));
        miss = tried;
        return announce(speech());
      }
      playSound(SOUNDS.win);
      const line = move === verdict.better ? verdict.line : tried.played_line;
      const words = () => `${t("page.mistakes.right")} ${worse ? "" : say(tried.reason)}`;
      reveal({ ...comparisonOf(verdict), best: move, line }, words);
    });
  const explain = (/** @type {Comparison} */ comparison) => {
    trying.cancel();
    reveal(comparison, () => say(comparison.reason));
  };
  const onward = () =>
    at < total
      ? button(t("page.next"), `mistakes/${table.id}/${at + 1}`, ONWARD)
      : button(t("page.mistakes.done"), review, ONWARD);
  const actions = () => {
    if (answer) return [answer.contrast.buttons(), onward()];
    const asked = miss;
    return asked && button(t("page.why-not"), () => explain(asked));
  };
  /** @returns {Record<string, Mark>} */
  const marks = () =>
    answer?.contrast.marks ?? { [verdict.move]: "worse", [(miss ?? verdict).move]: "worse" };
  return {
    fitted: true,
    banner: () => h("span.heading", {}, t("page.mistakes.at", { at, total })),
    enter: () => announce(speech()),
    draw: () => {
      const stage = renderer.stage({
        view: answer?.contrast.side ? { ...presenter.view, legal: [] } : presenter.view,
        players: players(),
        prompt: coachSays(speech()),
        actions: actions(),
        onMove: (move) => !answer?.contrast.side && onMove(move),
        marks: marks(),
      });
      const show = () => explain(comparisonOf(verdict));
      return studyLayout(stage, [
        tool("eye", t("page.mistakes.answer"), show, { disabled: Boolean(answer) }),
        at < total && tool("next", t("page.mistakes.skip"), `mistakes/${table.id}/${at + 1}`),
        tool("chart", t("page.review"), `review/${table.id}/${number - 1}`),
      ]);
    },
  };
}
