// What the coach makes of one position. Mirrors ai/coach/advice.py.

import { rankOf, shapeNamed, slide, topTile } from "../core/board.js";
import { defaultGoal, isVariant } from "../core/rules.js";
import { BEGINNER, chanceAfter, FOUR_CHANCE, LAST_TOP } from "./chances.js";
import { linesOf } from "./lines.js";
import { DESIGNS, downgraded } from "./network.js";
import { Search } from "./search.js";

/** @import {Board} from "../core/board.js" */
/** @import {Rules} from "../core/rules.js" */
/** @import {Profile} from "./chances.js" */
/** @import {Coach} from "./data.js" */
/**
 * @typedef {object} Option
 * @property {string} move
 * @property {number | null} chance 0 to 1, that this player makes the goal after this move; null
 *   for every move where chances have not been checked against outcomes. It is exactly 1 for a move
 *   that makes the goal. The others' never rise down the list
 * @property {number} value the points that a careful player can still expect
 */
/**
 * @typedef {object} Assessment
 * @property {number} goal the next tile: twice the top one
 * @property {Option[]} moves the legal moves, best first; none when the game is over
 */

/** @param {number} number @param {number} digits */
export const rounded = (number, digits) => Math.floor(number * 10 ** digits + 0.5) / 10 ** digits;

/** Of the open cells, as `Lines` numbers them. @param {Board} board */
export const exponentsOf = ({ shape, cells }) =>
  shape.openCells.map((at) => cells[at] && rankOf(cells[at]));

/**
 * The rules' goal or the board's usual one, whichever is lower; past that, the next tile.
 * @param {Board} board @param {Rules} rules
 */
export function winningTile(board, rules) {
  const usual = defaultGoal(board.shape);
  const first = rules.goal === "endless" ? usual : Math.min(rules.goal, usual);
  return Math.max(first, 2 * topTile(board));
}

/** Whether the board is beyond the coach, and one for the strong player. @param {Board} board */
export const isExpert = (board) =>
  board.shape === shapeNamed("4x4") && topTile(board) > 2 ** LAST_TOP;

/** Whether chances and levels were learned under these rules. @param {Rules} rules */
export const isClassic = (rules) =>
  rules.size === "4x4" && rules.four_chance === FOUR_CHANCE && !isVariant(rules);

/**
 * @param {Coach} coach @param {Board} board @param {Rules} rules
 * @param {object} [options]
 * @param {number} [options.depth] moves to look ahead; by default, as many as a hint does
 * @param {Profile | null} [options.profile] the player's; by default, a beginner's
 * @returns {Assessment}
 */
export function assess(coach, board, rules, { depth, profile } = {}) {
  const { shape } = board;
  const goal = 2 * topTile(board);
  const exponents = exponentsOf(board);
  const design = !shape.blocks.length && DESIGNS[shape.size];
  const known = design ? downgraded(design, exponents) : null;
  const weights = known && coach.weights[shape.size];
  const search = new Search(shape, known ?? exponents, weights, rules.four_chance);
  const values = search.valueMoves(depth ?? search.carefulDepth);
  /** @type {Option[]} */
  const moves = shape.moves.flatMap((move, at) =>
    values[at] < 0 ? [] : { move, chance: null, value: rounded(values[at], 2) },
  );
  const canWin = goal === winningTile(board, rules);
  const wins = (/** @type {Option} */ { move }) =>
    Number(canWin && topTile(slide(board, move).board) === goal);
  moves.sort((a, b) => wins(b) - wins(a) || b.value - a.value);
  if (isClassic(rules) && !isExpert(board)) addChances(coach, board, moves, profile ?? BEGINNER);
  return { goal, moves };
}

/** @param {Coach} coach @param {Board} board @param {Option[]} moves @param {Profile} profile */
function addChances({ chances }, board, moves, profile) {
  let ceiling = 0.9999;
  for (const option of moves) {
    const slid = slide(board, option.move).board;
    if (topTile(slid) > topTile(board)) option.chance = 1;
    else {
      const cells = Uint8Array.from(exponentsOf(slid));
      const chance = chanceAfter(chances, linesOf(board.shape), cells, profile);
      ceiling = Math.min(ceiling, rounded(chance, 4));
      option.chance = ceiling;
    }
  }
}
