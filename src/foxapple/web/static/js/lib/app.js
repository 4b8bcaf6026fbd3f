// The page's frame: the current screen, one dialog, notices, and the redraw that shows them.

import { header } from "../ui/header.js";
import { settingsForm } from "../ui/settings.js";
import { iconButton } from "../ui/widgets.js";
import { Refusal } from "./api.js";
import { byId, h, render, wrapHandlers } from "./dom.js";
import { say, t } from "./i18n.js";
import { settings } from "./storage.js";

const NOTICE_MS = 7000;
const dialogElement = /** @type {HTMLDialogElement} */ (byId("dialog"));

/** @typedef {{title: () => string, draw: () => Child, onclose?: () => void}} Dialog */

/** @type {PageScreen | null} */
let screen = null;
/** @type {Dialog | null} */
let dialog = null;
/** @type {Message | null} */
let notice = null;
let noticeTimer = 0;
let drawing = false;

/** @param {PageScreen} next */
export function showScreen(next) {
  const first = !screen;
  screen?.leave?.();
  screen = next;
  notice = null;
  closeDialog();
  render(byId("app"), null);
  redraw();
  scrollTo(0, 0);
  if (!first) document.querySelector("h1")?.focus();
  next.enter?.();
}

export function redraw() {
  if (!screen || drawing) return; // removing a focused element fires its blur handler mid-draw
  drawing = true;
  const focused = document.activeElement;
  try {
    document.title = screen.title() === "Foxapple" ? "Foxapple" : `${screen.title()} · Foxapple`;
    document.documentElement.dataset.theme = settings.theme;
    document.body.classList.toggle("fitted", Boolean(screen.fitted));
    render(byId("app"), [
      header(screen, openSettings),
      h("main", {}, screen.draw()),
      !dialog && noticeBar(),
    ]);
    render(dialogElement, dialog && dialogContent(dialog));
  } finally {
    drawing = false;
  }
  if (focused && focused !== document.body) rescueFocus(focused);
}

function openSettings() {
  openDialog({ title: () => t("page.settings"), draw: settingsForm });
}

/** When the focused control goes, focus the next thing to play, or else wait on the prompt. */
function rescueFocus(/** @type {Element} */ focused) {
  if (focused.isConnected && !focused.matches(".prompt")) return;
  const find = (/** @type {string} */ selector) =>
    /** @type {HTMLElement | null} */ ((dialog ? dialogElement : document).querySelector(selector));
  (find("[data-focus]") ?? find(".prompt") ?? find("h1, h2"))?.focus({ preventScroll: true });
}

/** @param {Dialog} shown */
function dialogContent(shown) {
  return h(
    "div.sheet",
    {},
    h(
      "div.sheet-head",
      {},
      h("h2", { id: "dialog-title", tabindex: -1, autofocus: true }, shown.title()),
      iconButton("close", t("page.close"), closeDialog),
    ),
    h("div.sheet-body", {}, shown.draw()),
    noticeBar(),
  );
}

/** @param {Dialog} next */
export function openDialog(next) {
  closeDialog();
  dialog = next;
  notice = null;
  redraw();
  dialogElement.showModal();
}

/** Close the dialog; with `only`, only if it is that one. @param {unknown} [only] */
export function closeDialog(only) {
  const closed = dialog;
  if (!closed || (only && !(only instanceof Event) && only !== closed)) return;
  dialog = null;
  dialogElement.close();
  closed.onclose?.();
  redraw();
}

function noticeBar() {
  return notice && h("p.notice", { role: "alert" }, say(notice));
}

/** @param {Message | null} message */
export function notify(message) {
  notice = message;
  clearTimeout(noticeTimer);
  if (message) noticeTimer = setTimeout(() => notify(null), NOTICE_MS);
  redraw();
}

/** Run something that may change the screen or be refused. @param {() => unknown} action */
export async function attempt(action) {
  try {
    const done = action();
    redraw();
    await done;
  } catch (error) {
    if (!(error instanceof Refusal)) console.error(error);
    notify(error instanceof Refusal ? error.reason : { key: "page.error.unexpected" });
  }
  redraw();
}

/** Speak a line to screen readers, through the one lasting live region. @param {string} text */
export function announce(text) {
  const live = byId("live");
  live.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (live.childElementCount > 12) live.firstElementChild?.remove();
}

/** @param {string} route @param {{replace?: boolean}} [how] */
export function go(route, { replace = false } = {}) {
  if (replace) location.replace(`#/${route}`);
  else location.hash = `#/${route}`;
}

wrapHandlers(attempt);
dialogElement.addEventListener("close", () => dialogElement.open || closeDialog());
dialogElement.addEventListener("mousedown", (e) => e.target === dialogElement && closeDialog());
