// A lesson: the coach talks, the learner moves, and the host judges each move by the real rules.

import { tool } from "../board/layout.js";
import { coachSays, playersOf } from "../board/parts.js";
import { Presenter } from "../board/presenter.js";
import { ONWARD, studyLayout } from "../board/study.js";
import { post, Refusal } from "../lib/api.js";
import { announce, notify } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { findGame, hasRules, loadRenderer } from "../lib/games.js";
import { say, t } from "../lib/i18n.js";
import { Task } from "../lib/lifetime.js";
import { pause } from "../lib/motion.js";
import { postLater } from "../lib/outbox.js";
import { readStored, writeStored } from "../lib/storage.js";
import { rememberedChoices, startGame } from "../table/start.js";
import { button } from "../ui/widgets.js";
import { openRules } from "./rules.js";

const BEFORE_NEW_POSITION_MS = 2200;

/** Open the lesson on `wished`, or else the game's first. @returns {Promise<PageScreen>} */
export async function lesson(name = "", wished = "") {
  const game = findGame(name);
  const topic = wished || game.lessons?.[0] || "";
  if (!game.lessons?.includes(topic)) throw new Refusal({ key: "page.error.address" });
  const store = ["learning", name, topic].join(".");
  /** @param {string[]} answers @param {Lifetime} [life] @returns {Promise<LessonStep>} */
  const follow = (answers, life) =>
    post(`games/${name}/lessons/${topic}`, { answers }, null, { life });
  /** The moves that passed each step so far, with "" for a step that is only read. @type {string[]} */
  let answers = readStored(store) ?? [];
  const resume = () =>
    follow(answers).catch((error) => {
      if (!(error instanceof Refusal) || error.temporary) throw error;
      answers = []; // they were given to another release's lesson
      return follow(answers);
    });
  const [renderer, first] = await Promise.all([loadRenderer(game), resume()]);
  let step = first;
  answers = answers.slice(0, step.number - 1);
  const players = () => playersOf({ bots: { B: "owl" } });
  const seated = (/** @type {GameView} */ view) => ({ ...view, seat: /** @type {Seat} */ ("A") });
  const presenter = new Presenter(renderer, seated(step.view), players);
  const moving = new Task();
  const speech = () => (step.miss ? `${say(step.miss)} ${t("page.lesson.miss")}` : say(step.text));

  /** @param {string[]} given @param {Lifetime} life */
  const advance = async (given, life) => {
    const next = await follow(given, life);
    notify(null);
    if (!next.miss) {
      answers = given;
      writeStored(store, answers);
      if (next.number === next.total) postLater(`games/${name}/learnt`, { topic });
    }
    for (const view of next.shown) await life.bind(presenter.show(seated(view)));
    const replaced = next.shown.length && !next.view.events.length;
    if (replaced) await pause(BEFORE_NEW_POSITION_MS, life);
    step = next;
    presenter.jump(seated(step.view));
    announce(speech());
  };
  const answer = (move = "") => moving.run((life) => advance([...answers, move], life));
  const play = async () => {
    const options = { ...game.setup?.defaults?.options, ...step.options };
    const choices = rememberedChoices(name);
    await startGame(game, { ...choices, partner: "bot", series: null, options });
  };
  const actions = () => {
    if (step.solutions.length) return null;
    if (step.number < step.total)
      return button(t("page.next"), () => answer(), { ...ONWARD, icon: "next" });
    return [
      button(t("page.lesson.play"), play, game.journey ? {} : ONWARD),
      game.journey && button(t("page.journey.onward"), `journey/${name}`, ONWARD),
    ];
  };
  /** Say what has just happened, while an answer is being played out. */
  const narration = () => {
    const { event, view } = presenter;
    if (event) return presenter.lastLine;
    return moving.running && view.outcome && renderer.ending(view.outcome, players().names);
  };
  return {
    fitted: true,
    title: () => say(step.title),
    banner: () => [
      h("span.heading", {}, say(step.title)),
      h("progress", { max: step.total, value: step.number, "aria-label": t("page.progress") }),
    ],
    enter: () => announce(speech()),
    leave: () => step.number === step.total && writeStored(store, []),
    draw: () => {
      const asking = step.solutions.length > 0 && !moving.running;
      const stage = renderer.stage({
        view: asking ? presenter.view : { ...presenter.view, legal: [] },
        players: players(),
        prompt: coachSays(narration() || speech()),
        actions: actions(),
        instructing: true,
        helped: true,
        onMove: (move) => asking && answer(move),
        marked: asking && (step.point || step.miss) ? step.solutions : [],
      });
      return studyLayout(stage, [
        tool("again", t("page.restart"), () => moving.restart((life) => advance([], life))),
        hasRules(game) &&
          tool("book", t("page.rules"), () => openRules(game, game.ruleSettings?.(presenter.view))),
      ]);
    },
  };
}
