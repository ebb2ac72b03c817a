// Where a position is practised.

import { boardText } from "../core/board.js";
import { CLASSIC } from "../core/rules.js";
import { addressOf } from "./navigation.js";

/**
 * @param {import("../core/board.js").Board} board @param {{four_chance: number}} rules
 * @param {{goal?: number, moves?: number}} [aim] a tile to make, or a number of moves to last
 */
export function practiceAddress(board, { four_chance }, aim = {}) {
  const unusual = four_chance === CLASSIC.four_chance ? {} : { four_chance };
  return addressOf("/learn/practice", { board: boardText(board), ...unusual, ...aim });
}
