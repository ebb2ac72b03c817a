// The coach as a player: for autoplay, computer rivals, and showing what would have followed.

import { topTile } from "../core/board.js";
import { Game } from "../core/game.js";
import { aim, assess } from "./advice.js";

/** @import {Board} from "../core/board.js" */
/** @import {Turn} from "../core/game.js" */
/** @import {Rules} from "../core/rules.js" */
/** @import {Coach} from "./data.js" */

/**
 * Null when the game is over.
 * @param {Coach} coach @param {Board} board @param {Rules} rules
 * @param {1 | 2} [depth] 1 is quick, and judges each move at a glance; 2 plays every hint
 * @returns {string | null}
 */
export function bestMove(coach, board, rules, depth = 2) {
  return assess(coach, board, rules, depth === 1 ? 1 : undefined).moves[0]?.move ?? null;
}

/**
 * Plays `move`, then follows the hints: `turns` turns in all, or fewer if the game ends or reaches
 * the goal, and none if the move is illegal. Each turn suits `game.play`. Its `chance` is that of
 * the goal once its tile has fallen.
 * @param {Coach} coach @param {Board} board @param {Rules} rules @param {string} move
 * @param {number} turns @param {number} seed from 0 to 2^32 - 1; the same seed gives the same turns
 * @returns {(Turn & {chance: number})[]}
 */
export function playOut(coach, board, rules, move, turns, seed) {
  const game = new Game(rules, { board, seed });
  const goal = aim(board, rules);
  const played = [];
  /** @type {string | undefined} */
  let next = move;
  while (next && played.length < turns) {
    const step = game.move(next);
    if (!step) break;
    const reached = topTile(game.board) >= goal;
    const best = reached ? undefined : assess(coach, game.board, rules).moves[0];
    const chance = reached ? 1 : (best?.chance ?? 0);
    played.push({ move: step.move, cell: step.cell, value: step.value, chance });
    next = best?.move;
  }
  return played;
}
