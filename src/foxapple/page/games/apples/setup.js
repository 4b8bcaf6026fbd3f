// What a player chooses before a game of 22 Apples.

import { h } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { button, pick, toggle } from "../../js/ui/widgets.js";
import { art } from "./art.js";

/** @type {ApplesVariant[]} */
const VARIANTS = ["dog", "long", "rotten"];
const VARIANT_ART = { dog: "dog", long: "token-back", rotten: "token-back-brown" };

/** @param {ApplesOptions} options */
function summary(options) {
  const chosen = VARIANTS.filter((name) => options[name]);
  return chosen.map((name) => t(`variant.${name}`)).join(" · ") || t("page.apples.classic");
}

/** Return the kinds of deal on offer, and the one that is chosen.
 * @param {ApplesChoices} choices @param {ApplesFacts} facts
 */
function deals(choices, facts) {
  const same = (/** @type {ApplesOptions} */ variant) =>
    VARIANTS.every((name) => variant[name] === Boolean(choices.options[name]));
  /** @type {ApplesDeal[]} */
  const kinds = ["random", "winnable"];
  if (choices.partner !== "bot") kinds.push("winnable-partner");
  if (facts.drawn.some(same)) kinds.push("drawn");
  const usual =
    choices.partner === "bot" && ["expert", "owl"].includes(choices.bot) ? "winnable" : "random";
  return { kinds, chosen: kinds.find((kind) => kind === choices.deal) ?? usual };
}

/** @param {ApplesChoices} choices @param {ApplesFacts} facts */
function request(choices, facts) {
  const { chosen } = deals(choices, facts);
  const { faces, ...options } = choices.options;
  return {
    options: options.rotten && faces ? { ...options, faces } : options,
    deal: chosen.split("-")[0],
    deal_for: chosen === "winnable-partner" ? "B" : "A",
    duplicate: Boolean(choices.series && choices.duplicate),
  };
}

/** @param {ApplesChoices} choices */
function fields({ options }) {
  const variant = (/** @type {ApplesVariant} */ name) => {
    const set = (/** @type {boolean} */ on) => Object.assign(options, { [name]: on });
    const about = t(`page.apples.about.${name}`);
    return toggle(t(`variant.${name}`), about, options[name], set, art(VARIANT_ART[name]));
  };
  return [
    h("fieldset", {}, h("legend", {}, t("page.variants")), VARIANTS.map(variant)),
    options.rotten && button(t("page.apples.faces"), "faces", { icon: "edit" }),
  ];
}

/** @param {ApplesChoices} choices @param {ApplesFacts} facts */
function rare(choices, facts) {
  const { kinds, chosen } = deals(choices, facts);
  const deal = (/** @type {ApplesDeal} */ value) => ({
    value,
    label: t(`page.deal.${value}`),
    about: t(`page.deal.${value}.about`),
  });
  const choose = (/** @type {ApplesDeal} */ kind) => Object.assign(choices, { deal: kind });
  return {
    fields: pick(t("page.deal"), kinds.map(deal), chosen, choose),
    changed: Boolean(choices.deal),
  };
}

/** @param {ApplesChoices} choices */
function house(choices) {
  const set = (/** @type {boolean} */ duplicate) => Object.assign(choices, { duplicate });
  const both = toggle(t("page.duplicate"), t("page.duplicate.about"), choices.duplicate, set);
  return { fields: choices.series && both, changed: false };
}

/** @type {GameSetup<ApplesChoices, ApplesFacts>} */
export const setup = {
  series: ["points:3", "points:5", "points:10", "games:2", "games:4", "games:6"],
  afresh: { deal: null },
  summary,
  fields,
  rare,
  house,
  request,
};
