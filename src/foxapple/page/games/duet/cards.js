// Cards: rank, suit, paws, and the ability in words.

import { h, range } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { art } from "./art.js";
import { rankOf, suitOf } from "./notation.js";

/** @typedef {{board: DuetBoard, switches: Pick<DuetSwitches, "abilities">}} CardRules */

/** @param {string} card */
export function cardName(card) {
  return t("card.name", { suit: t(`suit.${suitOf(card)}`), rank: rankOf(card) });
}

/** @param {string} card @param {CardRules} rules */
export function pawsOf(card, { board }) {
  return board.paws[rankOf(card) - 1] ?? 0;
}

/** The odd ranks have abilities. @param {string} card @param {CardRules} rules */
export function abilityOf(card, { switches }) {
  return switches.abilities && rankOf(card) % 2 ? /** @type {Ability} */ (rankOf(card)) : null;
}

/** Describe a card in a sentence or two. @param {string} card @param {CardRules} rules */
export function cardText(card, rules) {
  const ability = abilityOf(card, rules);
  const power = ability ? ` ${t(`ability.${ability}`)}: ${t(`ability.${ability}.text`)}` : "";
  return `${cardName(card)}, ${t("count.paws", { count: pawsOf(card, rules) })}.${power}`;
}

/** @param {string} card @param {CardRules} rules @param {Props} [props]
 * @param {Child} [flag] a note to show in place of the picture
 */
export function cardFace(card, rules, props, flag) {
  const ability = abilityOf(card, rules);
  const paws = range(pawsOf(card, rules)).map(() => art("paw", "paw"));
  return h(
    `span.card.suit-${suitOf(card)}`,
    { role: "img", "aria-label": cardText(card, rules), ...props },
    h("span.corner", {}, h("b", {}, rankOf(card)), art(`suit-${suitOf(card)}`, "suit")),
    flag || art(ability ? `ability-${ability}` : `suit-${suitOf(card)}`, "portrait"),
    ability && h("span.power", {}, t(`page.duet.card.${ability}`)),
    h("span.paws", {}, paws),
  );
}
