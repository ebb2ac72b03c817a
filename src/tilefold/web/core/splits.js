// How long a game took to each new top tile.

import { topTile } from "./board.js";
import { timeOf } from "./game.js";

/** @typedef {Record<number, number>} Splits milliseconds, by tile */

// Smaller tiles come within a few moves, by luck alone.
const FIRST_TILE = 16;

/** Without undone moves, in a game timed from its start. @param {import("./game.js").Game} game */
export function splitsOf({ timed, tops, turns, played, board }) {
  /** @type {Splits} */
  const splits = {};
  let [time, from] = [0, 0];
  for (const { tile, turn } of timed ? tops : []) {
    if (turn > played) break;
    time += timeOf(turns.slice(from, turn));
    from = turn;
    // The Undo power-up leaves a turn in the record, but takes its tile back.
    if (tile >= FIRST_TILE && tile <= topTile(board)) splits[tile] = time;
  }
  return splits;
}
