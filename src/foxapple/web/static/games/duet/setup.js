// What a team chooses before a game of the Duet.

import { post } from "../../js/lib/api.js";
import { h } from "../../js/lib/dom.js";
import { download, readText } from "../../js/lib/files.js";
import { t } from "../../js/lib/i18n.js";
import { shared } from "../../js/ui/art.js";
import { button, fileButton, pick, row, toggle } from "../../js/ui/widgets.js";

const LEVELS = ["gentle", 1, 2, 3];

/** @type {Choices} */
export const defaults = {
  partner: "bot",
  bot: "expert",
  first: null,
  options: { rules: "basic", level: "gentle" },
};

export const emblem = shared.artUrl("fox");

export const series = ["games:2", "games:3", "games:5"];

/** @param {Json} options */
export function summary({ rules, level, board, ...switches }) {
  const place = board ? board.name || t("level.own") : t(`level.${level}`);
  const house = Object.keys(switches).length > 0 && t("page.duet.house");
  return [t(`ruleset.${rules}`), place, house].filter(Boolean).join(" · ");
}

/** @param {Choices} choices */
export function request({ options, open_tricks }) {
  return { options, open_tricks: Boolean(open_tricks) };
}

/** @param {Choices} choices @param {Json} facts */
export function fields(choices, facts) {
  const { options } = choices;
  const ruleSet = (/** @type {string} */ value) => ({
    value,
    label: t(`page.duet.rules.${value}`),
    about: t(`page.duet.rules.${value}.about`),
  });
  const setRules = (/** @type {string} */ rules) => {
    for (const name of Object.keys(facts.switches)) delete options[name];
    options.rules = rules;
  };
  return [
    pick(t("page.duet.rules"), ["basic", "full"].map(ruleSet), options.rules, setRules),
    levelField(choices, facts),
    toggle(t("page.duet.open"), t("page.duet.open.about"), choices.open_tricks, (open_tricks) =>
      Object.assign(choices, { open_tricks }),
    ),
    h(
      "details",
      {},
      h("summary", {}, t("page.duet.house-and-board")),
      Object.entries(facts.switches).map(([name, settings]) =>
        switchField(options, name, settings),
      ),
      boardField(choices, facts),
    ),
  ];
}

/** @param {Choices} choices @param {Json} facts */
function levelField(choices, facts) {
  const { options, board } = choices;
  const level = (/** @type {string | number} */ value) => {
    const measured = !Object.keys(facts.switches).some((name) => name in options);
    const won = measured && facts.rates[options.rules][value];
    const rates = won && { easy: Math.round(won.easy), expert: Math.round(won.expert) };
    const lines = [
      value === "gentle" && t("page.duet.gentle"),
      rates && t("page.duet.rates", rates),
    ];
    const about = lines.filter(Boolean).join(" ");
    return { value, label: t(`level.${value}`), about };
  };
  const own = { value: "own", label: t("level.own"), about: board?.name };
  const levels = [...LEVELS.map(level), ...(board ? [own] : [])];
  return pick(t("page.duet.level"), levels, options.board ? "own" : options.level, (chosen) => {
    if (chosen === "own") return Object.assign(options, { board });
    delete options.board;
    return Object.assign(options, { level: chosen });
  });
}

/** @param {Json} options @param {string} name @param {any[]} settings Basic's, then Full's */
function switchField(options, name, settings) {
  const usual = settings[options.rules === "full" ? 1 : 0];
  const label = (/** @type {any} */ value) => ({
    value,
    label: t(`page.duet.switch.${name}.${value}`),
  });
  return pick(t(`page.duet.switch.${name}`), settings.map(label), options[name] ?? usual, (to) => {
    options[name] = to;
    if (to === usual) delete options[name];
  });
}

/** @param {Choices} choices @param {Json} facts */
function boardField(choices, facts) {
  const load = async (/** @type {File} */ file) => {
    const request = { game: "duet", options: { board: await readText(file) } };
    const { board } = (await post("options", request)).options;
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

export const extras = [
  ["day", "page.daily-deal"],
  ["learn", "page.lesson.duet.abilities", "learn/duet/abilities"],
];
