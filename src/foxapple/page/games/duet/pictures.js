// The rules' illustrations: the real cards and boards.

import { gameFacts } from "../../js/lib/api.js";
import { h } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { shared } from "../../js/ui/art.js";
import { icon } from "../../js/ui/icons.js";
import { art } from "./art.js";
import { cardFace } from "./cards.js";
import { labelledCards, pathInPlay } from "./examples.js";
import { LEVELS } from "./setup.js";

export async function pictures() {
  /** @type {DuetFacts} */
  const { boards } = await gameFacts("duet");
  return (/** @type {Json} */ settings) => drawings(boards, /** @type {DuetSwitches} */ (settings));
}

/** The examples are on level 1, and the winner of each trick sits on the right.
 * @param {DuetFacts["boards"]} boards @param {DuetSwitches} switches @returns {RulePictures}
 */
function drawings(boards, switches) {
  const rules = { board: boards[1], switches };
  const both = switches.paws === "both";
  const then = () => h("span.then", {}, icon("next"));
  const cards = (/** @type {string} */ list) => list.split(" ").map((one) => cardFace(one, rules));
  /** @param {Parameters<typeof labelledCards>[0]} played @param {"led" | "reply"} [winner] */
  const trick = (played, winner) => labelledCards(played, rules, winner);
  /** @param {Parameters<typeof pathInPlay>[1]} changes @param {number[]} [lands] */
  const path = (changes, lands) => pathInPlay(boards[1], changes, { lands });
  const level = (/** @type {DuetLevel} */ name) =>
    h("figure", {}, pathInPlay(boards[name], {}), h("figcaption", {}, t(`level.${name}`)));
  const points = (/** @type {string} */ name, /** @type {string} */ text) =>
    h("b", {}, art(name), text);
  const grown = { "-4": 2, "-2": 2, 0: 1, 2: 2, 4: 2 };
  return {
    "short.1": () => art("gem"),
    "short.2": () => art("card-back"),
    "short.3": () => art("suit-S"),
    "short.4": () => shared.art("fox"),
    "short.5": () => art("forest"),
    "short.6": () => art("firs"),
    "short.7": () => art("ability-1"),
    story: () => art("scene-duet", "scene"),
    goal: () => [shared.art("fox"), art("gem"), art("fairy")],
    cards: () => cards("D1 R4 S6 D10"),
    trick: () => trick({ decree: "S4", led: "R8", reply: "S2" }, "reply"),
    path: () => [trick({ led: "R4", reply: "R6" }, "reply"), path({}, [both ? 3 : 2])],
    rounds: () => path({ marker: 1, open: [-4, 5], gems: { ...grown, "-4": 3 } }),
    talk: () => [art("card-back"), art("card-back")],
    score: () => h("div.sum", {}, points("card-back", "+1"), points("forest", "+3")),
    boards: () => LEVELS.map(level),

    musician: () => [trick({ led: "R1", reply: "R6" }, "reply"), path({}, [-2, 2])],
    foxes: () => [
      trick({ decree: "S4", led: "R3", hand: "D8" }),
      then(),
      trick({ decree: "D8", led: "R3", hand: "S4" }),
    ],
    gazelle: () => [
      trick({ led: "R5", reply: "R10" }, "reply"),
      path({}, both ? [1, 3, 4] : [0, 3]),
    ],
    gift: () => [art("card-back"), icon("back"), cards("D7"), icon("next"), art("card-back")],
    heir: () => trick({ decree: "S4", led: "R9", reply: "S2", hand: "R6" }, "reply"),

    offsuit: () => trick({ decree: "S4", led: "R2", reply: "D10" }, "led"),
    zero: () => [
      trick({ led: "R7", reply: "R9" }, "reply"),
      path({ marker: 3 }),
      then(),
      path({ marker: 3, gems: { 3: 1 } }),
    ],
    edge: () => [path({ marker: 2 }, [5]), then(), path({ marker: 5, gems: { 5: 0 } })],
    back: () => [
      path({ marker: 4, gems: { 0: 1 } }),
      then(),
      path({ open: [-5, 4], gems: { 0: 1, 4: 2 } }),
    ],
    covered: () => [
      path({ gems: { 4: 0, 5: 2 } }),
      then(),
      path({ open: [-5, 4], gems: { 4: 2 } }),
    ],
    end: () => {
      const covers = switches.cover === "choose" ? [-5, 5] : [-5];
      return pathInPlay(boards[1], { marker: 2 }, { covers });
    },
    lead: () => {
      const second = switches.lead === "alternate" ? "hare" : "fox";
      const round = (/** @type {string} */ face, /** @type {number} */ at) =>
        h("b", {}, shared.art(`avatars/${face}`), at + 1);
      return h("div.sum", {}, ["fox", second, "fox"].map(round));
    },
    changed: () => [
      trick({ led: "R7", hand: "D2" }),
      then(),
      trick({ led: "R7", reply: "R4" }, "led"),
    ],
    last: () => cards("R3 D7"),
    both: () => [trick({ led: "R1", reply: "R5" }, "reply"), path({}, [-1, 0, 1])],
  };
}
