// Cards: rank, suit, paws, and the ability in words.

import { h, range } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { art } from "./art.js";

export const SUITS = ["D", "R", "S"];

/** @typedef {Pick<DuetView, "board" | "switches">} CardRules */

/** @param {string} card */
export function rankOf(card) {
  return Number(card.slice(1));
}

/** @param {string} card */
export function cardName(card) {
  return t("card.name", { suit: t(`suit.${card[0]}`), rank: rankOf(card) });
}

/** @param {string} card @param {CardRules} rules */
function pawsOf(card, { board }) {
  return board.paws[rankOf(card) - 1] ?? 0;
}

/** The odd ranks have abilities. @param {string} card @param {CardRules} rules */
export function abilityOf(card, { switches }) {
  return switches.abilities && rankOf(card) % 2 ? rankOf(card) : null;
}

/** The whole card in a sentence or two. @param {string} card @param {CardRules} rules */
export function cardText(card, rules) {
  const ability = abilityOf(card, rules);
  const power = ability ? ` ${t(`ability.${ability}`)}: ${t(`ability.${ability}.text`)}` : "";
  return `${cardName(card)}, ${t("count.paws", { count: pawsOf(card, rules) })}.${power}`;
}

/** @param {string} card @param {CardRules} rules @param {Props} [props] */
export function cardFace(card, rules, props) {
  const ability = abilityOf(card, rules);
  const power = ability ? t(`ability.${ability}`) : "";
  const paws = range(pawsOf(card, rules)).map(() => art("paw", "paw"));
  return h(
    `span.card.suit-${card[0]}`,
    { role: "img", "aria-label": cardText(card, rules), ...props },
    h("span.corner", {}, h("b", {}, rankOf(card)), art(`suit-${card[0]}`, "suit")),
    art(ability ? `ability-${ability}` : `suit-${card[0]}`, "portrait"),
    ability && h("span.power", { class: { long: power.length > 10 } }, power),
    h("span.paws", {}, paws),
  );
}

/** A card too small for a picture. @param {string} card @param {Props} [props] */
export function cardChip(card, props) {
  const label = { role: "img", "aria-label": cardName(card), key: card };
  return h(
    `span.chip.suit-${card[0]}`,
    { ...label, ...props },
    rankOf(card),
    art(`suit-${card[0]}`),
  );
}
