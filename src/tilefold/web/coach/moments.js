// The moves that a game turned on. Mirrors ai/review/moments.py.

import { boardText } from "../core/board.js";
import { assess } from "./advice.js";

/** @import {Board} from "../core/board.js" */
/** @import {Verdict} from "./grades.js" */
/**
 * An error that cost much of the chance, while there was still one to lose.
 * - turn: counted from 1
 * - board: the text of the board before the move
 * - decisive: it cost the game (or, past the rules' goal, the next tile): the chance fell far, and
 *   the game was lost without its coming back. One move at most is blamed: the first turning
 *   point, or else the review's `last_chance`
 * @typedef {Verdict & {turn: number, board: string, decisive: boolean}} TurningPoint
 */

const TURNING_POINTS = 3;
const SAME_MOMENT = 4;
const LAST_MOVES = 5;
const ENDGAME = 60;
export const LOST = 0.1;
const LEAST_FALL = 0.02;
const DECISIVE_SHARE = 1 / 3;

/** @param {Verdict} verdict */
export const fall = ({ before, after }) => before - after;

/**
 * `LOST`, or less under rules so hard that even a new game has little more of a chance.
 * @param {import("./data.js").Coach} coach @param {import("../core/rules.js").Rules} rules
 * @param {import("../core/board.js").Shape} shape
 */
export function hopelessChance(coach, rules, shape) {
  const cells = shape.places.map((_, cell) => (cell < 2 ? 2 : 0));
  const { chance } = assess(coach, { shape, cells }, rules).moves[0];
  return Math.min(Math.max(chance / 4, LEAST_FALL), LOST);
}

/**
 * @param {Verdict[]} verdicts @param {Map<number, Board>} errors the board before each, by index
 * @param {boolean} lost @param {number} hopeless
 * @returns {{turning_points: TurningPoint[], last_chance: TurningPoint | null}}
 */
export function turningPoints(verdicts, errors, lost, hopeless) {
  const costly = [...errors.keys()]
    .filter((index) => verdicts[index].before >= hopeless && fall(verdicts[index]) >= LEAST_FALL)
    .sort((a, b) => verdicts[b].loss * (b + 1) - verdicts[a].loss * (a + 1));
  const ending = verdicts.length - (lost ? LAST_MOVES : 0);
  const early = costly.filter((index) => index < ending);
  const last = costly.find((index) => index >= ending);
  const decisive = lost ? decisiveMoves(verdicts, hopeless) : new Set();
  const leadingUp = early.find((index) => lost && index >= verdicts.length - ENDGAME);
  const named = early.filter((index) => verdicts[index].reason?.kind !== "points");
  const fatal = early.find((index) => decisive.has(index));
  const first = fatal ?? leadingUp ?? named.at(0) ?? last ?? early.at(0);
  const chosen = first === undefined ? [] : [first];
  for (const index of named) {
    const apart = chosen.every((other) => Math.abs(index - other) > SAME_MOMENT);
    const large = verdicts[index].grade !== "inaccuracy";
    if (apart && large && chosen.length < TURNING_POINTS) chosen.push(index);
  }
  const blamed = [first, last].find((index) => decisive.has(index));
  const point = (/** @type {number} */ index) => ({
    turn: index + 1,
    board: boardText(/** @type {Board} */ (errors.get(index))),
    decisive: index === blamed,
    ...verdicts[index],
  });
  return {
    turning_points: chosen.map(point),
    last_chance: last === undefined ? null : point(last),
  };
}

/**
 * The large falls on the way to the last goal, of which not even half was made up.
 * @param {Verdict[]} verdicts @param {number} leastFall
 */
function decisiveMoves(verdicts, leastFall) {
  const decisive = new Set();
  const { goal } = verdicts[verdicts.length - 1];
  let peak = 0;
  for (let index = verdicts.length - 1; verdicts[index]?.goal === goal; index--) {
    const verdict = verdicts[index];
    const large = fall(verdict) >= Math.max(leastFall, DECISIVE_SHARE * verdict.before);
    if (large && peak < verdict.before - fall(verdict) / 2) {
      decisive.add(index);
    }
    peak = Math.max(peak, verdict.before);
  }
  return decisive;
}
