// The coach's small expectimax, on any shape. Mirrors ai/coach/search.py, sum for sum.

import { linesOf, penaltyScaleOf, ruleOfThumb, slideInto } from "./lines.js";
import {
  afterCharge,
  DESIGNS,
  inCorner,
  networkValue,
  prizeExponent,
  SLIP,
  TILES,
  topOf,
} from "./network.js";

/** @import {Shape} from "../core/board.js" */

const DEEPEST = 4;
const RARE = 0.2;
const LEAVING = 2;
const NO_NETWORK = { ...DESIGNS["4x4"], prize: 0, charge: 0, slip: SLIP };

/** The search of one board. */
export class Search {
  /** What `valueMoves` found, before the charge for leaving the corner. @type {number[]} */
  uncharged = [];

  /**
   * @param {Shape} shape @param {number[]} exponents
   * @param {Int16Array | null} weights null for the rule of thumb @param {number} fourChance
   */
  constructor(shape, exponents, weights, fourChance) {
    this.lines = linesOf(shape);
    this.design = weights ? DESIGNS[shape.size] : NO_NETWORK;
    this.weights = weights;
    this.fourChance = fourChance;
    this.boards = Array.from({ length: DEEPEST + 1 }, () => new Uint8Array(exponents));
    this.replies = Array.from({ length: DEEPEST + 1 }, () => new Float64Array(shape.moves.length));
    this.penaltyScale = penaltyScaleOf(this.boards[0]);
    this.goal = prizeExponent(this.design, topOf(this.boards[0]));
  }

  /** How many moves a hint looks ahead: more where the board is crowded, which costs little. */
  get carefulDepth() {
    const cells = this.boards[0];
    const empty = cells.filter((exponent) => !exponent).length;
    if (empty > 15) return 1;
    if (cells.length > 16 || empty > 3) return 2;
    if (this.replies[0].length > 4) return 3;
    return empty <= (cells.length <= 9 ? 3 : 1) ? 4 : 3;
  }

  /** Each of the shape's moves' value, or -1 for an illegal one. @param {number} depth */
  valueMoves(depth) {
    const { design } = this;
    const [cells, slid] = this.boards;
    const top = topOf(cells);
    const moves = this.lines.cells.map((_, move) => {
      const value = this.#value(0, move, depth);
      return { value, stays: inCorner(design, slid, topOf(slid)) };
    });
    this.uncharged = moves.map(({ value }) => value);
    const canStay = moves.some(({ value, stays }) => value >= 0 && stays);
    const charged = design.charge && canStay && inCorner(design, cells, top);
    return moves.map(({ value, stays }) =>
      charged && !stays && value >= 0 ? Math.max(value - LEAVING * TILES[top], value / 2) : value,
    );
  }

  /** @param {number} level @param {number} move @param {number} depth @returns {number} */
  #value(level, move, depth) {
    const { design, lines, weights } = this;
    const cells = this.boards[level + 1];
    const gained = slideInto(lines, move, this.boards[level], cells);
    if (gained < 0) return -1;
    const top = topOf(cells);
    let further;
    if (top >= this.goal) further = design.prize;
    else if (depth > 1) further = this.#expect(level + 1, depth);
    else if (weights) further = networkValue(design, weights, cells);
    else further = ruleOfThumb(lines, this.penaltyScale, cells);
    return gained + (design.charge ? afterCharge(design, cells, top, further) : further);
  }

  /** The mean over the new tiles. @param {number} level @param {number} depth */
  #expect(level, depth) {
    const cells = this.boards[level];
    let further = 0;
    let empty = 0;
    for (let cell = 0; cell < cells.length; cell++) {
      if (cells[cell]) continue;
      empty++;
      for (let four = 0; four < 2; four++) {
        const chance = four ? this.fourChance : 1 - this.fourChance;
        if (!chance) continue;
        cells[cell] = 1 + four;
        further += chance * this.#replied(level, Math.max(depth - (chance < RARE ? 2 : 1), 1));
      }
      cells[cell] = 0;
    }
    return further / empty;
  }

  /** The worth of a board with its new tile. @param {number} level @param {number} depth */
  #replied(level, depth) {
    const replies = this.replies[level];
    let first = 0;
    for (let reply = 0; reply < replies.length; reply++) {
      replies[reply] = this.#value(level, reply, 1);
      if (replies[reply] > replies[first]) first = reply;
    }
    // The best reply by one-move value comes first; others only if they might beat it.
    let best = 0;
    let summed = 0;
    let legal = 0;
    for (let passed = 0; passed < replies.length; passed++) {
      const reply = (first + passed) % replies.length;
      let value = replies[reply];
      if (value < 0) continue;
      if (depth > 1 && value >= best) value = this.#value(level, reply, depth);
      best = Math.max(best, value);
      summed += value;
      legal++;
    }
    const { slip } = this.design;
    return legal && (1 - slip) * best + (slip * summed) / legal;
  }
}
