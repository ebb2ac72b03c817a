// The moves that a game turned on. Mirrors ai/review/moments.py.

import { boardText } from "../core/board.js";
import { isError } from "./grades.js";

/** @import {Board} from "../core/board.js" */
/** @import {Verdict} from "./grades.js" */
/**
 * An error that cost much of the chance, while there was still one to lose.
 * - turn: counted from 1
 * - board: the text of the board before the move
 * - decisive: it cost the game (or, past the rules' goal, the next tile): the chance fell far, and
 *   the game was lost without its coming back. Only the first turning point can be decisive
 * @typedef {Verdict & {turn: number, board: string, decisive: boolean}} TurningPoint
 */

const TURNING_POINTS = 3;
const SAME_MOMENT = 4;
export const LOST = 0.1;
const LEAST_FALL = 0.02;
const DECISIVE_FALL = 0.1;

/** @param {Verdict} verdict */
export const fall = ({ before, after }) => before - after;

/**
 * @param {Verdict[]} verdicts @param {Map<number, Board>} errors the board before each, by index
 * @param {boolean} lost @returns {TurningPoint[]}
 */
export function turningPoints(verdicts, errors, lost) {
  const costly = [...errors.keys()]
    .filter((index) => verdicts[index].before >= LOST && fall(verdicts[index]) >= LEAST_FALL)
    .sort((a, b) => fall(verdicts[b]) - fall(verdicts[a]));
  const lasting = lost ? lastingErrors(verdicts) : new Set();
  const first = costly.find((at) => lasting.has(at) && fall(verdicts[at]) >= DECISIVE_FALL);
  const chosen = first === undefined ? [] : [first];
  for (const index of costly) {
    const apart = chosen.every((other) => Math.abs(index - other) > SAME_MOMENT);
    if (apart && chosen.length < TURNING_POINTS) chosen.push(index);
  }
  return chosen.map((index) => ({
    turn: index + 1,
    board: boardText(/** @type {Board} */ (errors.get(index))),
    decisive: index === first,
    ...verdicts[index],
  }));
}

/** The errors on the way to the last goal, half of whose fall was never made up. @param {Verdict[]} verdicts */
function lastingErrors(verdicts) {
  const lasting = new Set();
  const { goal } = verdicts[verdicts.length - 1];
  let peak = 0;
  for (let index = verdicts.length - 1; verdicts[index]?.goal === goal; index--) {
    const verdict = verdicts[index];
    if (isError(verdict) && peak < verdict.before - fall(verdict) / 2) lasting.add(index);
    peak = Math.max(peak, verdict.before);
  }
  return lasting;
}
