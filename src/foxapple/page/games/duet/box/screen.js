// The companion for people who play with the real box: set-up, a trick's referee, and the score.

import { post } from "../../../js/lib/api.js";
import { setAddress } from "../../../js/lib/app.js";
import { h } from "../../../js/lib/dom.js";
import { findGame } from "../../../js/lib/games.js";
import { say, t } from "../../../js/lib/i18n.js";
import { Task } from "../../../js/lib/lifetime.js";
import { readStored, writeStored } from "../../../js/lib/storage.js";
import { readInbox } from "../../../js/profile/inbox.js";
import { openRules } from "../../../js/screens/rules.js";
import { button, pick, row } from "../../../js/ui/widgets.js";
import { pathInPlay } from "../examples.js";
import { LEVELS, RULE_SETS, setup } from "../setup.js";
import { ScorePad } from "./score.js";
import { Referee } from "./trick.js";

/** @typedef {Pick<DuetOptions, "rules" | "level">} BoxOptions */
/** @typedef {Omit<BoxSetup, "board" | "switches"> & {options: BoxOptions, board: DuetBoard, switches: DuetSwitches}} Box */

const PARTS = /** @type {const} */ (["setup", "trick", "score"]);

/** @param {BoxOptions} options @param {Lifetime} [life] */
async function openBox(options, life) {
  /** @type {Omit<Box, "options">} */
  const answer = await post("games/duet/box/setup", { options }, null, { life });
  const box = { ...answer, options };
  const [referee, score] = [new Referee(box), new ScorePad(box)];
  await score.count(life);
  return { box, referee, score };
}

/** @returns {Promise<PageScreen>} */
export async function companion(wished = "") {
  let part = PARTS.find((name) => name === wished) ?? "setup";
  await readInbox();
  let open = await openBox(readStored("box") ?? { rules: "full", level: 1 });
  const opening = new Task();
  const show = (/** @type {typeof part} */ next) => {
    part = next;
    setAddress(`box/${part}`);
  };
  /** The choices show at once, while the host is still asked about them. */
  let wanted = open.box.options;
  const change = async (/** @type {Partial<BoxOptions>} */ changes) => {
    const options = { ...wanted, ...changes };
    wanted = options;
    try {
      await opening.restart(async (life) => {
        open = await openBox(options, life);
        writeStored("box", options);
      });
    } finally {
      if (wanted === options) wanted = open.box.options;
    }
  };
  const chosenGame = () =>
    button(setup.summary?.(open.box.options) ?? "", () => show("setup"), { icon: "settings" });
  const setUp = (/** @type {Box} */ { board, steps }) => [
    pick(
      t("page.duet.level"),
      LEVELS.map((value) => ({ value, label: t(`level.${value}`) })),
      wanted.level,
      (level) => change({ level }),
    ),
    pathInPlay(board, {}),
    h(
      "ol",
      {},
      steps.map((step) => h("li", {}, say(step))),
    ),
    pick(
      t("page.duet.rules"),
      RULE_SETS.map((value) => ({
        value,
        label: t(`ruleset.${value}`),
        about: t(`page.duet.rules.${value}.about`),
      })),
      wanted.rules,
      (rules) => change({ rules }),
    ),
    h("p.about", {}, t("page.duet.box.second-hand")),
  ];
  const parts = () => PARTS.map((value) => ({ value, label: t(`page.duet.box.part.${value}`) }));
  return {
    title: () => t("page.duet.box"),
    draw: () =>
      h(
        "div.lone.companion",
        {},
        h("div.tabs", {}, pick(t("page.duet.box.part"), parts(), part, show)),
        h(
          "div.form",
          { key: part },
          part === "setup" && setUp(open.box),
          part === "trick" && open.referee.draw(),
          part === "score" && [chosenGame(), open.score.draw()],
        ),
        row(
          part === "trick" && chosenGame(),
          button(t("page.rules"), () => openRules(findGame("duet"), open.box.switches), {
            icon: "book",
          }),
        ),
      ),
  };
}
