// A game's slides, without its power-ups and what they took back. Mirrors `standing_moves`.

import { unpackTurn } from "./game.js";
import { applyTurn } from "./turns.js";

/** @import {Board} from "./board.js" */
/** @import {Outcome} from "./turns.js" */

/**
 * Each has the index of its turn, and the board and score before it.
 * @param {import("./game.js").Game} game
 */
export function standingMoves({ rules, start, turns, played }) {
  /** @type {{index: number, board: Board, score: number, move: string}[]} */
  const moves = [];
  let position = start;
  for (const [index, packed] of turns.slice(0, played).entries()) {
    const turn = unpackTurn(packed);
    const { board, score } = position;
    moves.push({ index, board, score, move: turn.move });
    position = /** @type {Outcome} */ (applyTurn(rules, position, turn)).position;
    moves.length = position.moves;
  }
  return moves;
}
