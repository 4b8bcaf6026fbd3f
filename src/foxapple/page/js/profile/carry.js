// Taking in the players of the static site that opened this window. Nothing is added unasked.

import { go, redraw } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { screenLife } from "../lib/lifetime.js";
import { openFile } from "../screens/import.js";
import { portrait } from "../ui/portrait.js";
import { button, fileButton, row } from "../ui/widgets.js";
import { addPlayer, become } from "./device.js";
import { addProfile } from "./file.js";
import { nameOf } from "./identity.js";
import { me, players } from "./state.js";

/** @param {Json} file */
function personIn(file) {
  const { name, face } = Object(file.player);
  return { name: typeof name === "string" ? name : "", face: typeof face === "string" ? face : "" };
}

/** Return the player who gets a file: a namesake, or one with no name, or else a new one.
 * @param {Json} file
 */
async function playerFor(file) {
  const { name, face } = personIn(file);
  const known = players.find((each) => each.name === name) ?? (!(name && me.name) && me);
  return known ? known.id : addPlayer({ name, face });
}

/** @returns {Promise<PageScreen>} */
export async function carry(game = "") {
  /** @type {{files: Json[], host: string} | null} */
  let offer = null;
  const onward = game && `new/${encodeURIComponent(game)}`;
  screenLife().listen(window, "message", (event) => {
    const { data, origin, source } = /** @type {MessageEvent} */ (event);
    if (offer || !source || source !== opener || !origin.startsWith("http")) return;
    if (Array.isArray(data?.files))
      offer = { files: data.files.map(Object), host: new URL(origin).host };
    redraw();
  });
  const accept = async () => {
    const ids = [];
    for (const file of offer?.files ?? []) {
      ids.push(await playerFor(file));
      await addProfile(file, ids.at(-1));
    }
    await become(ids[0] ?? me.id, onward);
  };
  const line = (/** @type {Json} */ file) =>
    h(
      "div.person",
      {},
      portrait(personIn(file)),
      h("h2", {}, h("bdi", {}, nameOf(personIn(file)))),
      h("p.about", {}, t("page.transfer.holds", { games: Number(Object(file.games).length) || 0 })),
    );
  const skip = () => button(t("page.carry.skip"), () => go(onward, { replace: true }));
  return {
    title: () => t("page.carry"),
    // The question holds nothing, and only the opener knows its own address.
    enter: () => opener?.postMessage("carry", "*"),
    draw: () =>
      h(
        "div.panel.lone.form",
        {},
        offer
          ? [
              h("p", { role: "status" }, t("page.carry.question", { host: offer.host })),
              offer.files.map(line),
              row(button(t("page.carry.yes"), accept, { look: "primary" }), skip()),
            ]
          : [
              opener && h("p", { role: "status" }, t("page.carry.waiting")),
              h("p.about", {}, t("page.carry.by-file")),
              row(fileButton(t("page.profile.file.open"), openFile), skip()),
            ],
      ),
  };
}
