// What a team chooses before a game of the Duet.

import { t } from "../../js/lib/i18n.js";
import { button, pick, toggle } from "../../js/ui/widgets.js";

/** @type {DuetLevel[]} */
export const LEVELS = ["gentle", 1, 2, 3];

/** @type {DuetOptions["rules"][]} */
export const RULE_SETS = ["basic", "full"];

/** @typedef {keyof DuetSwitches} Switch */
/** @typedef {{[Name in Switch]: `${Name}.${DuetSwitches[Name]}`}[Switch]} SwitchSetting */

/** @param {DuetFacts} facts */
function switchNames({ switches }) {
  return /** @type {Switch[]} */ (Object.keys(switches));
}

/** @param {DuetOptions} options */
function summary({ rules, level, board, ...switches }) {
  const place = board ? board.name || t("page.duet.special") : t(`level.${level}`);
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
    label: t(`ruleset.${value}`),
    about: t(`page.duet.rules.${value}.about`),
  });
  const setRules = (/** @type {DuetOptions["rules"]} */ rules) => {
    for (const name of switchNames(facts)) delete options[name];
    options.rules = rules;
  };
  return [
    pick(t("page.duet.rules"), RULE_SETS.map(ruleSet), options.rules, setRules),
    levelField(choices),
  ];
}

/** @param {DuetChoices} choices */
function rare(choices) {
  const set = (/** @type {boolean} */ open_tricks) => Object.assign(choices, { open_tricks });
  const fields = toggle(t("page.duet.open"), t("page.duet.open.about"), choices.open_tricks, set);
  return { fields, changed: Boolean(choices.open_tricks) };
}

/** @param {DuetChoices} choices @param {DuetFacts} facts */
function house({ options }, facts) {
  const fields = [
    switchNames(facts).map((name) => switchField(options, name, facts.switches[name])),
    button(t("page.duet.board.edit"), "board", { icon: "edit" }),
  ];
  return { fields, changed: switchNames(facts).some((name) => name in options) };
}

/** @param {DuetChoices} choices */
function levelField({ options, board }) {
  const level = (/** @type {DuetLevel} */ value) => ({
    value,
    label: t(`level.${value}`),
    about: t(`page.duet.level.${value}`),
  });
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

/** @type {GameSetup<DuetChoices, DuetFacts>} */
export const setup = {
  defaults: { bot: "expert", options: { rules: "basic", level: "gentle" } },
  series: ["games:2", "games:3", "games:5"],
  summary,
  fields,
  rare,
  house,
  request,
};
