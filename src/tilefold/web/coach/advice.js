// What the coach makes of one position. Mirrors ai/coach/advice.py.

import { rankOf, slide, topTile } from "../core/board.js";
import { autoGoal } from "../core/rules.js";
import { DESIGNS, downgraded, tileSum } from "./network.js";
import { chanceOf, FOUR_CHANCES, networkScaleName, roughScaleName } from "./scale.js";
import { Search } from "./search.js";

/** @import {Board} from "../core/board.js" */
/** @import {Rules} from "../core/rules.js" */
/** @import {Coach} from "./data.js" */
/**
 * @typedef {object} Option
 * @property {string} move
 * @property {number} chance 0 to 1, that a careful player reaches the goal after this move. It is
 *   exactly 1 for a move that makes the goal, and never rises down the list
 * @property {number} value the points still to be expected; it orders moves of equal chance
 */
/**
 * @typedef {object} Assessment
 * @property {number} goal the tile that the chances are of: see `aim`
 * @property {boolean} rough the chances are a guess. True for shapes other than 4x4 and 3x3, for a
 *   chance of a 4 that the page does not offer, and for a goal above the usual one (2048; 256 on 3x3)
 * @property {Option[]} moves the legal moves, best first; none when the game is over
 */

/** @param {number} number @param {number} digits */
export const rounded = (number, digits) => Math.floor(number * 10 ** digits + 0.5) / 10 ** digits;

/**
 * The rules' goal, and past it the next tile. An endless game, or one with a goal above the
 * board's usual one, aims at the usual one first and then at each next tile.
 * @param {Board} board @param {Rules} rules
 */
export function aim(board, rules) {
  const usual = autoGoal(board.shape);
  const first = rules.goal === "endless" ? usual : Math.min(rules.goal, usual);
  return Math.max(first, 2 * topTile(board));
}

/**
 * @param {Coach} coach @param {Board} board @param {Rules} rules
 * @param {number} [depth] moves to look ahead; by default, as many as a hint does
 * @returns {Assessment}
 */
export function assess(coach, board, rules, depth) {
  const { shape } = board;
  const goal = aim(board, rules);
  const exponents = board.cells.map((tile) => tile && rankOf(tile));
  const known = shape.size in DESIGNS ? downgraded(DESIGNS[shape.size], exponents) : null;
  const cells = known ?? exponents;
  const search = new Search(shape, cells, known && coach.weights[shape.size], rules.four_chance);
  const values = search.valueMoves(depth ?? search.carefulDepth);

  const name = known ? networkScaleName(shape.size, rules.four_chance) : roughScaleName(shape);
  const scale = coach.scales[name];
  const seenGoal = rankOf(goal) - (Math.max(...exponents) - Math.max(...cells));
  const [seenSum, full] = [tileSum(search.boards[0]), search.fullValue];
  const worths = goal > autoGoal(shape) ? search.uncharged : values;
  const near = 2 * topTile(board) === goal;
  const winners = shape.moves.filter((move) => near && topTile(slide(board, move).board) === goal);
  const moves = shape.moves.flatMap((move, at) => {
    if (values[at] < 0) return [];
    const wins = winners.includes(move);
    const chance = wins ? 1 : chanceOf(scale, seenGoal, seenSum, worths[at] / full);
    return { move, chance: rounded(chance, 4), value: rounded(values[at], 2) };
  });
  const wins = (/** @type {Option} */ { move }) => Number(winners.includes(move));
  moves.sort((a, b) => wins(b) - wins(a) || b.value - a.value);
  for (let at = 1; at < moves.length; at++) {
    moves[at].chance = Math.min(moves[at].chance, moves[at - 1].chance);
  }
  const measured = known && goal <= autoGoal(shape) && FOUR_CHANCES.includes(rules.four_chance);
  return { goal, rough: !measured, moves };
}
