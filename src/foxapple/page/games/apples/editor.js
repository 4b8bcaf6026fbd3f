// Entering a position from a real table, by tapping or by pasting its text.

import { SEATS } from "../../js/board/parts.js";
import { h, range } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { icon } from "../../js/ui/icons.js";
import { button, fold, pick, row, stepper, textField, toggle } from "../../js/ui/widgets.js";
import { art } from "./art.js";
import { emptyLayout, readByHost } from "./draft.js";
import { COLOURS, parseMove, squareIndex, squareName } from "./notation.js";
import { orchard } from "./orchard.js";
import { tokenName, tokenPicture } from "./tokens.js";

const TOKENS = COLOURS.flatMap((colour) => range(9).map((index) => `${colour}${index + 1}`));
const TOOLS = /** @type {const} */ (["picker", "beside", "dog", "erase"]);
const NO_GAME = { events: [], legal: [], rash: [], result: null, outcome: null, position: "" };

/** Return what a tap on a square changes.
 * @param {import("./draft.js").Layout} layout @param {string} brush @param {number} index
 */
function painted({ cells, width, picker, dog }, brush, index) {
  if (brush === "dog") return { dog: dog === index ? null : index };
  if (brush === "beside")
    return width === 3 ? { picker: null, beside: Math.floor(index / width) } : {};
  const token = TOKENS.includes(brush) ? brush : null;
  return {
    cells: cells.map((cell, at) => (at === index ? token : cell)),
    dog: dog === index && !token ? null : dog,
    ...(brush === "picker"
      ? { picker: index, beside: null }
      : { picker: picker === index ? null : picker }),
  };
}

/** @param {import("./draft.js").Draft} draft @param {(position: string) => unknown} ondone */
export function editor(draft, ondone) {
  let brush = "g1";
  const paint = (/** @type {string} */ text) => {
    const [move, held] = [parseMove(text), brush];
    if (!("square" in move)) return;
    return draft.change((layout) => {
      const index = squareIndex(move.square, layout.width);
      return squareName(index, layout.width) === move.square && index < layout.cells.length
        ? painted(layout, held, index)
        : {};
    });
  };
  const brushButton = (/** @type {string} */ name) => {
    const tool = TOOLS.find((tool) => tool === name);
    const label = tool ? t(`page.editor.${tool}`) : tokenName(name);
    const picture =
      { erase: icon("close"), beside: [art("picker"), icon("next")] }[name] ?? art(name);
    const onclick = () => {
      brush = name;
    };
    const state = { "aria-pressed": brush === name, "aria-label": label, title: label, onclick };
    return h(
      "button.brush",
      { key: name, type: "button", ...state },
      tool ? picture : tokenPicture(name),
    );
  };
  const basketStepper = (/** @type {Seat} */ seat, /** @type {number} */ index) => {
    const colour = COLOURS[index];
    const count = draft.layout.baskets[seat][index];
    const add = (/** @type {number} */ to) =>
      draft.change(({ baskets }) => {
        baskets[seat][index] = Math.min(11, Math.max(0, baskets[seat][index] + to - count));
        return { baskets };
      });
    const label = `${t(`player.${seat}`)}. ${t(`page.apples.basket.${colour}`, { count })}`;
    return stepper(label, count, [0, Math.max(11, count)], add, art(`apple-${colour}`));
  };
  const done = async () => {
    await draft.read();
    const { text } = draft;
    const { position } = await readByHost(text);
    if (draft.text === text) ondone(position ?? "");
  };
  return () => {
    const { layout } = draft;
    const brushes = [...TOKENS, ...TOOLS].filter((name) => name !== "beside" || layout.width === 3);
    const shapes = [
      { value: 5, label: "5 × 5" },
      { value: 3, label: t("variant.long") },
    ];
    const seats = SEATS.map((value) => ({ value, label: t(`player.${value}`) }));
    return h(
      "div.page.editor",
      {},
      h(
        "section",
        {},
        h("p.about", {}, t("page.editor.about")),
        orchard({ view: { ...layout, ...NO_GAME }, onMove: paint }),
        h(
          "div.brushes",
          { role: "group", "aria-label": t("page.editor.pieces") },
          brushes.map(brushButton),
        ),
      ),
      h(
        "section.panel.form",
        {},
        pick(t("page.apples.orchard"), shapes, layout.width, (width) => draft.switchTo(width)),
        SEATS.map((seat) =>
          h(
            "div.steppers",
            {},
            h("b", {}, t(`player.${seat}`)),
            basketStepper(seat, 0),
            basketStepper(seat, 1),
          ),
        ),
        pick(t("page.editor.turn"), seats, layout.to_act[0], (seat) =>
          draft.change(() => ({ to_act: [seat] })),
        ),
        toggle(t("page.editor.dog-due"), "", layout.dog_to_move, (dog_to_move) =>
          draft.change(() => ({ dog_to_move })),
        ),
        fold(
          t("page.editor.as-text"),
          false,
          textField(t("page.editor.text"), draft.text, (typed) => draft.type(typed), {
            onchange: () => draft.read(),
            spellcheck: "false",
            autocapitalize: "off",
          }),
        ),
        row(
          button(t("page.undo"), () => draft.undo(), { icon: "undo", disabled: !draft.canUndo }),
          button(t("page.editor.clear"), () => draft.replace(emptyLayout(layout.width))),
          button(t("page.editor.done"), done, { icon: "search", look: "primary" }),
        ),
      ),
    );
  };
}
