// The moves that a game turned on. Mirrors ai/review/moments.py.

import { boardText } from "../core/board.js";

/** @import {Board} from "../core/board.js" */
/** @import {Verdict} from "./grades.js" */
/**
 * A costly error.
 * - turn: counted from 1
 * - board: the text of the board before the move
 * - decisive: it cost the next tile: the chance fell far, and the game was lost without its coming
 *   back. One move at most is blamed: the review's `last_chance`, or else the first turning point
 * @typedef {Verdict & {turn: number, board: string, decisive: boolean}} TurningPoint
 */
/** @typedef {(board: Board, best: string, played: string) => number} Cost to this player */

const TURNING_POINTS = 3;
const CANDIDATES = 16;
const SAME_MOMENT = 4;
const LAST_MOVES = 5;
const [ENDING, MEASURED_ENDING] = [0.2, 0.4];
const LEAST_FALL = 0.02;
const LARGE_FALL = 0.1;
const REAL_CHANCE = 0.05;
const DECISIVE_SHARE = 1 / 3;

/**
 * @param {Verdict[]} verdicts @param {Map<number, Board>} errors the board before each, by index
 * @param {boolean} lost @param {Cost | null} cost
 * @returns {{turning_points: TurningPoint[], last_chance: TurningPoint | null}}
 */
export function turningPoints(verdicts, errors, lost, cost) {
  const indexes = [...errors.keys()];
  const ending = verdicts.length - (lost ? LAST_MOVES : 0);
  const costly = costliestFirst(verdicts, errors, ending, cost);
  const early = costly.filter((index) => index < ending);
  const last = indexes
    .filter((index) => index >= ending && wasWayOut(verdicts.slice(index)))
    .at(-1);
  const decisive = lost ? decisiveMoves(verdicts) : new Set();
  const chosen = costly.slice(0, 1);
  for (const index of early) {
    const apart = chosen.every((other) => Math.abs(index - other) > SAME_MOMENT);
    if (apart && hasLesson(verdicts[index]) && chosen.length < TURNING_POINTS) chosen.push(index);
  }
  const blamed = [last, costly[0]].find((index) => decisive.has(index));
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
 * @param {Verdict[]} verdicts @param {Map<number, Board>} errors
 * @param {number} ending @param {Cost | null} cost
 */
function costliestFirst(verdicts, errors, ending, cost) {
  let ranked = [...errors]
    .filter(([index]) => mattered(verdicts[index]))
    .map(([index, board]) => ({ index, board, weight: verdicts[index].loss * (index + 1) }));
  if (cost) {
    ranked = ranked.sort((a, b) => b.weight - a.weight).slice(0, CANDIDATES);
    for (const it of ranked)
      it.weight = cost(it.board, verdicts[it.index].best, verdicts[it.index].move);
  }
  for (const it of ranked) if (it.index >= ending) it.weight *= cost ? MEASURED_ENDING : ENDING;
  return ranked.sort((a, b) => b.weight - a.weight).map(({ index }) => index);
}

/** @param {Verdict} verdict */
const mattered = ({ before, after }) =>
  before === null || after === null || (before >= REAL_CHANCE && before - after >= LEAST_FALL);

/** @param {Verdict[]} verdicts */
function wasWayOut([{ before, after, grade }, ...later]) {
  if (before === null || after === null) return grade !== "inaccuracy";
  const cameAgain = later.some((it) => Number(it.before) >= REAL_CHANCE);
  return !cameAgain && before >= Math.max(REAL_CHANCE, 2 * after);
}

/** @param {Verdict} verdict */
const hasLesson = ({ reason, grade }) => reason?.kind !== "points" && grade !== "inaccuracy";

/** @param {Verdict[]} verdicts */
function decisiveMoves(verdicts) {
  const decisive = new Set();
  const { goal } = verdicts[verdicts.length - 1];
  let peak = 0;
  for (let index = verdicts.length - 1; verdicts[index]?.goal === goal; index--) {
    const { before, after } = verdicts[index];
    if (before === null || after === null) break;
    const fall = before - after;
    const large = fall >= Math.max(LARGE_FALL, DECISIVE_SHARE * before);
    if (large && peak < before - fall / 2) decisive.add(index);
    peak = Math.max(peak, before);
  }
  return decisive;
}
