// What a bot says about the game. Each remark is shown once, for a few seconds.

import { other } from "../board/parts.js";
import { announce, redraw } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { settings } from "../lib/storage.js";
import { speak } from "../lib/voice.js";

const SHOWN_MS = 5000;

/** @typedef {import("./session.js").Session} Session */

/** Return what the player's bot has to say of the newest view, if anything. @param {Session} session */
export function remarkOf({ latest, renderer, seat }) {
  return seat && latest.bots[other(seat)] ? renderer.remark?.(latest, other(seat)) : undefined;
}

export class Remarks {
  /** @type {ReturnType<typeof remarkOf>} */
  #last;
  #shown = false;
  #cancel = () => {};

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** Have the bot speak, if it has something new to say. Its last word is on the result sheet. */
  update() {
    const { latest, life, players } = this.session;
    const remark = latest.outcome ? undefined : remarkOf(this.session);
    if (!remark || remark.n === this.#last?.n) return;
    [this.#last, this.#shown] = [remark, true];
    const name = players.names[other(players.near)];
    announce(t("page.task-for", { name, task: remark.text }), { aloud: false });
    void speak(remark.text);
    this.#cancel();
    this.#cancel = life.after(SHOWN_MS * settings.pace, () => {
      this.#shown = false;
      redraw();
    });
  }

  draw() {
    return this.#shown && h("span.bubble", { key: this.#last?.n }, this.#last?.text);
  }
}
