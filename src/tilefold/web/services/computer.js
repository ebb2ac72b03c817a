// The computer's levels. Only the strong player needs the server.

import { boardText, legalMoves } from "../core/board.js";
import { askMove } from "./coach.js";
import { post } from "./server.js";
import { hasServer } from "./site.js";

/** @import {Seen} from "./coach.js" */
/** @import {Options} from "./server.js" */

/** @typedef {{tile: number, chances: Record<string, number>, exact: boolean}} Endgame */

/**
 * @param {Seen} seen @param {Options} options
 * @returns {Promise<{moves: {move: string, value: number}[], endgame?: Endgame}>}
 */
export function strongAdvice({ board, rules }, options) {
  return post("hint", { board: boardText(board), four_chance: rules.four_chance }, options);
}

/** @param {Seen} seen @param {Options} options */
const strongMove = async (seen, options) => (await strongAdvice(seen, options)).moves[0].move;

/** Weakest first. @type {Record<string, (seen: Seen, options: Options) => Promise<string>>} */
export const LEVELS = {
  async random({ board }) {
    const moves = legalMoves(board);
    return moves[Math.floor(Math.random() * moves.length)];
  },
  quick: (seen) => askMove(seen, 1),
  careful: (seen) => askMove(seen, 2),
  ...(hasServer && { strong: strongMove }),
};
