// A player's level and manner. Mirrors ai/coach/level.py, and `profile_of` in ai/review/level.py.

import { slide } from "../core/board.js";
import { unpackTurn } from "../core/game.js";
import { exponentsOf, isClassic, isExpert, rounded } from "./advice.js";
import { FOUR_CHANCE, promise } from "./chances.js";
import { slideInto } from "./lines.js";
import { inCorner, topOf } from "./network.js";
import { predict } from "./regression.js";
import { Search } from "./search.js";

/** @import {Board} from "../core/board.js" */
/** @import {Coach} from "./data.js" */

const FEWEST_MOVES = 40;
const [LOWEST, HIGHEST] = [1000, 200_000];
const SMALLEST_TOP = 4;
const [JUDGES, CROWDING] = [3, 3];
export const LEVEL_INPUTS = 3 * JUDGES * CROWDING + 4;

/** The losses and their squares, of the moves played and of random ones. */
class Losses {
  played = 0;
  random = 0;
  playedSquares = 0;
  randomSquares = 0;

  /** @param {(number | null)[]} values null for an illegal move @param {number} move */
  add(values, move) {
    const legal = values.filter((value) => value !== null);
    const best = Math.max(...legal);
    const own = best - Number(values[move]);
    this.played += own;
    this.playedSquares += own * own;
    for (const value of legal) {
      this.random += (best - value) / legal.length;
      this.randomSquares += (best - value) ** 2 / legal.length;
    }
  }
}

class Totals {
  losses = Array.from({ length: JUDGES * CROWDING }, () => new Losses());
  moves = 0;
  free = 0;
  cornered = 0;
  promised = 0;

  /** @param {Coach} coach @param {Board} board @param {number} move */
  add(coach, board, move) {
    const search = new Search(board.shape, exponentsOf(board), coach.weights["4x4"], FOUR_CHANCE);
    const [cells] = search.boards;
    const top = topOf(cells);
    const options = board.shape.moves.map((_, option) => {
      const slid = cells.slice();
      return slideInto(search.lines, option, cells, slid) < 0 ? null : slid;
    });
    if (top < SMALLEST_TOP || options.some((slid) => slid && topOf(slid) > top)) return;
    const free = cells.filter((exponent) => !exponent).length;
    const at = JUDGES * (Number(free > 2) + Number(free > 5));
    for (const depth of [1, 2]) {
      search.valueMoves(depth);
      const values = search.uncharged.map((it) => (it < 0 ? null : 10 * Math.log(it + 4000)));
      this.losses[at + depth - 1].add(values, move);
    }
    const promises = options.map((slid) => slid && promise(coach.chances.weights, slid, top));
    this.losses[at + 2].add(promises, move);
    this.moves++;
    this.free += free;
    this.cornered += Number(inCorner(search.design, cells, top));
    this.promised += Number(promises[move]);
  }

  get inputs() {
    const { losses, moves, free, cornered, promised } = this;
    return [
      ...losses.map((it) => Math.log((it.played + 0.3) / (it.random + 1))),
      ...losses.map((it) => Math.log((it.playedSquares + 0.1) / (it.randomSquares + 1))),
      ...losses.map((it) => Math.log((it.random + 1) / (moves + 10))),
      Math.log(moves + 10),
      ...[free, cornered, promised].map((total) => total / (moves + 1)),
    ];
  }
}

/**
 * From the moves before 4096. Null if they are too few, or the rules are not classic.
 * @param {Coach} coach @param {import("../core/game.js").Game} game
 * @returns {import("./chances.js").Profile | null}
 */
export function profileOf(coach, game) {
  if (!isClassic(game.rules)) return null;
  const totals = new Totals();
  let { board } = game.start;
  let turn = 0;
  for (; turn < game.played && !isExpert(board); turn++) {
    const { move, cell, value } = unpackTurn(game.turns[turn]);
    totals.add(coach, board, board.shape.moves.indexOf(move));
    const { cells } = slide(board, move).board;
    board = { shape: board.shape, cells: cells.map((tile, at) => (at === cell ? value : tile)) };
  }
  if (turn < FEWEST_MOVES) return null;
  const { inputs } = totals;
  const level = Math.min(Math.max(Math.exp(predict(coach.chances.level, inputs)), LOWEST), HIGHEST);
  const manner = coach.chances.manner.map((it) => rounded(predict(it, inputs), 2));
  return { level: 100 * rounded(level / 100, 0), manner };
}
