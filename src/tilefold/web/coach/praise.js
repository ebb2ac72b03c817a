// What went well in a game. Mirrors ai/review/praise.py.

import { topTile } from "../core/board.js";
import { cornered, LARGE_TILE } from "./facts.js";
import { isError } from "./grades.js";
import { LOST } from "./moments.js";

/** @import {Board} from "../core/board.js" */
/** @import {Assessment} from "./advice.js" */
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
/**
 * "From move TURN you made MOVES moves in a row without an error."
 * @typedef {{kind: "streak", turn: number, moves: number}} Streak
 */
/** @typedef {Goal | Save | Corner | Streak} Praise */

const MOST = 3;
const CLEAR_SAVE = 0.15;
const LONG = 25;
const NEARLY_ALWAYS = 0.9;

/** Is shown each move, and remembers the best of them. */
export class Merits {
  /** @type {Goal | null} */
  #goal = null;
  /** @type {Save | null} */
  #save = null;
  /** @type {Streak | null} */
  #streak = null;
  #run = 0;
  #large = 0;
  #cornered = 0;

  /**
   * @param {number} turn @param {Assessment} assessment
   * @param {Verdict} verdict @param {Board} slid
   */
  note(turn, { moves }, verdict, slid) {
    const { move, goal, after: chance } = verdict;
    if (topTile(slid) === goal) {
      this.#goal = { kind: "goal", tile: goal, turn };
    } else if (String(verdict.sound) === move && moves.length > 1) {
      const other = moves[1].chance;
      const least = this.#save ? this.#save.chance - this.#save.other : CLEAR_SAVE;
      if (chance - other > least && other >= LOST) {
        this.#save = { kind: "save", turn, move, goal, chance, other };
      }
    }
    const large = topTile(slid) >= LARGE_TILE;
    this.#run = large && !isError(verdict) ? this.#run + 1 : 0;
    if (large) this.#large++;
    if (large && cornered(slid)) this.#cornered++;
    if (this.#run >= (this.#streak ? this.#streak.moves + 1 : LONG)) {
      this.#streak = { kind: "streak", turn: turn - this.#run + 1, moves: this.#run };
    }
  }

  /** @returns {Praise[]} */
  best() {
    const steady = this.#large >= LONG && this.#cornered >= NEARLY_ALWAYS * this.#large;
    /** @type {Corner | null} */
    const corner = steady
      ? { kind: "corner", share: Math.floor((100 * this.#cornered) / this.#large) / 100 }
      : null;
    return [this.#goal, this.#save, corner, this.#streak]
      .filter((it) => it !== null)
      .slice(0, MOST);
  }
}
