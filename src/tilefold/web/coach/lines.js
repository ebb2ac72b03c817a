// Slides and a rule of thumb for any shape, on exponents and without allocating, for the search.
// Mirrors ai/line_search.py.

import { TILES, tileSum, topOf } from "./network.js";

/** @import {Shape} from "../core/board.js" */
/**
 * @typedef {object} Lines
 * @property {Uint8Array[]} cells for each move, its lines end to end
 * @property {Uint8Array[]} ends for each move, where each of its lines ends in `cells`
 * @property {number[]} axes one move of each opposite pair
 */
/** @typedef {{points: number, tolerance: number}} PenaltyScale */

const HORIZON = 2 ** 15;
const [DISORDER, CROWDING, PAIR, TOLERANCE] = [2, 40, 40, 20];
const BULK = Int32Array.from({ length: 64 }, (_, exponent) => exponent ** 3);

/** @type {Map<Shape, Lines>} */
const known = new Map();

/** @param {Shape} shape @returns {Lines} */
export function linesOf(shape) {
  const lines = known.get(shape) ?? buildLines(shape);
  known.set(shape, lines);
  return lines;
}

/** Blocks are left out, and the open cells are numbered anew. @param {Shape} shape @returns {Lines} */
function buildLines({ moves, lines, openCells }) {
  const byMove = moves.map((move) =>
    lines[move].map((line) => line.map((cell) => openCells.indexOf(cell))),
  );
  const axisOf = byMove.map((lines) =>
    String(lines.map((line) => [...line].sort().join("-")).sort()),
  );
  return {
    cells: byMove.map((lines) => Uint8Array.from(lines.flat())),
    ends: byMove.map((lines) =>
      Uint8Array.from(lines, (_, line) => lines.slice(0, line + 1).flat().length),
    ),
    axes: [...new Set(axisOf)].map((axis) => axisOf.indexOf(axis)),
  };
}

/**
 * Fills `after` and returns the points gained, or -1 when nothing slides.
 * @param {Lines} lines @param {number} move @param {Uint8Array} before @param {Uint8Array} after
 */
export function slideInto(lines, move, before, after) {
  const cells = lines.cells[move];
  const ends = lines.ends[move];
  let gained = 0;
  let moved = false;
  for (let line = 0, place = 0; line < ends.length; line++) {
    let filled = place;
    let mergeable = 0;
    for (const end = ends[line]; place < end; place++) {
      const exponent = before[cells[place]];
      after[cells[place]] = 0;
      if (!exponent) continue;
      if (exponent === mergeable) {
        after[cells[filled - 1]] = exponent + 1;
        gained += TILES[exponent + 1];
        mergeable = 0;
        moved = true;
      } else {
        if (filled !== place) moved = true;
        after[cells[filled++]] = exponent;
        mergeable = exponent;
      }
    }
  }
  return moved ? gained : -1;
}

/** @param {Uint8Array} cells @returns {PenaltyScale} */
export function penaltyScaleOf(cells) {
  const capacity = 2 ** (0.8 * cells.length + 2);
  const more = Math.min(Math.max(capacity - tileSum(cells), capacity / 4), HORIZON);
  return {
    points: Math.round(more * (Math.log2(more) - 1)),
    tolerance: TOLERANCE * (BULK[Math.max(topOf(cells), 4)] + CROWDING),
  };
}

/**
 * Penalises large tiles, and lines that both rise and fall; rewards equal neighbours.
 * @param {Lines} lines @param {PenaltyScale} penaltyScale @param {Uint8Array} board
 */
export function ruleOfThumb(lines, penaltyScale, board) {
  let blame = 0;
  for (let cell = 0; cell < board.length; cell++) {
    if (board[cell]) blame += BULK[board[cell]] + CROWDING;
  }
  for (const move of lines.axes) {
    const cells = lines.cells[move];
    const ends = lines.ends[move];
    for (let line = 0, place = 0; line < ends.length; line++) {
      let rises = 0;
      let falls = 0;
      let lastTile = board[cells[place++]];
      let lastBulk = BULK[lastTile];
      for (const end = ends[line]; place < end; place++) {
        const exponent = board[cells[place]];
        const step = BULK[exponent] - lastBulk;
        if (step > 0) rises += step;
        else falls -= step;
        lastBulk += step;
        if (!exponent) continue;
        if (exponent === lastTile) blame -= PAIR;
        lastTile = exponent;
      }
      blame += DISORDER * Math.min(rises, falls);
    }
  }
  return penaltyScale.points / (1 + Math.max(blame, 0) / penaltyScale.tolerance);
}
