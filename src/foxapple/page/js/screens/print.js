// The games' printable sheets, as PDF files.

import { hello, Refusal, send } from "../lib/api.js";
import { setAddress } from "../lib/app.js";
import { h } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { allGames, gameText } from "../lib/games.js";
import { hosting } from "../lib/hosting.js";
import { keysUnder, language, say, t } from "../lib/i18n.js";
import { Task } from "../lib/lifetime.js";
import { rememberedChoices } from "../table/start.js";
import { button, pick, stepper, textField, toggle } from "../ui/widgets.js";

const PAPERS = [
  { value: "a4", label: "A4" },
  { value: "letter", label: "Letter" },
];
const MAX_PAIRS = 40;
/** The kinds of sheet that can carry square codes. */
const HANDOUTS = ["pencil", "puzzles"];
const LOCAL_NETWORK = /^http:\/\/(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)/;

/** @typedef {Sheet & {game: RegisteredGame}} Offered */

/** @returns {Promise<PageScreen>} */
export async function print(wished = "") {
  const games = allGames().filter((game) => game.sheets);
  const sheets = games.flatMap((game) => (game.sheets ?? []).map((sheet) => ({ ...sheet, game })));
  if (!sheets.length) throw new Refusal({ key: "page.error.address" });
  const [host, own] = await Promise.all([
    hello(),
    Promise.all(sheets.map((sheet) => sheet.prepare?.(rememberedChoices(sheet.game.name)))),
  ]);
  const printing = new Task();
  const form = {
    sheet: sheets.find(({ name }) => name === wished) ?? sheets[0],
    paper: /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4",
    lowInk: false,
    pairs: 10,
    idea: "",
    grade: "",
    // An address that only this computer reaches would open nothing on a phone.
    url: host.shared ? host.address : "",
  };
  const prepared = () => own[sheets.indexOf(form.sheet)];
  const make = () =>
    printing.run(async () => {
      const { sheet, paper, lowInk, pairs, url } = form;
      const query = new URLSearchParams({ ...prepared()?.fields, lang: language(), paper });
      if (lowInk) query.set("low_ink", "true");
      if (sheet.kind === "pencil") query.set("pairs", String(pairs));
      for (const name of /** @type {const} */ (["idea", "grade"])) {
        if (sheet.kind === "puzzles" && form[name]) query.set(name, form[name]);
      }
      if (HANDOUTS.includes(sheet.kind) && url.trim()) query.set("public_url", url);
      /** @type {Blob} */
      const pdf = await send("GET", `print/${sheet.name}?${query}`, { search: true });
      download(`foxapple-${sheet.name}.pdf`, pdf);
    });
  const set = (/** @type {keyof typeof form} */ name) => (/** @type {unknown} */ value) =>
    Object.assign(form, { [name]: value });
  const choose = (/** @type {Offered} */ sheet) => {
    if (sheet.game !== form.sheet.game) form.idea = "";
    form.sheet = sheet;
    setAddress(`print/${sheet.name}`);
  };
  const sheetsOf = (/** @type {Game} */ game) => sheets.filter((sheet) => sheet.game === game);

  /** The choices that a ready-made file cannot follow. */
  const ownChoices = () => [
    form.sheet.kind === "pencil" &&
      h(
        "div.counter",
        {},
        h("span", {}, t("page.print.pairs")),
        stepper(t("page.print.pairs"), form.pairs, [1, MAX_PAIRS], set("pairs")),
      ),
    form.sheet.kind === "puzzles" && [
      ideaField(form.sheet.game, form.idea, set("idea")),
      pick(t("page.print.grade"), grades(), form.grade, set("grade")),
    ],
    HANDOUTS.includes(form.sheet.kind) && [
      textField(t("page.print.url"), form.url, set("url"), {
        inputmode: "url",
        spellcheck: "false",
      }),
      h("p.about", {}, t(`page.print.url.${LOCAL_NETWORK.test(form.url) ? "local" : "about"}`)),
    ],
    note(prepared()?.note),
    toggle(t("page.print.low-ink"), t("page.print.low-ink.about"), form.lowInk, set("lowInk")),
  ];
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
        hosting.offline ? note({ key: "page.device.print" }) : ownChoices(),
        pick(t("page.print.paper"), PAPERS, form.paper, set("paper")),
        button(t(printing.running ? "page.print.busy" : "page.print.make"), make, {
          icon: "save",
          look: "primary.big",
          disabled: printing.running,
        }),
      ),
  };
}

function grades() {
  const mixed = { value: "", label: t("page.print.mixed") };
  return [mixed, ...["1", "2", "3"].map((value) => ({ value, label: value }))];
}

/** Offer each idea that the catalogue has a drill's name for.
 * @param {RegisteredGame} game @param {string} chosen @param {(idea: string) => unknown} onchoose
 */
function ideaField(game, chosen, onchoose) {
  const names = keysUnder(["journey", game.name, ""].join(".")).filter((key) =>
    key.endsWith(".drill"),
  );
  const options = [
    h("option", { value: "" }, t("page.print.mixed")),
    names.map((key) => h("option", { key, value: key.split(".")[2] }, t(key))),
  ];
  const onchange = (/** @type {{target: HTMLSelectElement}} */ event) =>
    onchoose(event.target.value);
  const field = h("select.ideas", { value: chosen, onchange }, options);
  return h("label.field", {}, h("span", {}, t("page.print.idea")), field);
}

/** @param {Message} [message] */
function note(message) {
  return message && h("p.inset", {}, say(message));
}

/** @param {RegisteredGame} value */
function gameChoice(value) {
  return { value, label: gameText(value, "short", { game: t(`game.${value.name}`) }) };
}

/** @param {Offered} value */
function choice(value) {
  const names = [t(`page.print.kind.${value.kind}`), value.ruleSet && t(value.ruleSet.label)];
  const about = t(`page.print.kind.${value.kind}.about`);
  return { value, label: names.filter(Boolean).join(" · "), about };
}
