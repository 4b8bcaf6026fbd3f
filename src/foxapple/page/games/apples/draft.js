// The position that is being entered. It is stored after every change, and each can be undone.

import { recordOf, replay } from "../../js/board/study.js";
import { range } from "../../js/lib/dom.js";
import { readStored, writeStored } from "../../js/lib/storage.js";
import { squareIndex, squareName } from "./notation.js";

const SAMPLE =
  "g1,r2,g3,r1,P/r1,g3,r1,r5,r3/g1,g1,r3,g5,g2/g5,g3,r5,r2,r5/r5,g5,g2,g5,r3 0,0 0,0 A -";
const STORE = "editor";
const MOST_UNDOS = 100;
/** The rows of each orchard, by its width. @type {Record<number, number>} */
const ROWS = { 5: 5, 3: 8 };
const POSITION = /^(\S+) (\d\d?),(\d\d?) (\d\d?),(\d\d?) ([AB]) (?:-|([a-e][1-8])?(\??))$/;

/**
 * A position that may still lack its picker.
 * @typedef {Pick<ApplesView, "cells" | "width" | "picker" | "beside" | "baskets" | "to_act" | "dog"
 *   | "dog_to_move">} Layout
 */

/** @param {Layout} layout */
export function positionText({ cells, width, picker, beside, baskets, to_act, dog, dog_to_move }) {
  const cell = (/** @type {number} */ index) => (index === picker ? "P" : (cells[index] ?? "."));
  const rows = range(cells.length / width).map(
    (y) => (y === beside ? ">" : "") + range(width).map((x) => cell(y * width + x)),
  );
  const dogText = (dog === null ? "" : squareName(dog, width)) + (dog_to_move ? "?" : "");
  return [rows.join("/"), baskets.A, baskets.B, to_act[0] ?? "A", dogText || "-"].join(" ");
}

/** Read the text that `positionText` writes, and no looser spelling.
 * @param {string} text @returns {Layout | null}
 */
function readLayout(text) {
  const [, board, ...fields] = POSITION.exec(text) ?? [];
  if (!board) return null;
  const rows = board.split("/");
  const pieces = board.replace(">", "").split(/[,/]/);
  const width = pieces.length / rows.length;
  const found = (/** @type {number} */ index) => (index < 0 ? null : index);
  const [greenA, redA, greenB, redB] = fields.map(Number);
  const layout = {
    width,
    cells: pieces.map((piece) => (/^[gr][1-9]$/.test(piece) ? piece : null)),
    picker: found(pieces.indexOf("P")),
    beside: width === 3 ? found(rows.findIndex((row) => row.startsWith(">"))) : null,
    baskets: { A: [greenA, redA], B: [greenB, redB] },
    to_act: [/** @type {Seat} */ (fields[4])],
    dog: fields[5] ? squareIndex(fields[5], width) : null,
    dog_to_move: Boolean(fields[6]),
  };
  const fits = ROWS[width] === rows.length && (layout.dog ?? 0) < pieces.length;
  return fits && positionText(layout) === text ? layout : null;
}

/** Have the host read a position in any spelling, or say what is wrong with it.
 * @param {string} start @returns {Promise<ApplesView>}
 */
export async function readByHost(start) {
  return /** @type {ApplesView} */ ((await replay(recordOf("apples", { start }))).steps[0]);
}

/** @param {number} width @returns {Layout} */
export function emptyLayout(width) {
  const cells = range(width * ROWS[width]).map(() => null);
  const baskets = { A: [0, 0], B: [0, 0] };
  return {
    width,
    cells,
    baskets,
    to_act: ["A"],
    picker: null,
    beside: null,
    dog: null,
    dog_to_move: false,
  };
}

export class Draft {
  /**
   * `text` is on the board, and `shelf` has the last text of each width. `typed` is the field's
   * content while it differs from `text`.
   * @type {{text: string, typed: string | null, shelf: Record<number, string>, earlier: string[]}}
   */
  #kept = {
    text: SAMPLE,
    typed: null,
    shelf: {},
    earlier: [],
    .../** @type {object} */ (readStored(STORE)),
  };
  /** The host's reading of the typed text, while it is awaited. @type {Promise<void> | null} */
  #reading = null;

  get layout() {
    return readLayout(this.#kept.text) ?? emptyLayout(5);
  }

  get text() {
    return this.#kept.typed ?? this.#kept.text;
  }

  get canUndo() {
    return this.#kept.typed !== null || this.#kept.earlier.length > 0;
  }

  /** @param {Layout} layout */
  replace(layout) {
    const { text, shelf, earlier } = this.#kept;
    const next = positionText(layout);
    this.#keep({
      text: next,
      typed: null,
      shelf: { ...shelf, [this.layout.width]: text },
      earlier: next === text ? earlier : [...earlier, text].slice(-MOST_UNDOS),
    });
  }

  /** @param {string} typed */
  type(typed) {
    const layout = readLayout(typed);
    if (layout) this.replace(layout);
    else this.#keep({ typed });
  }

  /** Put typed text on the board, or throw why it cannot be read. Newer text is never overwritten. */
  async read() {
    while (this.#kept.typed !== null) {
      const { typed } = this.#kept;
      this.#reading ??= readByHost(typed)
        .then((view) => {
          if (this.#kept.typed === typed) this.replace(view);
        })
        .finally(() => {
          this.#reading = null;
        });
      await this.#reading;
    }
  }

  /** Change the position. Changes wait their turn behind typed text that is being read.
   * @param {(layout: Layout) => Partial<Layout>} changesOf
   */
  async change(changesOf) {
    if (this.#kept.typed !== null) await this.read();
    this.replace({ ...this.layout, ...changesOf(this.layout) });
  }

  /** Go to the other orchard as it was left. @param {number} width */
  switchTo(width) {
    const shelved = () => readLayout(this.#kept.shelf[width] ?? "") ?? emptyLayout(width);
    return this.change((layout) => (layout.width === width ? {} : shelved()));
  }

  undo() {
    const { typed, text, shelf, earlier } = this.#kept;
    if (typed !== null) return this.#keep({ typed: null });
    const shelved = { ...shelf, [this.layout.width]: text };
    this.#keep({ text: earlier.at(-1) ?? text, shelf: shelved, earlier: earlier.slice(0, -1) });
  }

  /** @param {object} changes */
  #keep(changes) {
    writeStored(STORE, Object.assign(this.#kept, changes));
  }
}
