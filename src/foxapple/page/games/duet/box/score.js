// The companion's score pad: counts a game that was played with the box, and keeps the result.

import { readProgress } from "../../../js/journey/progress.js";
import { typedGames } from "../../../js/journey/typed-games.js";
import { post } from "../../../js/lib/api.js";
import { announce } from "../../../js/lib/app.js";
import { h } from "../../../js/lib/dom.js";
import { findGame } from "../../../js/lib/games.js";
import { t } from "../../../js/lib/i18n.js";
import { Task } from "../../../js/lib/lifetime.js";
import { readStored, writeStored } from "../../../js/lib/storage.js";
import { inbox, me, playerHere, players } from "../../../js/profile/state.js";
import { scoreSheet } from "../../../js/table/ending.js";
import { button, pick, row, stepper } from "../../../js/ui/widgets.js";
import { art } from "../art.js";

/** Return those who share this device, and then the player's other friends. */
function partners() {
  const here = players.filter(({ id }) => id !== me.id);
  return [...here, ...inbox.friends.filter(({ id }) => !playerHere(id))];
}

function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export class ScorePad {
  #won = true;
  #counting = new Task();
  /** @type {BoxScore | null} */
  #score = null;
  /** Names this game, so that sending it again keeps it only once. */
  #key = newKey();
  #kept = false;
  /** @type {TypedGame[]} */
  #history = [];

  /** @param {import("./screen.js").Box} box */
  constructor(box) {
    this.box = box;
    const round = box.spare_tiles.length;
    this.ending = { round, cards: 0, tiles: box.spare_tiles[round - 1][0] };
    this.other = partners().find(({ id }) => id === readStored("box.with"))?.id ?? null;
  }

  /** @param {Lifetime} [life] */
  async count(life) {
    const asked = { options: this.box.options, win: this.ending };
    this.#score = await post("games/duet/box/score", asked, null, { life });
  }

  /** @param {Partial<ScorePad["ending"]>} changes */
  #change(changes) {
    const ending = Object.assign(this.ending, changes);
    ending.tiles = Math.min(ending.tiles, this.box.spare_tiles[ending.round - 1][1]);
    return this.#counting.restart((life) => this.count(life));
  }

  async #keep() {
    const [{ options }, other] = [this.box, this.other];
    const win = this.#won ? this.ending : null;
    await post("games/duet/box/results", { key: this.#key, options, win, other });
    writeStored("box.with", other);
    this.#kept = true;
    announce(t("page.duet.box.kept"));
    await this.#readHistory();
  }

  async #readHistory() {
    const { typed_in } = await readProgress(findGame("duet"));
    this.#history = typed_in.filter((each) => each.other === this.other);
  }

  /** If this game's own result was removed, go back to the pad, where it can be put right.
   * @param {string} id
   */
  async #removed(id) {
    const own = id === this.#history[0].id;
    await this.#readHistory();
    if (own) this.#again();
  }

  #again() {
    this.#key = newKey();
    this.#kept = false;
  }

  draw() {
    if (this.#kept) {
      return [
        h(
          "section.panel.form",
          {},
          h("h2", {}, t("page.duet.box.kept")),
          typedGames(findGame("duet"), this.#history, (id) => this.#removed(id)),
        ),
        row(
          button(t("page.duet.box.again"), () => this.#again(), { "data-focus": true }),
          button(t("page.progress"), "progress", { icon: "chart" }),
        ),
      ];
    }
    const endings = [true, false].map((value) => ({
      value,
      label: t(value ? "page.duet.box.won" : "page.duet.box.lost"),
    }));
    const setWon = (/** @type {boolean} */ won) => {
      this.#won = won;
    };
    const people = [
      ...partners().map(({ id, name }) => ({ value: id, label: name || t("page.friend") })),
      { value: null, label: t("page.duet.box.guest") },
    ];
    return [
      pick(t("page.duet.box.ending"), endings, this.#won, setWon),
      this.#won && this.#win(),
      people.length > 1 &&
        pick(t("page.duet.box.with"), people, this.other, (other) =>
          Object.assign(this, { other }),
        ),
      button(t("page.duet.box.keep"), () => this.#keep(), { icon: "save", look: "primary.big" }),
    ];
  }

  #win() {
    const { spare_tiles, spare_cards } = this.box;
    const { round } = this.ending;
    const rounds = spare_tiles.map((_, at) => ({ value: at + 1, label: String(at + 1) }));
    /** @param {"cards" | "tiles"} name @param {string} label @param {number[]} limits
     * @param {string} picture
     */
    const counter = (name, label, [least, most], picture) => {
      const set = (/** @type {number} */ value) => this.#change({ [name]: value });
      const field = stepper(label, this.ending[name], [least, most], set, art(picture));
      return h("div.counter", { key: name }, h("span", {}, label), field);
    };
    const parts = Object.entries(this.#score?.parts ?? {}).map(([part, points]) => ({
      label: t(`page.duet.score.${/** @type {DuetScorePart} */ (part)}`),
      points,
    }));
    return [
      pick(t("page.duet.box.round"), rounds, round, (round) => this.#change({ round })),
      counter("cards", t("page.duet.box.cards"), [0, spare_cards], "card-back"),
      counter("tiles", t("page.duet.score.tiles"), spare_tiles[round - 1], "forest"),
      h("div.panel", { role: "status" }, scoreSheet(parts)),
    ];
  }
}
