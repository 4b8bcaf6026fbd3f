// The orchard in SVG: squares, tokens, the picker and the dog.

import { lookedAt, lookingProps } from "../../js/board/looking.js";
import { markBadge, markWords } from "../../js/board/marks.js";
import { arrowKeys } from "../../js/board/parts.js";
import { announce } from "../../js/lib/app.js";
import { childListens } from "../../js/lib/child.js";
import { h, range } from "../../js/lib/dom.js";
import { t } from "../../js/lib/i18n.js";
import { hush } from "../../js/lib/voice.js";
import { shared } from "../../js/ui/art.js";
import { sprite } from "./art.js";
import { columnName, formatMove, squareIndex, squareName } from "./notation.js";
import { takeOf, takeText } from "./takes.js";
import { tokenFace, tokenName } from "./tokens.js";

const CELL = 100;
/** The lawn's margin where it holds labels, and elsewhere. */
const [LABELLED, BARE] = [34, 12];
const LONG_WIDTH = 3;

/** The square that the Tab key enters the orchard on. */
let entry = -1;

/**
 * @typedef {Pick<ApplesScene, "view" | "onMove" | "marked" | "marks" | "evaluations" | "helped">} OrchardScene
 * @param {OrchardScene} scene
 */
export function orchard(scene) {
  const { view } = scene;
  const rows = view.cells.length / view.width;
  const long = view.width === LONG_WIDTH;
  const [left, right] = long ? [CELL + 8, LABELLED] : [LABELLED, BARE];
  const [width, height] = [left + view.width * CELL + right, LABELLED + rows * CELL + BARE];
  const box = { x: -left, y: -LABELLED, width, height };
  const faceDown = view.cells[0] === "?";
  const onkeydown = (/** @type {KeyboardEvent} */ event) =>
    arrowKeys(event, "[role=button]", faceDown ? 1 : view.width);
  const drawing = h(
    "svg.orchard",
    {
      viewBox: `${box.x} ${box.y} ${width} ${height}`,
      role: "group",
      "aria-label": t("page.apples.orchard"),
      class: { choosing: scene.onMove && view.legal.length, "dog-turn": view.dog_to_move },
      onkeydown,
    },
    h("rect.lawn", { ...box, rx: 26 }),
    h(
      "g.scenery",
      { "aria-hidden": true },
      labels(view.width, rows, long),
      lanes(view),
      trail(view),
    ),
    faceDown
      ? range(rows).map((row) => rowChoice(scene, row))
      : view.cells.map((_, index) => square(scene, index)),
    figure("dog", view.dog === null ? null : corner(view, view.dog), 60, 38, 78),
    figure("picker", pickerCorner(view), 50, 46, 108),
  );
  const style = { "--columns": width / CELL, "--rows": height / CELL };
  return h("div.field-box.measured", { style }, drawing);
}

/** @param {ApplesView} view @param {number} index @returns {[number, number]} */
function corner({ width }, index) {
  return [(index % width) * CELL, Math.floor(index / width) * CELL];
}

/** @param {ApplesView} view @returns {[number, number] | null} */
function pickerCorner(view) {
  if (view.picker !== null) return corner(view, view.picker);
  return view.beside === null ? null : [-CELL, view.beside * CELL];
}

/** @param {number} width @param {number} rows @param {boolean} long */
function labels(width, rows, long) {
  const middle = LABELLED / 2 - 1;
  const label = (/** @type {number} */ x, /** @type {number} */ y, /** @type {Child} */ text) =>
    h("text.label", { x, y, dy: "0.35em" }, text);
  return [
    range(width).map((x) => label(x * CELL + 50, -middle, columnName(x))),
    range(rows).map((y) => label(long ? width * CELL + middle : -middle, y * CELL + 50, y + 1)),
  ];
}

/** Draw the picker's row and column, as mown strips. @param {ApplesView} view */
function lanes(view) {
  const at = pickerCorner(view);
  if (!at) return null;
  const [x, y] = at;
  const start = Math.min(x, 0);
  const across = { x: start, y, width: view.width * CELL - start, height: CELL, rx: 24 };
  const down = { x, y: 0, width: CELL, height: (view.cells.length / view.width) * CELL, rx: 24 };
  return [h("rect.lane", across), x >= 0 && h("rect.lane", down)];
}

/** Draw footsteps along the last take. @param {ApplesView} view */
function trail(view) {
  const taken = view.events.filter((event) => event.kind === "take");
  const squares = taken.map((event) => squareIndex(event.square, view.width));
  const gaps = range(view.cells.length).filter((at) => !view.cells[at] && !squares.includes(at));
  const [from, to] = [...(gaps.length === 1 ? gaps : []), ...squares].slice(-2);
  if (from === undefined || to === undefined) return null;
  const [[x1, y1], [x2, y2]] = [corner(view, from), corner(view, to)];
  return h(
    "g.trail",
    { transform: "translate(50 50)" },
    h("line", { x1, y1, x2, y2 }),
    h("circle", { cx: x1, cy: y1, r: 13 }),
  );
}

/** @param {string} name @param {[number, number] | null} at
 * @param {number} x @param {number} y @param {number} size
 */
function figure(name, at, x, y, size) {
  const style = at && { transform: `translate(${at[0]}px, ${at[1]}px)` };
  return at && h(`g.figure.${name}`, { key: name, style }, sprite(name, x, y, size));
}

/** Return the props that make a part of the orchard a button for `move`.
 * @param {OrchardScene} scene @param {string} move @param {number} index @param {string[]} words
 */
function control({ view, onMove, marked, helped }, move, index, words) {
  const legal = Boolean(onMove) && view.legal.includes(move);
  const suggested = marked?.includes(move);
  const start = entry >= 0 && entry < view.cells.length ? entry : (view.picker ?? 0);
  const entered = view.cells[0] === "?" ? Math.floor(start / view.width) * view.width : start;
  const take = helped && legal ? takeOf(view, move) : null;
  const onTapped = () => {
    hush();
    if (take) announce(takeText(view, take));
  };
  const looking =
    take && lookingProps(view, move, move, { onMove, twoTaps: childListens(), onTapped });
  const offer = take?.spills ? "page.apples.spills" : "page.legal";
  const notes = [legal && t(offer), suggested && t("page.suggested")];
  return {
    key: `at${index}`,
    role: "button",
    tabindex: index === entered ? 0 : -1,
    "aria-label": [...words, ...notes].filter(Boolean).join(", "),
    "data-move": move,
    "data-focus": index === entered && Boolean(onMove) && view.legal.length > 0,
    class: {
      legal,
      marked: suggested,
      spills: take?.spills,
      looked: take && lookedAt(view)?.piece === move,
    },
    onclick: () => onMove?.(move),
    ...looking,
    onfocus: (/** @type {{target: Element}} */ event) => {
      entry = index;
      looking?.onfocus(event);
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      return event.repeat || onMove?.(move);
    },
  };
}

/** @param {OrchardScene} scene @param {number} index */
function square(scene, index) {
  const { view } = scene;
  const [name, token] = [squareName(index, view.width), view.cells[index]];
  const move = formatMove({ kind: view.dog_to_move ? "dog" : "take", square: name });
  const value = scene.evaluations?.[move]?.value;
  const mark = scene.marks?.[move];
  const empty = t(index === view.picker ? "page.apples.picker" : "page.apples.empty");
  const words = [
    name,
    token ? tokenName(token) : empty,
    index === view.dog ? t("page.apples.guarded") : "",
    markWords(mark),
    value === undefined ? "" : t(`page.apples.value.${value}`),
  ];
  const props = control(scene, move, index, words);
  const { spills, looked } = props.class;
  return h(
    "g.square",
    {
      ...props,
      "data-mark": mark,
      transform: `translate(${corner(view, index)})`,
    },
    h("rect.ground", { width: CELL, height: CELL }),
    h("rect.ring", { x: 2, y: 1, width: 96, height: 98, rx: 24 }),
    token ? tokenFace(token) : h("path.tuft", { d: "M38 62l-5-12M48 62V44M58 62l6-13" }),
    spills && !mark && sprite("spilt", 80, 18, 44),
    looked &&
      !spills &&
      lookedAt(view)?.tapped &&
      shared.sprite("pointing", 88, 66, 48, { class: { again: true } }),
    value !== undefined && outcomeBadge(value),
    markBadge(mark, { x: 56, y: -2, width: 46, height: 46 }),
  );
}

/** @param {number} value the series points that the move gains under best play */
function outcomeBadge(value) {
  const kind = value > 0 ? "win" : value < 0 ? "loss" : "draw";
  const sign = (value > 0 ? "+" : "−").repeat(Math.abs(value)) || "=";
  const width = 0.5 + 0.65 * sign.length;
  return h(
    `g.outcome.${kind}`,
    {},
    h("rect", { width: `${width}em`, height: "1.1em", rx: value > 0 ? 15 : 5 }),
    h("text", { x: `${width / 2}em`, y: "0.88em" }, sign),
  );
}

/** @param {OrchardScene} scene @param {number} row */
function rowChoice(scene, row) {
  const { width } = scene.view;
  const words = [t("page.apples.row", { row: row + 1 })];
  const props = control(scene, formatMove({ kind: "row", row: row + 1 }), row * width, words);
  const strip = { x: -CELL, width: (width + 1) * CELL };
  return h(
    "g.square.whole-row",
    { ...props, transform: `translate(0 ${row * CELL})` },
    h("rect.ground", { ...strip, height: CELL }),
    h("rect.ring", { ...strip, y: 4, height: CELL - 8, rx: 24 }),
    sprite("picker", -50, 50, 70, { class: { ghost: true } }),
    range(width).map((x) => h("g", { transform: `translate(${x * CELL} 0)` }, tokenFace("?"))),
  );
}
