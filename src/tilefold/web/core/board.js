// A board is cells and lines. Mirrors core/shapes.py and core/board.py.

/**
 * @typedef {object} Shape
 * @property {string} size
 * @property {number[]} blocks the cells that hold no tile and stop slides, in order
 * @property {number[]} openCells all the others
 * @property {boolean} hexagon
 * @property {number[]} rowLengths
 * @property {{row: number, column: number, x: number}[]} places x counts half cells from the middle
 * @property {string[]} moves
 * @property {Record<string, number[][]>} lines for each move, its lines, wall or block first
 */
/** @typedef {{shape: Shape, cells: number[]}} Board */
/** @typedef {{board: Board, gained: number, paths: number[][], merged: number[]}} Slide */

/** Each move as [half cells across, rows down]. @type {Record<string, number[]>} */
const STEPS = {
  left: [-2, 0],
  right: [2, 0],
  up: [0, -1],
  down: [0, 1],
  "up-left": [-1, -1],
  "up-right": [1, -1],
  "down-left": [-1, 1],
  "down-right": [1, 1],
};
// Stored turns number the moves in this order.
export const MOVES = Object.keys(STEPS);
export const MAX_TILE = 2 ** 44;

/** @type {Map<string, Shape>} */
const shapes = new Map();

/**
 * The same object each time. Null for a bad size or block; see also `isPlayable`.
 * @param {unknown} size @param {unknown} [blocks] @returns {Shape | null}
 */
export function shapeNamed(size, blocks = []) {
  if (typeof size !== "string" || !/^([2-8]x[2-8]|hex[2-4])$/.test(size)) return null;
  if (!Array.isArray(blocks) || !blocks.every(Number.isInteger)) return null;
  const sorted = [...new Set(blocks)].sort((a, b) => a - b);
  const shape = shapes.get(`${size} ${sorted}`) ?? buildShape(size, sorted);
  shapes.set(`${size} ${sorted}`, shape);
  return sorted.every((cell) => shape.places[cell]) ? shape : null;
}

/** Its blocks leave three cells open, and some way to slide. @param {Shape} shape */
export const isPlayable = ({ openCells, lines }) =>
  openCells.length > 2 && Object.values(lines).some((all) => all.some((line) => line.length > 1));

/** @param {string} size @param {number[]} blocks @returns {Shape} */
function buildShape(size, blocks) {
  const hexagon = size.startsWith("hex");
  const width = Number(size.at(-1));
  const height = hexagon ? 2 * width - 1 : Number(size[0]);
  const rowLengths = Array.from({ length: height }, (_, row) =>
    hexagon ? height - Math.abs(row + 1 - width) : width,
  );
  const places = rowLengths.flatMap((length, row) =>
    Array.from({ length }, (_, column) => ({ row, column, x: 2 * column + 1 - length })),
  );
  const openCells = [...places.keys()].filter((cell) => !blocks.includes(cell));
  /** @type {(x: number, row: number, step: number[]) => number[]} */
  const lineFrom = (x, row, step) => {
    const cell = places.findIndex((place) => place.x === x && place.row === row);
    return openCells.includes(cell) ? [cell, ...lineFrom(x - step[0], row - step[1], step)] : [];
  };
  const moves = hexagon ? ["left", "right", ...MOVES.slice(4)] : MOVES.slice(0, 4);
  const lines = moves.map((move) => {
    const step = STEPS[move];
    const walls = places.filter(({ x, row }) => !lineFrom(x + step[0], row + step[1], step).length);
    return [move, walls.map(({ x, row }) => lineFrom(x, row, step)).filter((line) => line.length)];
  });
  return {
    size,
    blocks,
    openCells,
    hexagon,
    rowLengths,
    places,
    moves,
    lines: Object.fromEntries(lines),
  };
}

/** A copy with one cell changed. @param {Board} board @param {number} cell @param {number} value @returns {Board} */
export function withCell({ shape, cells }, cell, value) {
  const changed = [...cells];
  changed[cell] = value;
  return { shape, cells: changed };
}

/** A move's direction on the screen, in radians clockwise from right. @param {string} move */
export const angleOf = (move) => Math.atan2(STEPS[move][1] * Math.sqrt(3), STEPS[move][0]);

/** @param {unknown} value @returns {value is number} */
export const isTile = (value) =>
  typeof value === "number" && value >= 2 && value <= MAX_TILE && 2 ** rankOf(value) === value;

/** 1 for a 2, 2 for a 4, and so on. @param {number} value */
export const rankOf = (value) => Math.round(Math.log2(value));

/** @param {Shape} shape @returns {Board} */
export const emptyBoard = (shape) => ({ shape, cells: shape.places.map(() => 0) });

/** @param {Board} board */
export const emptyCells = ({ shape, cells }) => shape.openCells.filter((cell) => !cells[cell]);

/** @param {Board} board */
export const topTile = (board) => Math.max(...board.cells);

/** @param {Board} board */
export const legalMoves = (board) =>
  board.shape.moves.filter((move) => slide(board, move).paths.length);

/** Without blocks an empty cell always leaves a move, which spares the search. @param {Board} board */
export const isStuck = (board) =>
  (board.shape.blocks.length > 0 || board.cells.every(Boolean)) && !legalMoves(board).length;

/** @param {Board} board */
export function boardText({ shape, cells }) {
  const rest = cells.map((value, cell) => (shape.blocks.includes(cell) ? "x" : value));
  return shape.rowLengths.map((length) => rest.splice(0, length)).join("/");
}

/** @param {unknown} text @returns {Board | null} */
export function parseBoard(text) {
  if (typeof text !== "string" || text.length > 4096) return null;
  const rows = text.split("/").map((row) => row.split(","));
  const marks = rows.flat().map((mark) => mark.trim());
  const blocks = [...marks.keys()].filter((cell) => marks[cell] === "x");
  const cells = marks.map((mark) => (mark === "x" ? 0 : /^\d+$/.test(mark) ? Number(mark) : -1));
  const shape = [`${rows.length}x${rows[0].length}`, `hex${rows[0].length}`]
    .map((size) => shapeNamed(size, blocks))
    .find((shape) => shape?.rowLengths.join() === rows.map((row) => row.length).join());
  return shape && cells.every((value) => value === 0 || isTile(value)) ? { shape, cells } : null;
}

/**
 * `paths` holds [from, to] for each tile that left its cell, and is empty for an illegal move.
 * @param {Board} board @param {string} move @returns {Slide}
 */
export function slide({ shape, cells: before }, move) {
  const cells = before.map(() => 0);
  const paths = [];
  const merged = [];
  let gained = 0;
  for (const line of shape.lines[move] ?? []) {
    let filled = 0;
    let mergeable = 0;
    for (const source of line) {
      const value = before[source];
      if (!value) continue;
      const merges = value === mergeable;
      const target = line[merges ? filled - 1 : filled++];
      cells[target] += value;
      mergeable = merges ? 0 : value;
      if (merges) {
        gained += 2 * value;
        merged.push(target);
      }
      if (target !== source) paths.push([source, target]);
    }
  }
  return { board: { shape, cells }, gained, paths, merged };
}
