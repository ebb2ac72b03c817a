// The ladder of computer rivals. Like the coach's simulated players (ai/coach/players.py), each
// weighs some features of a move, with noise and occasional mistakes; but these play on any board.
// benchmarks/rivals.py measures the steps between them.

import { emptyCells, legalMoves, rankOf, slide, topTile, withCell } from "./board.js";

/** @import {Board, Slide} from "./board.js" */
/**
 * The weight that a rival gives to each feature of a move.
 * @typedef {object} Style
 * @property {number} [points]
 * @property {number} [next_points] what sliding towards its corner would score next
 * @property {number} [merged] the ranks of the tiles that the move makes
 * @property {number} [free] empty cells
 * @property {number} [pairs] the ranks of equal neighbours
 * @property {number} [smooth] neighbours that are alike
 * @property {number} [order] lines that only rise or only fall
 * @property {number} [corner] the top tile lies bottom left
 * @property {number} [right]
 * @property {number} [up]
 *
 * @typedef {object} Rival
 * @property {string} name its messages' key
 * @property {number} pace moves a second, in a usual race
 * @property {number} slip the share of its moves that are random
 * @property {number} noise
 * @property {Style} style
 * @property {boolean} [looksAhead] it judges a move by its own best reply to the new tile
 */

/** Weakest first. A rival's level is its place here, from 1. @type {Rival[]} */
export const LADDER = [
  { name: "mash", pace: 0.95, slip: 0.3, noise: 1, style: { right: -5, up: -10 } },
  { name: "grab", pace: 1.1, slip: 0.15, noise: 2, style: { points: 1, free: 2 } },
  { name: "match", pace: 1.38, slip: 0.08, noise: 2, style: { smooth: 2, free: 5 } },
  { name: "sort", pace: 1.6, slip: 0.05, noise: 4, style: { free: 12, order: 1 } },
  {
    name: "merge",
    pace: 1.95,
    slip: 0.02,
    noise: 2,
    style: { points: 1, next_points: 0.7, right: -6, up: -1000 },
  },
  { name: "pair", pace: 2.7, slip: 0.015, noise: 2, style: { merged: 2, pairs: 2.5 } },
  {
    name: "build",
    pace: 3,
    slip: 0.01,
    noise: 3,
    style: { free: 8, order: 0.5, pairs: 2, corner: 20, up: -10, next_points: 0.2 },
  },
  {
    name: "tidy",
    pace: 3.7,
    slip: 0.01,
    noise: 2,
    style: { smooth: 1.5, order: 0.4, free: 4, corner: 15 },
    looksAhead: true,
  },
  {
    name: "plan",
    pace: 4.7,
    slip: 0.004,
    noise: 1.5,
    style: { free: 12, order: 1, pairs: 1 },
    looksAhead: true,
  },
  {
    name: "turbo",
    pace: 6,
    slip: 0.001,
    noise: 0.5,
    style: { free: 10, order: 0.5, pairs: 2, corner: 10, smooth: 0.5 },
    looksAhead: true,
  },
];

// One direction of each axis, on a rectangle or a hexagon.
const AXES = ["left", "up", "up-left", "up-right"];
const TO_CORNER = ["left", "down", "down-left"];
const MOST_TILES_FORESEEN = 6;
const STUCK = -10_000;
// The spreads of a rival's pace, as logarithms: from race to race, and from move to move.
const [FORM_SPREAD, MOVE_SPREAD] = [0.27, 0.4];
const CROWDED = 0.2;
const [HESITATES, HESITATION] = [0.03, 5];

/** @param {() => number} random */
const bell = (random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** @param {Style} style @param {Board} board */
function likingOfLines({ pairs = 0, smooth = 0, order = 0 }, { shape, cells }) {
  const ranks = cells.map((value) => value && rankOf(value));
  const height = (/** @type {number} */ rank) => rank && (rank + 1) ** 2;
  let liking = 0;
  for (const axis of AXES) {
    for (const line of shape.lines[axis] ?? []) {
      let [rises, falls] = [0, 0];
      for (let at = 1; at < line.length; at++) {
        const [a, b] = [ranks[line[at - 1]], ranks[line[at]]];
        if (a && b) liking += a === b ? pairs * (a + 1) : -smooth * Math.abs(a - b);
        rises += Math.max(height(b) - height(a), 0);
        falls += Math.max(height(a) - height(b), 0);
      }
      liking -= order * Math.min(rises, falls);
    }
  }
  return liking;
}

/** @param {Style} style @param {string} move @param {Slide} slid what it does */
export function liking(style, move, { board, gained, merged: made }) {
  const {
    points = 0,
    next_points = 0,
    merged = 0,
    free = 0,
    corner = 0,
    right = 0,
    up = 0,
  } = style;
  const { shape, cells } = board;
  const next = next_points && Math.max(...TO_CORNER.map((it) => slide(board, it).gained));
  const isCornered = cells[cells.length - Number(shape.rowLengths.at(-1))] === topTile(board);
  return (
    points * gained +
    next_points * next +
    merged * made.reduce((sum, cell) => sum + rankOf(cells[cell]), 0) +
    free * emptyCells(board).length +
    corner * Number(isCornered) +
    right * Number(move.endsWith("right")) +
    up * Number(move.startsWith("up")) +
    likingOfLines(style, board)
  );
}

/** The mean value of its best reply, over some places for a new 2. @param {Style} style @param {Board} board */
function likingAhead(style, board) {
  const empty = emptyCells(board);
  const cells = empty.filter((_, at) => at % Math.ceil(empty.length / MOST_TILES_FORESEEN) === 0);
  let sum = 0;
  for (const cell of cells) {
    const dealt = withCell(board, cell, 2);
    const replies = board.shape.moves.map((move) => {
      const slid = slide(dealt, move);
      return slid.paths.length ? liking(style, move, slid) : STUCK;
    });
    sum += Math.max(...replies);
  }
  return sum / cells.length;
}

/** @param {Rival} rival @param {Board} board it has a move @param {() => number} random */
function chooseMove({ style, slip, noise, looksAhead }, board, random) {
  const moves = legalMoves(board);
  if (random() < slip) return moves[Math.floor(random() * moves.length)];
  const likings = moves.map((move) => {
    const slid = slide(board, move);
    const seen = looksAhead ? likingAhead(style, slid.board) : liking(style, move, slid);
    return seen + noise * bell(random);
  });
  return moves[likings.indexOf(Math.max(...likings))];
}

/**
 * A rival in one race. Its pace differs from race to race, slows on a crowded board, and has pauses.
 * @param {number} level @param {() => number} [random] @returns {import("./race.js").Opponent}
 */
export function rivalAt(level, random = Math.random) {
  const rival = LADDER[level - 1];
  const usualWait = 1000 / rival.pace / Math.exp(FORM_SPREAD * bell(random));
  return ({ board, over }) => {
    if (over) return null;
    const isCrowded = emptyCells(board).length < CROWDED * board.cells.length;
    const effort = (isCrowded ? 1.3 : 0.78) * (random() < HESITATES ? HESITATION : 1);
    const wait = Math.round(usualWait * effort * Math.exp(MOVE_SPREAD * bell(random)));
    return { turn: chooseMove(rival, board, random), wait };
  };
}
