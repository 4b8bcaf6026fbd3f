// What the offline app says of itself: above the screen, and at the foot of the home page.

import { redraw } from "../js/lib/app.js";
import { byId, h, render } from "../js/lib/dom.js";
import { hasKey, percent, t } from "../js/lib/i18n.js";
import { host } from "../js/lib/request.js";
import { button } from "../js/ui/widgets.js";
import { atHome } from "./early-answers.js";
import { engine, startEngine } from "./engine.js";
import { applyUpdate, install, installation } from "./installation.js";

let heldByTabs = false;

/** A game in play is never interrupted: once the engine runs, only the home page has a banner. */
function banner() {
  if (!engine.failure) startEngine();
  const { failure, ready, share } = engine;
  const { state, update } = installation;
  if (update && atHome()) {
    const words = t(heldByTabs ? "page.device.update.tabs" : "page.device.update");
    return line("update", words, action("page.device.update.now", updateNow));
  }
  if (failure) {
    if (!atHome()) return null; // the refused request says it
    const hopeless = failure === "insecure" || failure === "unsupported";
    return line("failed", t(`page.device.${failure}`), [
      !hopeless && action("page.retry", startEngine),
      engine.detail && h("small", { lang: "en" }, engine.detail.slice(0, 200)),
    ]);
  }
  if (!ready) {
    if (share === 1 || navigator.serviceWorker?.controller) {
      return line("loading", t("page.device.starting"));
    }
    const words = t("page.device.loading", { percent: percent(share) });
    // A bar with no value would be animated, which takes the processor from the engine.
    return line("loading", words, h("progress", { "aria-label": words, value: share || 0.01 }));
  }
  if (!atHome()) return null;
  if (!state) return line("loading", t("page.device.starting"));
  const again = state === "not-installed" && action("page.retry", install);
  return line(state, t(`page.device.${state}`), again);
}

/** @param {string} state @param {string} words @param {Child} [more] */
function line(state, words, more) {
  // A screen reader is not told of every percent.
  const live = { role: "status", "aria-live": state === "loading" ? "off" : "polite" };
  return h("p.device", { "data-state": state, ...live }, h("span", {}, words), more);
}

/** @param {string} key @param {() => unknown} act */
function action(key, act) {
  return button(t(key), act);
}

async function updateNow() {
  heldByTabs = !(await applyUpdate());
  redraw();
}

function footer() {
  // Only on an iPhone or an iPad is this false: the page is open in a browser, not as an app.
  const ios = Object(navigator).standalone === false && navigator.maxTouchPoints > 0;
  const risk = ios ? "page.device.evictable.ios" : "page.device.evictable";
  return h(
    "div.device-footer",
    {},
    h("p.about", {}, t(installation.persisted ? "page.device.kept" : risk)),
    h("a.button.quiet", { href: "licences.txt", target: "_blank" }, t("page.device.licences")),
  );
}

/** An address that needs the engine has no screen until that has started, so this stands in. */
function drawUntilFirstScreen() {
  if (document.querySelector("main, .unstarted")) return;
  if (hasKey("page.device.starting") && !atHome()) render(byId("app"), banner());
  setTimeout(drawUntilFirstScreen, 250);
}

Object.assign(host, { banner, footer });
engine.addEventListener("change", redraw);
installation.addEventListener("change", () => {
  host.updated ||= installation.outdated;
  redraw();
});
redraw();
drawUntilFirstScreen();
