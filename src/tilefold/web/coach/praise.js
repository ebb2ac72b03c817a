// What went well in a game. Mirrors ai/review/praise.py.

import { topTile } from "../core/board.js";
import { cornered, LARGE_TILE } from "./facts.js";

/** @import {Board} from "../core/board.js" */
/** @import {Verdict} from "./grades.js" */
/**
 * "You made TILE at move TURN."
 * @typedef {{kind: "goal", tile: number, turn: number}} Goal
 */
/**
 * "At move TURN you found the one good move, MOVE: a CHANCE of GOAL, against OTHER for the next
 * best."
 * @typedef {{kind: "save", turn: number, move: string, goal: number, chance: number,
 *   other: number}} Save
 */
/**
 * "Once it was 32 or more, your top tile was in a corner after SHARE (0.9 to 1) of your moves."
 * @typedef {{kind: "corner", share: number}} Corner
 */
/** @typedef {Goal | Save | Corner} Praise */

const CLEAR_SAVE = 0.15;
const HOPELESS = 0.1;
const LONG = 25;
const NEARLY_ALWAYS = 0.9;

/** Is shown each move, and remembers the best of them. */
export class PraiseFinder {
  /** @type {Goal | null} */
  #goal = null;
  /** @type {Save | null} */
  #save = null;
  #large = 0;
  #cornered = 0;

  /**
   * @param {number} turn @param {Verdict} verdict
   * @param {number | null} other the chance of the second best move, if it is known
   * @param {Board} slid @param {number} winning the tile that is worth praise
   */
  note(turn, { move, goal, sound, after: chance }, other, slid, winning) {
    if (topTile(slid) === winning) {
      this.#goal = { kind: "goal", tile: winning, turn };
    } else if (String(sound) === move && chance && other && topTile(slid) < goal) {
      const least = this.#save ? this.#save.chance - this.#save.other : CLEAR_SAVE;
      if (chance - other > least && other >= HOPELESS) {
        this.#save = { kind: "save", turn, move, goal, chance, other };
      }
    }
    if (topTile(slid) >= LARGE_TILE) {
      this.#large++;
      this.#cornered += Number(cornered(slid));
    }
  }

  /** @returns {Praise[]} */
  best() {
    const steady = this.#large >= LONG && this.#cornered >= NEARLY_ALWAYS * this.#large;
    /** @type {Corner | null} */
    const corner = steady
      ? { kind: "corner", share: Math.floor((100 * this.#cornered) / this.#large) / 100 }
      : null;
    return [this.#goal, this.#save, corner].filter((it) => it !== null);
  }
}
