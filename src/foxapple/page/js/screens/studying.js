// A screen that needs the coach's study of a game first, and says so in the meantime.

import { ONWARD } from "../board/study.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { Task } from "../lib/lifetime.js";
import { shared } from "../ui/art.js";
import { button, row } from "../ui/widgets.js";

/**
 * @param {() => string} title @param {string} back the route to leave by
 * @param {() => Promise<Omit<PageScreen, "title"> | undefined>} open
 * @returns {PageScreen}
 */
export function afterStudying(title, back, open) {
  const opening = new Task();
  /** @type {Awaited<ReturnType<typeof open>>} */
  let screen;
  const enter = () =>
    opening.run(async () => {
      screen = await open();
      screen?.enter?.();
    });
  const waiting = () =>
    h(
      "div.panel.lone",
      {},
      shared.art("bot", "mascot"),
      opening.running && h("p", { role: "status" }, t("page.review.thinking")),
      row(
        button(t("page.back"), back),
        !opening.running && button(t("page.review.judge"), enter, ONWARD),
      ),
    );
  return {
    title,
    enter,
    get fitted() {
      return screen?.fitted;
    },
    get banner() {
      return screen?.banner;
    },
    draw: () => screen?.draw() ?? waiting(),
  };
}
