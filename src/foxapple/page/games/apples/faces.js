// Entering the eight brown tokens of one's own box, by tapping.

import { gameFacts } from "../../js/lib/api.js";
import { h } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { saveChoices, savedChoices } from "../../js/table/start.js";
import { button, pick, row, stepper } from "../../js/ui/widgets.js";
import { art } from "./art.js";
import { COLOURS, parseToken } from "./notation.js";
import { tokenName, tokenPicture } from "./tokens.js";

const MOST_APPLES = 9;

/** @returns {Promise<PageScreen>} */
export async function faces() {
  const { options } = /** @type {ApplesChoices} */ (savedChoices("apples"));
  /** @type {ApplesFacts} */
  const facts = await gameFacts("apples");
  const stored = String(options.faces ?? "")
    .toLowerCase()
    .replaceAll(" ", "");
  const entered = stored.match(/[gr][1-9]/g) ?? [];
  let tokens = facts.faces.map((usual, at) => entered[at] ?? usual);
  let chosen = 0;
  /** @param {string[]} [own] with none, the usual set */
  const keep = (own) => {
    tokens = own ?? facts.faces;
    saveChoices("apples", { options: { ...options, faces: own } });
  };
  const tokenButton = (/** @type {string} */ token, /** @type {number} */ key) => {
    const onclick = () => {
      chosen = key;
    };
    const state = { "aria-pressed": key === chosen, "aria-label": tokenName(token), onclick };
    return h("button.brush", { key, type: "button", ...state }, tokenPicture(token));
  };
  const draw = () => {
    const { colour, count } = parseToken(tokens[chosen]);
    const set = (/** @type {string} */ token) => keep(tokens.with(chosen, token));
    const colours = COLOURS.map((value) => ({ value, label: t(`page.apples.colour.${value}`) }));
    const apples = t("page.apples.faces.count");
    return h(
      "div.panel.lone.form",
      {},
      h("p", {}, t("page.apples.faces.about")),
      h(
        "div.brushes.faces",
        { role: "group", "aria-label": t("page.apples.faces") },
        tokens.map(tokenButton),
      ),
      pick(t("page.apples.colour"), colours, colour, (to) => set(`${to}${count}`)),
      h(
        "div.counter",
        {},
        h("span", {}, apples),
        stepper(
          apples,
          count,
          [1, MOST_APPLES],
          (to) => set(`${colour}${to}`),
          art(`apple-${colour}`),
        ),
      ),
      row(
        button(t("page.apples.faces.reset"), () => keep()),
        button(t("page.apples.faces.done"), "new/apples", { icon: "check", look: "primary" }),
      ),
    );
  };
  // What is shown is what the game will use, even if the stored set was unfinished.
  return { title: () => t("page.apples.faces"), enter: () => options.faces && keep(tokens), draw };
}
