// What a team chooses before a game of the Duet.

import { checkOptions } from "../../js/lib/api.js";
import { h } from "../../js/lib/dom.js";
import { download, readText } from "../../js/lib/files.js";
import { t } from "../../js/lib/i18n.js";
import { button, fileButton, pick, row, toggle } from "../../js/ui/widgets.js";

/** @type {DuetLevel[]} */
export const LEVELS = ["gentle", 1, 2, 3];

/** @type {DuetOptions["rules"][]} */
const RULE_SETS = ["basic", "full"];

/** @typedef {keyof DuetSwitches} Switch */
/** @typedef {{[Name in Switch]: `${Name}.${DuetSwitches[Name]}`}[Switch]} SwitchSetting */

/** @param {DuetFacts} facts */
function switchNames({ switches }) {
  return /** @type {Switch[]} */ (Object.keys(switches));
}

/** @param {DuetOptions} options */
function summary({ rules, level, board, ...switches }) {
  const place = board ? board.name || t("level.own") : t(`level.${level}`);
  const house = Object.keys(switches).length > 0 && t("page.duet.house");
  return [t(`ruleset.${rules}`), place, house].filter(Boolean).join(" · ");
}

/** @param {DuetChoices} choices */
function request({ options, open_tricks }) {
  return { options, open_tricks: Boolean(open_tricks) };
}

/** @param {DuetChoices} choices @param {DuetFacts} facts */
function fields(choices, facts) {
  const { options } = choices;
  const ruleSet = (/** @type {DuetOptions["rules"]} */ value) => ({
    value,
    label: t(`page.duet.rules.${value}`),
    about: t(`page.duet.rules.${value}.about`),
  });
  const setRules = (/** @type {DuetOptions["rules"]} */ rules) => {
    for (const name of switchNames(facts)) delete options[name];
    options.rules = rules;
  };
  return [
    pick(t("page.duet.rules"), RULE_SETS.map(ruleSet), options.rules, setRules),
    levelField(choices, facts),
    toggle(t("page.duet.open"), t("page.duet.open.about"), choices.open_tricks, (open_tricks) =>
      Object.assign(choices, { open_tricks }),
    ),
    h(
      "details",
      {},
      h("summary", {}, t("page.duet.house-and-board")),
      switchNames(facts).map((name) => switchField(options, name, facts.switches[name])),
      boardField(choices, facts),
    ),
  ];
}

/** @param {DuetChoices} choices @param {DuetFacts} facts */
function levelField(choices, facts) {
  const { options, board } = choices;
  const level = (/** @type {DuetLevel} */ value) => {
    const measured = !switchNames(facts).some((name) => name in options);
    const won = measured && facts.rates[options.rules][value];
    const rates = won && { easy: Math.round(won.easy), expert: Math.round(won.expert) };
    const lines = [
      value === "gentle" && t("page.duet.gentle"),
      rates && t("page.duet.rates", rates),
    ];
    const about = lines.filter(Boolean).join(" ");
    return { value, label: t(`level.${value}`), about };
  };
  const own = { value: /** @type {const} */ ("own"), label: t("level.own"), about: board?.name };
  /** @type {{value: DuetLevel | "own", label: string, about?: string}[]} */
  const levels = [...LEVELS.map(level), ...(board ? [own] : [])];
  return pick(t("page.duet.level"), levels, options.board ? "own" : options.level, (chosen) => {
    if (chosen === "own") return Object.assign(options, { board });
    delete options.board;
    return Object.assign(options, { level: chosen });
  });
}

/** @param {DuetOptions} options @param {Switch} name
 * @param {DuetSwitches[Switch][]} settings Basic's, then Full's
 */
function switchField(options, name, settings) {
  const usual = settings[options.rules === "full" ? 1 : 0];
  const label = (/** @type {DuetSwitches[Switch]} */ value) => {
    const setting = /** @type {SwitchSetting} */ (`${name}.${value}`);
    return { value, label: t(`page.duet.switch.${setting}`) };
  };
  return pick(t(`page.duet.switch.${name}`), settings.map(label), options[name] ?? usual, (to) => {
    Object.assign(options, { [name]: to });
    if (to === usual) delete options[name];
  });
}

/** @param {DuetChoices} choices @param {DuetFacts} facts */
function boardField(choices, facts) {
  const load = async (/** @type {File} */ file) => {
    /** @type {DuetOptions} */
    const { board } = await checkOptions("duet", { board: await readText(file) });
    choices.board = board;
    choices.options.board = board;
  };
  const sample = () => {
    const text = JSON.stringify(choices.board ?? facts.boards[1], null, 2);
    download("board.json", new Blob([text], { type: "application/json" }));
  };
  return h(
    "fieldset",
    {},
    h("legend", {}, t("level.own")),
    h("p.about", {}, t("page.duet.board.about")),
    row(
      button(t("page.duet.board.sample"), sample, { icon: "save" }),
      fileButton(t("page.duet.board.load"), load),
    ),
  );
}

/** @type {GameSetup<DuetChoices, DuetFacts>} */
export const setup = {
  defaults: { bot: "expert", options: { rules: "basic", level: "gentle" } },
  series: ["games:2", "games:3", "games:5"],
  summary,
  fields,
  request,
};
