// A lesson: the coach talks, the learner moves, and the real rules answer.

import { boardLayout, tool } from "../board/layout.js";
import { coachSays, playersOf } from "../board/parts.js";
import { recordOf, Study } from "../board/study.js";
import { Refusal } from "../lib/api.js";
import { announce, notify } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { findGame, hasRules, loadRenderer } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { pause } from "../lib/motion.js";
import { rememberedChoices, startGame } from "../table/start.js";
import { button } from "../ui/widgets.js";
import { openRules } from "./rules.js";

/** Open the lesson on `wished`, or else the game's first. @returns {Promise<PageScreen>} */
export async function lesson(name = "", wished = "") {
  const game = findGame(name);
  const [renderer, lessons = {}] = await Promise.all([loadRenderer(game), game.lessons?.()]);
  const topics = Object.keys(lessons);
  const topic = wished || topics[0];
  if (!topics.includes(topic)) throw new Refusal({ key: "page.error.address" });
  const { title, steps } = lessons[topic];
  const players = () => playersOf({ bots: { B: "owl" } });
  const load = (/** @type {Json} */ start = {}) =>
    Study.open(renderer, recordOf(name, start), players, { asSeatA: true });
  let study = await load(steps[0]?.start);
  let at = 0;
  let missed = false;
  let busy = false;
  const speech = () => t(steps[at].text);

  /** Show step `index`, after `moves`. @param {number} index @param {string[]} [moves] */
  const advance = async (index, moves = []) => {
    if (busy) return;
    busy = true;
    try {
      notify(null);
      if (moves.length) await study.play(...moves);
      const start = steps[index]?.start;
      if (start && moves.length) await pause(1500);
      if (start) study = await load(start);
      [at, missed] = [index, false];
      announce(speech());
    } finally {
      busy = false;
    }
  };
  const onMove = async (/** @type {string} */ move) => {
    const { expect, replies = [] } = steps[at] ?? {};
    if (busy || !expect) return;
    if (expect.includes(move)) return advance(at + 1, [move, ...replies]);
    await study.check(move);
    missed = true;
    notify({ key: "page.lesson.miss" });
  };
  const primary = { look: "primary", "data-focus": true };
  const actions = () => {
    if (busy || steps[at]?.expect) return null;
    if (at + 1 < steps.length) return button(t("page.next"), () => advance(at + 1), primary);
    const next = topics[topics.indexOf(topic) + 1];
    const play = async () =>
      startGame(game, { ...(await rememberedChoices(name)), partner: "bot" });
    return [
      next && button(t(lessons[next].title), `learn/${name}/${next}`),
      button(t("page.lesson.play"), play, primary),
    ];
  };
  return {
    fitted: true,
    title: () => t(title),
    banner: () => [
      h("span.heading", {}, t(title)),
      h("progress", { max: steps.length, value: at + 1, "aria-label": t("page.progress") }),
    ],
    enter: () => announce(speech()),
    leave: () => study.presenter.stop(),
    draw: () => {
      const { view, event } = study.presenter;
      const { expect, point } = steps[at] ?? {};
      const stage = renderer.stage({
        view: expect ? view : { ...view, legal: [] },
        players: players(),
        prompt: coachSays(
          event ? renderer.describe(event, players().names) : busy ? "…" : speech(),
        ),
        actions: actions(),
        onMove,
        marked: !busy && (point || missed) ? expect : [],
      });
      const tools = [
        tool("again", t("page.restart"), () => advance(0)),
        hasRules(game) && tool("book", t("page.rules"), () => openRules(game)),
      ];
      return h("div.talkative", {}, boardLayout(stage, tools));
    },
  };
}
