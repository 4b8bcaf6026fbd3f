// The games' printable sheets, as PDF files.

import { Refusal, send } from "../lib/api.js";
import { setAddress } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { allGames, gameText } from "../lib/games.js";
import { hosting } from "../lib/hosting.js";
import { language, say, t } from "../lib/i18n.js";
import { Task } from "../lib/lifetime.js";
import { rememberedChoices } from "../table/start.js";
import { button, pick, toggle } from "../ui/widgets.js";

const PAPERS = [
  { value: "a4", label: "A4" },
  { value: "letter", label: "Letter" },
];

/** @returns {Promise<PageScreen>} */
export async function print(wished = "") {
  const games = allGames().filter((game) => game.sheets);
  const sheets = games.flatMap((game) => (game.sheets ?? []).map((sheet) => ({ ...sheet, game })));
  if (!sheets.length) throw new Refusal({ key: "page.error.address" });
  const own = await Promise.all(
    sheets.map(async (sheet) => sheet.prepare?.(await rememberedChoices(sheet.game.name))),
  );
  const printing = new Task();
  const form = {
    sheet: sheets.find(({ name }) => name === wished) ?? sheets[0],
    paper: /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4",
    lowInk: false,
  };
  const prepared = () => own[sheets.indexOf(form.sheet)];
  const make = () =>
    printing.run(async () => {
      const { sheet, paper, lowInk } = form;
      const query = new URLSearchParams({ ...prepared()?.fields, lang: language(), paper });
      if (lowInk) query.set("low_ink", "true");
      /** @type {Blob} */
      const pdf = await send("GET", `print/${sheet.name}?${query}`, { search: true });
      download(`foxapple-${sheet.name}.pdf`, pdf);
    });
  const note = (/** @type {Message | undefined} */ text) => text && h("p.inset", {}, say(text));
  const choice = (/** @type {(typeof sheets)[0]} */ value) => ({
    value,
    label: [t(`page.print.kind.${value.kind}`), value.ruleSet && t(value.ruleSet.label)]
      .filter(Boolean)
      .join(" · "),
    about: t(`page.print.kind.${value.kind}.about`),
  });
  const sheetsOf = (/** @type {Game} */ game) => sheets.filter((sheet) => sheet.game === game);
  const gameChoice = (/** @type {RegisteredGame} */ value) => ({
    value,
    label: gameText(value, "short", { game: t(`game.${value.name}`) }),
  });
  const choose = (/** @type {(typeof sheets)[0]} */ sheet) => {
    form.sheet = sheet;
    setAddress(`print/${sheet.name}`);
  };
  const set = (/** @type {string} */ name) => (/** @type {unknown} */ value) =>
    Object.assign(form, { [name]: value });
  return {
    title: () => t("page.print"),
    draw: () =>
      h(
        "div.panel.lone.form",
        {},
        pick(t("page.print.game"), games.map(gameChoice), form.sheet.game, (game) =>
          choose(sheetsOf(game)[0]),
        ),
        h(
          "div.sheet-list",
          {},
          pick(t("page.print.what"), sheetsOf(form.sheet.game).map(choice), form.sheet, choose),
        ),
        note(hosting.offline ? { key: "page.device.print" } : prepared()?.note),
        pick(t("page.print.paper"), PAPERS, form.paper, set("paper")),
        !hosting.offline &&
          toggle(
            t("page.print.low-ink"),
            t("page.print.low-ink.about"),
            form.lowInk,
            set("lowInk"),
          ),
        button(t(printing.running ? "page.print.busy" : "page.print.make"), make, {
          icon: "save",
          look: "primary.big",
          disabled: printing.running,
        }),
      ),
  };
}
