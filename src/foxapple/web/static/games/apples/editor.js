// Entering a position from a real table, by tapping or by pasting its text.

import { SEATS } from "../../js/board/parts.js";
import { recordOf, replay } from "../../js/board/study.js";
import { h, range } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { icon } from "../../js/ui/icons.js";
import { button, iconButton, pick, row, textField, toggle } from "../../js/ui/widgets.js";
import { art } from "./art.js";
import { COLOURS, parseMove, squareIndex, squareName } from "./notation.js";
import { orchard } from "./orchard.js";
import { tokenName, tokenPicture } from "./tokens.js";

const TOKENS = COLOURS.flatMap((colour) => range(5).map((index) => `${colour}${index + 1}`));
const TOOLS = /** @type {const} */ (["picker", "beside", "dog", "erase"]);
const SHAPES = { 5: 25, 3: 24 };

/** @param {ApplesView} view @returns {string} */
function positionText({ cells, width, picker, beside, baskets, to_act, dog, dog_to_move }) {
  const cell = (/** @type {number} */ index) => (index === picker ? "P" : (cells[index] ?? "."));
  const rows = range(cells.length / width).map(
    (y) => (y === beside ? ">" : "") + range(width).map((x) => cell(y * width + x)),
  );
  const dogText = (dog === null ? "" : squareName(dog, width)) + (dog_to_move ? "?" : "");
  return [rows.join("/"), baskets.A, baskets.B, to_act[0], dogText || "-"].join(" ");
}

/** @param {string} start */
async function parse(start) {
  return /** @type {ApplesView} */ ((await replay(recordOf("apples", { start }))).steps[0]);
}

/** @param {ApplesView} from @param {(position: string) => unknown} ondone */
export function editor(from, ondone) {
  const draftOf = (/** @type {ApplesView} */ view) => {
    const to_act = view.to_act.length ? view.to_act : SEATS.slice(0, 1);
    return /** @type {ApplesView} */ (structuredClone({ ...view, to_act, events: [], legal: [] }));
  };
  let draft = draftOf(from);
  let brush = "g1";
  /** Text that is being typed, and has not been read yet. @type {string | null} */
  let typed = null;
  const change = (/** @type {Partial<ApplesView>} */ changes) => {
    Object.assign(draft, changes);
    typed = null;
  };
  const paint = (/** @type {string} */ text) => {
    const move = parseMove(text);
    if (!("square" in move)) return;
    const index = squareIndex(move.square, draft.width);
    if (brush === "dog") return change({ dog: draft.dog === index ? null : index });
    if (brush === "beside")
      return change({ picker: null, beside: Math.floor(index / draft.width) });
    draft.cells[index] = TOKENS.includes(brush) ? brush : null;
    if (draft.dog === index && !draft.cells[index]) draft.dog = null;
    if (brush === "picker") return change({ picker: index, beside: null });
    return change({ picker: draft.picker === index ? null : draft.picker });
  };
  const clear = (/** @type {number} */ width) => {
    const cells = range(SHAPES[width === 3 ? 3 : 5]).map(() => null);
    change({ width, cells, picker: null, beside: null, dog: null });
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
  const stepper = (/** @type {Seat} */ seat, /** @type {number} */ index) => {
    const colour = COLOURS[index];
    const count = draft.baskets[seat][index] ?? 0;
    const add = (/** @type {number} */ step) => () => {
      draft.baskets[seat][index] = Math.min(11, Math.max(0, count + step));
      change({});
    };
    const label = `${t(`player.${seat}`)}. ${t(`page.apples.basket.${colour}`, { count })}`;
    return h(
      "div.stepper",
      { role: "group", "aria-label": label },
      iconButton("minus", t("page.editor.fewer"), add(-1)),
      h("output", {}, art(`apple-${colour}`), count),
      iconButton("plus", t("page.editor.more"), add(1)),
    );
  };
  const type = (/** @type {string} */ text) => {
    typed = text;
  };
  const read = async () => {
    if (typed === null) return;
    const text = typed;
    const view = await parse(text);
    if (typed === text) [draft, typed] = [draftOf(view), null];
  };
  const done = async () => ondone((await parse(typed ?? positionText(draft))).position ?? "");
  return () => {
    const brushes = [...TOKENS, ...TOOLS].filter((name) => name !== "beside" || draft.width === 3);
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
        orchard({ view: draft, onMove: paint }),
        h(
          "div.brushes",
          { role: "group", "aria-label": t("page.editor.pieces") },
          brushes.map(brushButton),
        ),
      ),
      h(
        "section.panel.form",
        {},
        textField(t("page.editor.text"), typed ?? positionText(draft), type, {
          onchange: read,
          spellcheck: "false",
          autocapitalize: "off",
        }),
        pick(t("page.apples.orchard"), shapes, draft.width, clear),
        SEATS.map((seat) =>
          h(
            "div.steppers",
            {},
            h("b", {}, t(`player.${seat}`)),
            stepper(seat, 0),
            stepper(seat, 1),
          ),
        ),
        pick(t("page.editor.turn"), seats, draft.to_act[0], (seat) =>
          change({ to_act: [seat ?? "A"] }),
        ),
        toggle(t("page.editor.dog-due"), "", draft.dog_to_move, (dog_to_move) =>
          change({ dog_to_move }),
        ),
        row(
          button(t("page.editor.clear"), () => clear(draft.width)),
          button(t("page.editor.done"), done, { icon: "search", look: "primary" }),
        ),
      ),
    );
  };
}
