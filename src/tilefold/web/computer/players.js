// The computer's moves. It is shown the board and the rules, never the dealer.

import { boardText, legalMoves } from "../core/board.js";
import { answerOf, post } from "../server.js";

/** @import {Board} from "../core/board.js" */
/** @import {Rules} from "../core/rules.js" */
/** @typedef {{board: Board, rules: Rules}} Seen */
/** @typedef {Parameters<typeof post>[2] & {depth?: number}} Options */

/** @param {Seen} seen @param {Options} options @returns {Promise<{move: string, value: number}[]>} */
export async function rankMoves({ board, rules }, { depth, ...options }) {
  const question = { board: boardText(board), four_chance: rules.four_chance, depth };
  return (await answerOf(await post("hint", question, options))).moves;
}

/** @type {Record<string, (seen: Seen, options: Options) => Promise<string>>} */
export const LEVELS = {
  async random({ board }) {
    const moves = legalMoves(board);
    return moves[Math.floor(Math.random() * moves.length)];
  },
  quick: async (seen, options) => (await rankMoves(seen, { ...options, depth: 1 }))[0].move,
  strong: async (seen, options) => (await rankMoves(seen, options))[0].move,
};
