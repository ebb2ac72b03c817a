// Where new tiles come from. Mirrors core/dealer.py; docs/formats.md specifies it.

import { emptyCells, isStuck, slide, withCell } from "./board.js";

/** @import {Board} from "./board.js" */

const SEEDS = 2 ** 32;
export const STARTING_TILES = 2;

/**
 * A game's tile `number`; 0 and 1 are the starting tiles.
 * @param {import("./rules.js").Rules} rules @param {Board} board
 * @param {number} number @param {number} seed
 */
export function deal(rules, board, number, seed) {
  const draw = (/** @type {number} */ index) => mix(mix(seed ^ 0x9e3779b9) + mix(index));
  const value = draw(2 * number + 1) < rules.four_chance * SEEDS ? 4 : 2;
  let cells = emptyCells(board);
  if (number >= STARTING_TILES && rules.dealer === "tough") cells = worstCells(board, value);
  else if (number === STARTING_TILES - 1) {
    // Blocks could leave neither starting tile a move.
    cells = cells.filter((cell) => !isStuck(withCell(board, cell, value)));
  }
  return { cell: cells[Math.floor((draw(2 * number) * cells.length) / SEEDS)], value };
}

/**
 * The empty cells on which that tile leaves the fewest points to be had.
 * @param {Board} board @param {number} value
 */
export function worstCells(board, value) {
  const empty = emptyCells(board);
  const points = empty.map((cell) => pointsInTwoMoves(withCell(board, cell, value)));
  return empty.filter((_, at) => points[at] === Math.min(...points));
}

/** Added up over every pair of moves, with no new tile between them. @param {Board} board */
function pointsInTwoMoves(board) {
  let points = 0;
  for (const first of legalSlides(board)) {
    for (const second of legalSlides(first.board)) points += first.gained + second.gained;
  }
  return points;
}

/** @param {Board} board */
const legalSlides = (board) =>
  board.shape.moves.map((move) => slide(board, move)).filter(({ paths }) => paths.length);

/** @param {number} x */
function mix(x) {
  const a = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35);
  return (b ^ (b >>> 16)) >>> 0;
}
