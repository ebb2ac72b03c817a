// The computer's moves. It is shown the board and the rules, never the dealer.

import { boardText, legalMoves } from "../core/board.js";
import { answerOf, post } from "../server.js";
import { askHotline, openHotline } from "./hotline.js";

/** @import {Board} from "../core/board.js" */
/** @import {Rules} from "../core/rules.js" */
/** @typedef {{board: Board, rules: Rules}} Seen */
/** @typedef {Parameters<typeof post>[2]} Options */

/** @param {Seen} seen @param {number} [depth] */
const questionOn = ({ board, rules }, depth) => ({
  board: boardText(board),
  four_chance: rules.four_chance,
  depth,
});

/** @param {Seen} seen @param {Options} options @param {number} [depth] @returns {Promise<{move: string, value: number}[]>} */
export const rankMoves = async (seen, options, depth) =>
  (await answerOf(await post("hint", questionOn(seen, depth), options))).moves;

/** @param {Seen} seen @param {Options} options @param {number} [depth] @returns {Promise<string>} */
async function bestMove(seen, options, depth) {
  const answer = await askHotline(questionOn(seen, depth));
  const [best] = answer?.moves ?? (await rankMoves(seen, options, depth));
  openHotline();
  return best.move;
}

/** @type {Record<string, (seen: Seen, options: Options) => Promise<string>>} */
export const LEVELS = {
  async random({ board }) {
    const moves = legalMoves(board);
    return moves[Math.floor(Math.random() * moves.length)];
  },
  quick: (seen, options) => bestMove(seen, options, 1),
  strong: bestMove,
};
