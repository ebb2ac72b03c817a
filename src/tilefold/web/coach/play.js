// The coach as a player: for autoplay, and for showing what would have followed.

import { topTile } from "../core/board.js";
import { Game } from "../core/game.js";
import { assess } from "./advice.js";

/** @import {Board} from "../core/board.js" */
/** @import {Turn} from "../core/game.js" */
/** @import {Rules} from "../core/rules.js" */
/** @import {Coach} from "./data.js" */

/**
 * Null when the game is over.
 * @param {Coach} coach @param {Board} board @param {Rules} rules
 * @param {1 | 2} [depth] 1 is quick, and looks one move ahead; 2 plays every hint
 * @returns {string | null}
 */
export function bestMove(coach, board, rules, depth = 2) {
  return assess(coach, board, rules, depth === 1 ? { depth } : {}).moves[0]?.move ?? null;
}

/**
 * Plays `move`, then follows the hints: `turns` turns in all, or fewer if the game ends or the top
 * tile is doubled, and none if the move is illegal. Each turn suits `game.play`. Its `chance` is that
 * of doubling the tile once the new one has fallen, where that is known.
 * @param {Coach} coach @param {Board} board @param {Rules} rules @param {string} move
 * @param {number} turns @param {number} seed from 0 to 2^32 - 1; the same seed gives the same turns
 * @param {import("./chances.js").Profile | null} [profile] the player's
 * @returns {(Turn & {chance: number | null})[]}
 */
export function playOut(coach, board, rules, move, turns, seed, profile) {
  const game = new Game(rules, { board, seed });
  const played = [];
  /** @type {string | undefined} */
  let next = move;
  while (next && played.length < turns) {
    const step = game.move(next);
    if (!step) break;
    const reached = topTile(game.board) > topTile(board);
    const best = reached ? undefined : assess(coach, game.board, rules, { profile }).moves[0];
    const chance = best ? best.chance : Number(reached);
    played.push({ move: step.move, cell: step.cell, value: step.value, chance });
    next = best?.move;
  }
  return played;
}
