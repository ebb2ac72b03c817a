// What the coach makes of one position. Mirrors ai/coach/advice.py.

import { rankOf, shapeNamed, slide, topTile } from "../core/board.js";
import { defaultGoal, isVariant } from "../core/rules.js";
import { FOUR_CHANCE, LAST_TOP, oddsAfter } from "./chances.js";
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

const ODDS_WEIGHT = 0.15;
const SAFE = 2.5;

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
  topTile(board) > 2 ** LAST_TOP && board.shape === shapeNamed("4x4");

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
    values[at] < 0 ? [] : { move, chance: null, value: values[at] },
  );
  const hasChances = isClassic(rules) && !isExpert(board);
  if (hasChances && !depth) weighForCasualPlayers(coach, board, moves);
  for (const option of moves) option.value = rounded(option.value, 2);
  const canWin = goal === winningTile(board, rules);
  const wins = (/** @type {Option} */ { move }) =>
    Number(canWin && topTile(slide(board, move).board) === goal);
  moves.sort((a, b) => wins(b) - wins(a) || b.value - a.value);
  if (hasChances) addChances(coach, board, moves, profile ?? coach.chances.beginner);
  return { goal, moves };
}

/**
 * Null for a move that doubles the top tile.
 * @param {Coach} coach @param {Board} board @param {string} move @param {Profile} profile
 */
function oddsOf({ chances }, board, move, profile) {
  const slid = slide(board, move).board;
  if (topTile(slid) > topTile(board)) return null;
  return oddsAfter(chances, linesOf(board.shape), Uint8Array.from(exponentsOf(slid)), profile);
}

/** @param {Coach} coach @param {Board} board @param {Option[]} moves */
function weighForCasualPlayers(coach, board, moves) {
  const { casual } = coach.chances;
  const logOdds = moves.flatMap(({ move }) => oddsOf(coach, board, move, casual)?.logOdds ?? []);
  if (logOdds.length < moves.length) return;
  const best = Math.min(Math.max(...logOdds), SAFE);
  for (const [at, option] of moves.entries()) {
    option.value *= Math.exp(ODDS_WEIGHT * (Math.min(logOdds[at], SAFE) - best));
  }
}

/** @param {Coach} coach @param {Board} board @param {Option[]} moves @param {Profile} profile */
function addChances(coach, board, moves, profile) {
  let ceiling = 0.9999;
  for (const option of moves) {
    const odds = oddsOf(coach, board, option.move, profile);
    if (odds) ceiling = Math.min(ceiling, rounded(odds.alive / (1 + Math.exp(-odds.logOdds)), 4));
    option.chance = odds ? ceiling : 1;
  }
}
