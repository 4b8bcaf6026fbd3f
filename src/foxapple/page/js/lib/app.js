// The page's frame: the current screen, one dialog, notices, and the redraw that shows them.

import { header } from "../ui/header.js";
import { settingsForm } from "../ui/settings.js";
import { button, iconButton } from "../ui/widgets.js";
import { byId, h, render, wrapHandlers } from "./dom.js";
import { fitPrompt, measureDrawings } from "./fit.js";
import { coverEntry } from "./history.js";
import { say, t } from "./i18n.js";
import { Ended, Lifetime, screenLife } from "./lifetime.js";
import { host, Refusal } from "./request.js";
import { settings } from "./storage.js";
import { guardPresses, releaseChanged, whileBusy } from "./taps.js";
import { hush, readOut, speak, wakeVoice } from "./voice.js";

export { go, setAddress } from "./history.js";

const NOTICE_MS = 7000;
const FRAMELESS_MS = 100;
const dialogElement = /** @type {HTMLDialogElement} */ (byId("dialog"));

/** @typedef {{title: () => string, draw: () => Child, onclose?: () => void}} Dialog */

/** @type {{screen: PageScreen, life: Lifetime} | null} */
let shown = null;
/** @type {Dialog | null} */
let dialog = null;
/** @type {{message: Message | Message[], retry?: () => unknown} | null} */
let notice = null;
/** Lasts from a request for a redraw until that is done. @type {Lifetime | null} */
let dueDraw = null;
let drawnLanguage = "";

/** @param {PageScreen} screen */
export function showScreen(screen) {
  const first = !shown;
  const life = screenLife();
  shown = { screen, life };
  notice = null;
  life.onEnd(() => {
    screen.leave?.();
    document.querySelector("main")?.toggleAttribute("inert", true); // until the next has loaded
    closeDialog();
    notify(null);
    forgetAnnouncements();
  });
  render(byId("app"), null);
  draw();
  scrollTo(0, 0);
  if (!first) document.querySelector("h1")?.focus();
  readOut(document.querySelector("main .lone h2"), document.querySelector("main .lone > p"));
  void attempt(() => screen.enter?.());
}

/** Draw the page at the next frame, however often this is called until then. */
export function redraw() {
  if (dueDraw) return;
  dueDraw = new Lifetime();
  const frame = requestAnimationFrame(draw);
  dueDraw.onEnd(() => cancelAnimationFrame(frame));
  dueDraw.after(FRAMELESS_MS, draw); // a hidden tab has no frames, but its title is seen
}

function draw() {
  dueDraw?.end();
  dueDraw = null;
  if (!shown) return;
  const { screen } = shown;
  const focused = document.activeElement;
  const waiting = host.slow.size > 0;
  document.title = screen.title() === "Foxapple" ? "Foxapple" : `${screen.title()} · Foxapple`;
  document.documentElement.dataset.theme = settings.theme;
  document.documentElement.toggleAttribute("data-child", settings.child);
  wakeVoice();
  document.documentElement.classList.toggle("fitted", Boolean(screen.fitted));
  document.body.classList.toggle("waiting", waiting);
  const sending =
    waiting && h("div.sending", { role: "progressbar", "aria-label": t("page.sending") });
  render(byId("app"), [
    header(screen, openSettings),
    host.banner(),
    host.updated && updateBar(),
    host.forgets && forgetfulBar(),
    h("main", {}, screen.draw()),
    !dialog && [noticeBar(), sending],
  ]);
  render(byId("sheet"), dialog && [dialogContent(dialog), sending]);
  measureDrawings();
  fitPrompt();
  releaseChanged();
  if (drawnLanguage !== document.documentElement.lang) forgetAnnouncements();
  drawnLanguage = document.documentElement.lang;
  if (focused && focused !== document.body) rescueFocus(focused);
}

function openSettings() {
  openDialog({ title: () => t("page.settings"), draw: settingsForm });
}

function forgetfulBar() {
  const close = iconButton("close", t("page.close"), () => Object.assign(host, { forgets: false }));
  return h("p.update", { key: "forgets", role: "status" }, h("span", {}, t("page.forgets")), close);
}

function updateBar() {
  const reload = button(t("page.reload"), () => location.reload(), { look: "primary" });
  return h("p.update", { role: "status" }, h("span", {}, t("page.updated")), reload);
}

/** When the focused control goes, focus the next thing to play, or else wait on the prompt. */
function rescueFocus(/** @type {Element} */ focused) {
  if (focused.isConnected && !focused.matches(".prompt")) return;
  const find = (/** @type {string} */ selector) =>
    /** @type {HTMLElement | null} */ ((dialog ? dialogElement : document).querySelector(selector));
  (find("[data-focus]") ?? find(".prompt") ?? find("h1, h2"))?.focus({ preventScroll: true });
}

/** @param {Dialog} sheet */
function dialogContent(sheet) {
  return h(
    "div.sheet",
    {},
    h(
      "div.sheet-head",
      {},
      h("h2", { id: "dialog-title", tabindex: -1, autofocus: true }, sheet.title()),
      iconButton("close", t("page.close"), closeDialog),
    ),
    h("div.sheet-body", {}, sheet.draw()),
    noticeBar(),
  );
}

/** Open a sheet. Back, Escape and the end of its screen all close it. @param {Dialog} next */
export function openDialog(next) {
  if (shown?.life.ended) return next.onclose?.();
  closeDialog();
  dialog = next;
  notice = null;
  coverEntry();
  render(byId("sheet"), null);
  draw();
  dialogElement.append(byId("live")); // all that is outside becomes inert, and is not heard
  dialogElement.showModal();
  readOut(
    byId("dialog-title"),
    ...dialogElement.querySelectorAll(".sheet-body > p:first-of-type, [data-aloud]"),
  );
}

/** Close the dialog, and tell whether one was open. With `only`, close only that one.
 * @param {unknown} [only]
 */
export function closeDialog(only) {
  const closed = dialog;
  if (!closed || (only && !(only instanceof Event) && only !== closed)) return false;
  dialog = null;
  dialogElement.close();
  hush();
  document.body.append(byId("live"));
  closed.onclose?.();
  redraw();
  return true;
}

function noticeBar() {
  if (!notice) return null;
  const { message, retry } = notice;
  const again = () => {
    notify(null);
    return attempt(() => retry?.());
  };
  return h(
    "p.notice",
    { role: "alert" },
    h("span", {}, [message].flat().map(say).join(" ")),
    retry && [
      button(t("page.retry"), again),
      iconButton("close", t("page.close"), () => notify(null)),
    ],
  );
}

/** Show a message for a while, or with a way to retry until it is dealt with.
 * @param {Message | Message[] | null} message @param {() => unknown} [retry]
 */
export function notify(message, retry) {
  const next = message && { message, retry };
  notice = next;
  if (message) void speak([message].flat().map(say).join(" "));
  if (next && !retry) screenLife().after(NOTICE_MS, () => notice === next && notify(null));
  redraw();
}

/** Run something that may change the screen or be refused. If the host was away, offer it again.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  redraw();
  try {
    await action();
  } catch (error) {
    if (error instanceof Refusal) {
      notify(error.reason, error.temporary ? (error.retry ?? action) : undefined);
    } else if (!(error instanceof Ended)) {
      console.error(error);
      notify({ key: "page.error.unexpected" });
    }
  }
  redraw();
}

/** Speak a line to screen readers, through the one lasting live region, and aloud to a child.
 * @param {string} text
 */
export function announce(text, { aloud = true } = {}) {
  if (aloud) void speak(text);
  const live = byId("live");
  live.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (live.childElementCount > 12) live.firstElementChild?.remove();
}

/** Empty the live region, whose lines a screen reader can go back to. */
export function forgetAnnouncements() {
  byId("live").replaceChildren();
  hush();
}

host.onchange = redraw;
addEventListener("resize", redraw);
wrapHandlers((clicked, handle) => attempt(() => whileBusy(clicked, handle)));
guardPresses(() => dueDraw && draw());
dialogElement.addEventListener("close", () => dialogElement.open || closeDialog());
dialogElement.addEventListener("mousedown", (e) => e.target === dialogElement && closeDialog());
