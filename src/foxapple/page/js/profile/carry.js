// Taking a profile elsewhere: by a code to another browser, or by a file to another host.

import { get, post, preferences, Refusal, readPlayer, send } from "../lib/api.js";
import { notify, openDialog } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { download, readText } from "../lib/files.js";
import { loadCatalogue, t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { outbox } from "../lib/preferences.js";
import { changeSettings, settings } from "../lib/storage.js";
import { linkDialog } from "../table/share.js";
import { today } from "../table/start.js";
import { watchInbox } from "./inbox.js";

const LARGEST_FILE = 200_000_000;
const GAMES_A_REQUEST = 200;

/** Edge and Opera also call themselves Chrome, and Chrome calls itself Safari. */
const BROWSERS = Object.entries({
  Edge: /Edg/,
  Opera: /OPR/,
  "Samsung Internet": /SamsungBrowser/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
});
const SYSTEMS = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];

/** Name this browser well enough for its owner to find it in a list. */
function deviceLabel() {
  const { userAgent } = navigator;
  const browser = BROWSERS.find(([, mark]) => mark.test(userAgent))?.[0];
  return [SYSTEMS.find((name) => userAgent.includes(name)), browser].filter(Boolean).join(", ");
}

/** Settings belong to a device, so they go to the profile only when it is about to travel. */
async function packUp() {
  for (const [name, body] of Object.entries({ ...outbox(), settings })) {
    await send("PATCH", `preferences/${name}`, { body });
  }
}

async function unpack() {
  /** @type {Partial<typeof settings>} */
  const brought = await preferences.read("settings");
  const fitting = Object.entries(brought).filter(
    ([name, value]) => value !== null && typeof value === typeof Reflect.get(settings, name),
  );
  changeSettings(Object.fromEntries(fitting));
  await Promise.all([loadCatalogue(), readPlayer()]);
}

export async function showCode() {
  await packUp();
  /** @type {TransferCode} */
  const { code, seconds } = await post("profile/code", { label: deviceLabel() });
  const dialog = await linkDialog("profile", `link/${code}`);
  const digits = h("p.code", {}, code.replace(/\d{4}(?!$)/g, "$& "));
  const limit = () => h("p.about", {}, t("page.profile.code.limit", { minutes: seconds / 60 }));
  openDialog({ ...dialog, draw: () => [digits, dialog.draw(), limit()] });
}

/** @param {string} code */
export async function joinProfile(code) {
  await post("profile/merge", { code, label: deviceLabel() }, null, { search: true });
  watchInbox();
  await unpack();
}

export async function saveFile() {
  await packUp();
  const text = JSON.stringify(await get("profile/file", null, { search: true }));
  download(
    `foxapple-profile-${today()}.json`,
    new Blob([`${text}\n`], { type: "application/json" }),
  );
}

/** A long history goes in parts. A part that is sent again adds nothing twice. @param {File} file */
export async function openFile(file) {
  const whole = parse(await screenLife().bind(readText(file, LARGEST_FILE)));
  const { games } = whole;
  const parts = [whole];
  if (Array.isArray(games) && games.length > GAMES_A_REQUEST) {
    parts.length = 0;
    for (let at = 0; at < games.length; at += GAMES_A_REQUEST) {
      const rest = at ? { format: whole.format, version: whole.version } : whole;
      parts.push({ ...rest, games: games.slice(at, at + GAMES_A_REQUEST) });
    }
  }
  let count = 0;
  for (const part of parts) {
    /** @type {ImportCounts} */
    const { added, updated } = await post("profile/file", part, null, { search: true });
    count += added + updated;
  }
  await unpack();
  notify({ key: "page.profile.file.read", params: { count } });
}

/** @param {string} text @returns {Json} */
function parse(text) {
  try {
    const data = JSON.parse(text);
    if (data?.constructor === Object) return data;
  } catch {
    // The same words serve for text that is no JSON.
  }
  throw new Refusal({ key: "page.profile.file.bad" });
}
