// The companion's referee: asks who wins a trick and where the fox goes, and follows the game.

import { SEATS } from "../../../js/board/parts.js";
import { post } from "../../../js/lib/api.js";
import { announce, closeDialog, openDialog, redraw } from "../../../js/lib/app.js";
import { h, range } from "../../../js/lib/dom.js";
import { say, t } from "../../../js/lib/i18n.js";
import { Task } from "../../../js/lib/lifetime.js";
import { button, fold, iconButton, pick, stepper } from "../../../js/ui/widgets.js";
import { art } from "../art.js";
import { cardFace, cardName } from "../cards.js";
import { pathInPlay } from "../examples.js";

/** @type {Suit[]} */
const SUITS = ["D", "R", "S"];
const ROLES = /** @type {const} */ (["led", "reply"]);

export class Referee {
  /** @type {BoxRuling | null} */
  #ruling = null;
  #asking = new Task();

  /** @param {import("./screen.js").Box} box */
  constructor(box) {
    this.box = box;
    const spaces = Object.keys(box.board.spaces).map(Number);
    this.ends = [Math.min(...spaces), Math.max(...spaces)];
    this.trick = { trump: "D", leader: "A", led: "", reply: "", marker: 0, open: this.ends };
  }

  /** @param {Partial<Referee["trick"]>} changes */
  #change(changes) {
    const trick = Object.assign(this.trick, changes);
    trick.marker = Math.min(Math.max(trick.marker, trick.open[0]), trick.open[1]);
    this.#ruling = null;
    return this.#asking.restart(async (life) => {
      if (!trick.led || !trick.reply) return;
      const asked = { options: this.box.options, ...trick };
      /** @type {BoxRuling} */
      const ruling = await post("games/duet/box/trick", asked, null, { life });
      this.#ruling = ruling;
      announce(t(`page.duet.box.winner.${ruling.winner}`));
      redraw();
      await new Promise(requestAnimationFrame);
      if ("led" in changes || "reply" in changes) {
        document.querySelector(".verdict")?.scrollIntoView({ block: "nearest" });
      }
    });
  }

  draw() {
    const { trump, leader } = this.trick;
    const suits = SUITS.map((value) => ({ value, label: t(`suit.${value}`) }));
    const sides = SEATS.map((value) => ({ value, label: t(`page.duet.box.side.${value}`) }));
    return [
      pick(t("page.duet.box.trump"), suits, trump, (trump) => this.#change({ trump })),
      pick(t("page.duet.box.leader"), sides, leader, (leader) => this.#change({ leader })),
      h(
        "div.card-row",
        {},
        ROLES.map((role) => this.#slot(role)),
      ),
      this.#path(),
      this.#ruling && this.#verdict(this.#ruling),
      fold(t("page.duet.box.forest"), false, this.#forest()),
    ];
  }

  /** @param {(typeof ROLES)[number]} role */
  #slot(role) {
    const [card, title] = [this.trick[role], t(`page.duet.role.${role}`)];
    const label = `${title}: ${card ? cardName(card) : t("page.duet.box.choose")}`;
    return h(
      "button.labelled",
      { key: role, type: "button", "aria-label": label, onclick: () => this.#chooseCard(role) },
      h("small", {}, title),
      card ? cardFace(card, this.box) : h("span.card.unknown", {}, "?"),
    );
  }

  /** @param {(typeof ROLES)[number]} role */
  #chooseCard(role) {
    const other = this.trick[role === "led" ? "reply" : "led"];
    const choice = (/** @type {Suit} */ suit, /** @type {number} */ rank) => {
      const card = suit + rank;
      const onclick = () => closeDialog() && this.#change({ [role]: card });
      const props = { type: "button", "aria-label": cardName(card), disabled: card === other };
      return h(`button.suit-${suit}`, { ...props, onclick }, rank, art(`suit-${suit}`));
    };
    const deck = () => SUITS.map((suit) => range(10).map((index) => choice(suit, index + 1)));
    openDialog({ title: () => t(`page.duet.role.${role}`), draw: () => h("div.deck", {}, deck()) });
  }

  /** Nobody has said where the gems lie, so none is drawn. */
  #path() {
    const { marker, open } = this.trick;
    const gems = Object.fromEntries(Object.keys(this.box.board.spaces).map((space) => [space, 0]));
    const names = { A: t("page.duet.box.side.A"), B: t("page.duet.box.side.B") };
    const lands = this.#ruling?.landings.map((landing) => landing.marker);
    const step = (/** @type {Seat} */ side, /** @type {string} */ icon, /** @type {number} */ to) =>
      iconButton(icon, t(`page.duet.box.step.${side}`), () => this.#change({ marker: to }), {
        key: side,
        disabled: to < open[0] || to > open[1],
      });
    return h(
      "div.picture",
      {},
      pathInPlay(this.box.board, { marker, open, gems }, { names, lands }),
      h(
        "div.stepper",
        {},
        step("A", "back", marker - 1),
        h("span", {}, t("page.duet.box.marker")),
        step("B", "next", marker + 1),
      ),
    );
  }

  #forest() {
    const { open } = this.trick;
    return SEATS.map((side, at) => {
      const [label, inward] = [t(`page.duet.box.side.${side}`), at ? -1 : 1];
      const cover = (/** @type {number} */ count) =>
        this.#change({ open: open.with(at, this.ends[at] + inward * count) });
      const count = Math.abs(open[at] - this.ends[at]);
      const most = Math.min(Math.abs(this.ends[at]), this.box.board.tiles);
      const field = stepper(label, count, [0, most], cover, art("forest"));
      return h("div.counter", { key: side }, h("span", {}, label), field);
    });
  }

  /** @param {BoxRuling} ruling */
  #verdict({ winner, reasons, landings }) {
    const landing = (/** @type {BoxLanding} */ { marker, open, lost, words }) => {
      const next = () => this.#change({ marker, open, leader: winner, led: "", reply: "" });
      const text = h("span", {}, words.map(say).join(" "));
      return h("li", {}, text, !lost && button(t("page.duet.box.next"), next));
    };
    return h(
      "section.panel.verdict",
      {},
      h("h2", {}, t(`page.duet.box.winner.${winner}`)),
      h("p", {}, reasons.map(say).join(" ")),
      landings.length > 1 && h("b", {}, t("page.duet.box.choices")),
      h("ul", {}, landings.map(landing)),
    );
  }
}
