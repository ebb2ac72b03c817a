// Plain facts about a board, which reasons are made of. Mirrors ai/coach/facts.py.

import { emptyCells, shapeNamed, slide, topTile, withCell } from "../core/board.js";
import { worstCells } from "../core/dealer.js";

/** @import {Board, Shape} from "../core/board.js" */
/** @import {Rules} from "../core/rules.js" */
/** @typedef {"top" | "bottom" | "left" | "right"} Side the top or bottom row, or a side column */
/** @typedef {{neighbours: number[][], corners: number[], edges: [Side, number[]][]}} Geometry */

export const LARGE_TILE = 32;
export const HORIZONS = [1, 3];
export const CLEAR_RISK = 0.05;

/** @type {Map<Shape, Geometry>} */
const known = new Map();

/** @param {Shape} shape @returns {Geometry} */
function geometryOf(shape) {
  const geometry = known.get(shape) ?? buildGeometry(shape);
  known.set(shape, geometry);
  return geometry;
}

/** @param {Shape} shape @returns {Geometry} */
function buildGeometry({ size, blocks, lines, places, hexagon }) {
  const neighbours = Object.values(lines)
    .flat()
    .flatMap((line) => line.slice(1).map((cell, at) => [line[at], cell]))
    .filter(([a, b]) => a < b);
  // Blocks make no new corners or edges.
  if (blocks.length) return { ...geometryOf(/** @type {Shape} */ (shapeNamed(size))), neighbours };
  const counts = places.map((_, cell) => neighbours.filter((pair) => pair.includes(cell)).length);
  const corners = counts.flatMap((count, cell) => (count === Math.min(...counts) ? cell : []));
  const { left: rows, up: columns } = lines;
  if (hexagon || Math.min(rows.length, columns.length) < 3) {
    return { neighbours, corners, edges: [] };
  }
  /** @type {Geometry["edges"]} */
  const edges = [
    ["top", rows[0]],
    ["bottom", rows[rows.length - 1]],
    ["left", columns[0]],
    ["right", columns[columns.length - 1]],
  ];
  return { neighbours, corners, edges };
}

/** @param {Board} board */
export const freeCells = (board) => emptyCells(board).length;

/** Whether a top tile is in a corner. @param {Board} board */
export function cornered(board) {
  const top = topTile(board);
  return geometryOf(board.shape).corners.some((cell) => board.cells[cell] === top);
}

/** Whether that edge is full and has no pair. @param {Board} board @param {Side} side */
export function isLocked({ shape, cells }, side) {
  const line = geometryOf(shape).edges.find(([name]) => name === side)?.[1] ?? [];
  return line.every((cell, at) => cells[cell] && cells[cell] !== cells[line[at + 1]]);
}

/**
 * The edge that the player builds on, if it is locked: the heaviest that ends in a top tile.
 * @param {Board} board @returns {Side | null}
 */
export function lockedSide(board) {
  const top = topTile(board);
  let heaviest = 0;
  let locked = null;
  for (const [side, line] of geometryOf(board.shape).edges) {
    const tiles = line.map((cell) => board.cells[cell]);
    const sum = tiles.reduce((a, b) => a + b);
    if (top >= LARGE_TILE && (tiles[0] === top || tiles.at(-1) === top) && sum > heaviest) {
      heaviest = sum;
      locked = isLocked(board, side) ? side : null;
    }
  }
  return locked;
}

/** The largest tile that the move makes, or 0. @param {Board} board @param {string} move */
export function made(board, move) {
  const slid = slide(board, move);
  return Math.max(0, ...slid.merged.map((cell) => slid.board.cells[cell]));
}

/** The largest tile that a move could make, as the board stands. @param {Board} board */
export const linedUp = (board) => Math.max(...board.shape.moves.map((move) => made(board, move)));

/** The least merge that is worth a mention. @param {Board} board */
export const worthMerging = (board) => Math.max(16, topTile(board) / 16);

/** How many doublings apart neighbouring tiles are, in all. @param {Board} board */
export function roughness({ shape, cells }) {
  const pairs = geometryOf(shape).neighbours.filter(([a, b]) => cells[a] && cells[b]);
  return pairs.reduce(
    (sum, [a, b]) => sum + Math.abs(Math.round(Math.log2(cells[a] / cells[b]))),
    0,
  );
}

/** @param {Board} slid @param {Rules} rules @returns {Generator<[Board, number]>} */
function* nextBoards(slid, rules) {
  for (const tile of [2, 4]) {
    const chance = tile === 4 ? rules.four_chance : 1 - rules.four_chance;
    const cells = rules.dealer === "tough" ? worstCells(slid, tile) : emptyCells(slid);
    for (const cell of chance ? cells : [])
      yield [withCell(slid, cell, tile), chance / cells.length];
  }
}

/** @param {Board} board */
function* slidBoards(board) {
  for (const move of board.shape.moves) {
    const slid = slide(board, move);
    if (slid.paths.length) yield slid.board;
  }
}

/**
 * The exact chance of being stuck within so many moves, counting the one that left this board, for
 * a player who plays only to survive.
 * @param {Board} slid @param {number} moves @param {Rules} rules @returns {number}
 */
export function stuckRisk(slid, moves, rules) {
  // Each move adds one tile, so a roomier board cannot fill in time.
  if (freeCells(slid) > moves) return 0;
  let risk = 0;
  for (const [board, chance] of nextBoards(slid, rules)) {
    let least = 1;
    for (const reply of slidBoards(board)) {
      least = Math.min(least, stuckRisk(reply, moves - 1, rules));
      if (!least) break;
    }
    risk += chance * least;
  }
  return risk;
}

/**
 * The exact chance that, after the new tile, every move takes the top tile from its corner.
 * @param {Board} slid @param {Rules} rules
 */
export function cornerRisk(slid, rules) {
  let risk = 0;
  for (const [board, chance] of nextBoards(slid, rules)) {
    let forced = false;
    for (const reply of slidBoards(board)) {
      forced = !cornered(reply);
      if (!forced) break;
    }
    if (forced) risk += chance;
  }
  return risk;
}
