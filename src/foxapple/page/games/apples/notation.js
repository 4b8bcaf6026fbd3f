// The game's notation for moves, squares and tokens, read into values and written back.

const COLUMNS = "abcde";

/** @type {AppleColour[]} */
export const COLOURS = ["g", "r"];

/** @param {string} text such as "c3", "@c3", "row 4" or "A resign" @returns {ApplesMove} */
export function parseMove(text) {
  const [first, second] = text.split(" ");
  if (first === "row") return { kind: "row", row: Number(second) };
  if (second === "resign") return { kind: "resign", seat: /** @type {Seat} */ (first) };
  if (first.startsWith("@")) return { kind: "dog", square: first.slice(1) };
  return { kind: "take", square: first };
}

/** @param {ApplesMove} move */
export function formatMove(move) {
  if (move.kind === "row") return `row ${move.row}`;
  if (move.kind === "resign") return `${move.seat} resign`;
  return move.kind === "dog" ? `@${move.square}` : move.square;
}

/** @param {string} token such as "g3" */
export function parseToken(token) {
  return { colour: /** @type {AppleColour} */ (token[0]), count: Number(token[1]) };
}

/** @param {number} column */
export function columnName(column) {
  return COLUMNS[column];
}

/** @param {number} index @param {number} width */
export function squareName(index, width) {
  return `${columnName(index % width)}${Math.floor(index / width) + 1}`;
}

/** @param {string} square @param {number} width */
export function squareIndex(square, width) {
  return COLUMNS.indexOf(square[0]) + (Number(square[1]) - 1) * width;
}
