// The printable set, rules and puzzles, as PDF files.

import { send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { language, t } from "../lib/i18n.js";
import { rememberedChoices } from "../table/start.js";
import { button, pick, toggle } from "../ui/widgets.js";

const SHEETS = ["apples", "apples-rules", "duet-rules", "puzzles"];
const PAPERS = [
  { value: "a4", label: "A4" },
  { value: "letter", label: "Letter" },
];

/** @returns {Promise<PageScreen>} */
export async function print(wished = "") {
  const { faces } = (await rememberedChoices("apples")).options;
  const form = {
    sheet: SHEETS.includes(wished) ? wished : "apples",
    paper: /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4",
    lowInk: false,
    busy: false,
  };
  const make = async () => {
    const query = new URLSearchParams({ lang: language(), paper: form.paper });
    if (form.lowInk) query.set("low_ink", "true");
    if (faces) query.set("faces", String(faces));
    form.busy = true;
    try {
      const answer = await send("GET", `print/${form.sheet}?${query}`);
      download(`foxapple-${form.sheet}.pdf`, await answer.blob());
    } finally {
      form.busy = false;
    }
  };
  const sheet = (/** @type {string} */ value) => ({
    value,
    label: t(`page.print.${value}`),
    about: t(`page.print.${value}.about`),
  });
  const set = (/** @type {string} */ name) => (/** @type {unknown} */ value) =>
    Object.assign(form, { [name]: value });
  return {
    title: () => t("page.print"),
    draw: () =>
      h(
        "div.panel.lone.form",
        {},
        pick(t("page.print.what"), SHEETS.map(sheet), form.sheet, set("sheet")),
        pick(t("page.print.paper"), PAPERS, form.paper, set("paper")),
        toggle(t("page.print.low-ink"), t("page.print.low-ink.about"), form.lowInk, set("lowInk")),
        button(t(form.busy ? "page.print.busy" : "page.print.make"), make, {
          icon: "save",
          look: "primary.big",
          disabled: form.busy,
        }),
      ),
  };
}
