// What a page with an engine says of itself: above the screen, and at the foot of the home page.

import { redraw } from "../js/lib/app.js";
import { byId, h, render } from "../js/lib/dom.js";
import { hosting } from "../js/lib/hosting.js";
import { hasKey, percent, t } from "../js/lib/i18n.js";
import { host } from "../js/lib/request.js";
import { inbox } from "../js/profile/state.js";
import { button } from "../js/ui/widgets.js";
import { carry, explainFriend } from "./carry.js";
import { engine, startEngine } from "./engine.js";
import { applyUpdate, install, installation, requestsPause } from "./installation.js";
import { atHome } from "./local.js";
import { connection } from "./remote.js";
import { copy } from "./sync.js";
import { isWithFriend } from "./tables.js";

let heldByTabs = false;
let updating = false;

/** A game with a bot is never interrupted. With a server, good news goes to the foot of the page. */
function banner() {
  if (hosting.offline && !engine.failure) startEngine();
  const [, route, id] = location.hash.split("/");
  const friends = atHome() ? inbox.friends.length : route === "friend" || isWithFriend(id);
  const trouble = atHome() && (troubleLine() || (engine.failure && copy.leading && progress()));
  if (trouble) return trouble;
  if (connection.away && friends && copy.leading) return line("away", t("page.device.away"));
  const downloading = !engine.ready && !engine.failure && !isKept();
  return hosting.offline && (atHome() || downloading) && progress();
}

function isKept() {
  return Boolean(navigator.serviceWorker?.controller);
}

function troubleLine() {
  if (installation.update) {
    const words = t(heldByTabs ? "page.device.update.tabs" : "page.device.update");
    return line("update", words, action("page.device.update.now", updateNow));
  }
  if (copy.full) return line("failed", t("page.device.full.sync"));
  const words = t(hosting.offline ? "page.device.cleared" : "page.device.cleared.server");
  const close = () => Object.assign(copy, { cleared: false });
  return copy.cleared && line("cleared", words, action("page.close", close));
}

/** How far the app is from working with no network. */
function progress() {
  const { failure, ready, share } = engine;
  const { state } = installation;
  if (failure) {
    const hopeless = failure === "insecure" || failure === "unsupported";
    const words = copy.leading ? t(`page.device.${failure}`) : t("page.device.not-installed");
    return line("failed", words, [
      !hopeless && action("page.retry", startEngine),
      engine.detail && h("small", { lang: "en" }, engine.detail.slice(0, 200)),
    ]);
  }
  if (!hosting.offline && !copy.leading) {
    if (ready || share) return line("installing", t("page.device.installing"));
    return Object(navigator).connection?.saveData && action("page.device.keep", startEngine);
  }
  if (!ready && share < 1 && !isKept()) {
    const words = t("page.device.loading", { percent: percent(share) });
    // A bar with no value would be animated, which takes the processor from the engine.
    return line("loading", words, h("progress", { "aria-label": words, value: share || 0.01 }));
  }
  if (!ready || !state) return line("loading", t("page.device.starting"));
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

/** The server may no longer understand this page, so nobody is asked. */
async function followServer() {
  const starting = copy.leading && !engine.ready && !engine.failure;
  if (!installation.behind || !installation.update || starting || updating) return;
  updating = true;
  await requestsPause();
  await updateNow();
}

/** Away from the home page, the new version shows with the next screen. */
async function updateNow() {
  heldByTabs = !(await applyUpdate());
  host.updated ||= !heldByTabs;
  if (!heldByTabs && atHome() && !document.querySelector("dialog[open]")) location.reload();
  redraw();
}

function footer() {
  // Only on an iPhone or an iPad is this false: the page is open in a browser, not as an app.
  const ios = Object(navigator).standalone === false && navigator.maxTouchPoints > 0;
  const note = (/** @type {string} */ words) => h("p.about", {}, words);
  const code = async () => (await import("../js/profile/access.js")).showCode("device");
  const risk = ios ? "page.device.evictable.ios" : "page.device.evictable";
  return h(
    "div.device-footer",
    {},
    hosting.offline
      ? [
          note(t(installation.persisted ? "page.device.kept" : risk)),
          hosting.server && action("page.device.friend.go", () => carry()),
        ]
      : isSecureContext && [
          !(engine.failure && copy.leading) && progress(),
          ios && note(t("page.device.home-screen", { back: t("page.transfer") })),
          ios && action("page.device.home-screen.code", code),
        ],
    copy.leading &&
      h("a.button.quiet", { href: "licences.txt", target: "_blank" }, t("page.device.licences")),
  );
}

/** An address that needs the engine has no screen until that has started, so this stands in. */
function drawUntilFirstScreen() {
  if (document.querySelector("main, .unstarted")) return;
  if (hasKey("page.device.starting") && !atHome() && !engine.failure)
    render(byId("app"), progress());
  setTimeout(drawUntilFirstScreen, 250);
}

Object.assign(host, { banner, footer });
host.away = hosting.offline ? "page.device.download" : "page.device.network";
if (hosting.server) hosting.explainFriend = explainFriend;
for (const source of [engine, copy, connection]) source.addEventListener("change", redraw);
installation.addEventListener("change", () => {
  host.updated ||= installation.outdated;
  redraw();
});
for (const source of [installation, engine]) source.addEventListener("change", followServer);
if (hosting.offline) drawUntilFirstScreen();
