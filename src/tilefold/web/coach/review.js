// A whole game's review. Mirrors ai/review/report.py, without the English `text` fields.

import { legalMoves, slide, topTile, withCell } from "../core/board.js";
import { unpackTurn } from "../core/game.js";
import { aim, assess } from "./advice.js";
import { accuracy, GRADES, isError, judge } from "./grades.js";
import { countHabits, recurringHabit } from "./habits.js";
import { hastyErrors } from "./haste.js";
import { luckOf } from "./luck.js";
import { hopelessChance, turningPoints } from "./moments.js";
import { Merits } from "./praise.js";
import { explain } from "./reasons.js";

/** @import {Game} from "../core/game.js" */
/** @import {Coach} from "./data.js" */
/** @import {Verdict} from "./grades.js" */
/** @import {Habit, HabitCounts} from "./habits.js" */
/** @import {Luck} from "./luck.js" */
/** @import {TurningPoint} from "./moments.js" */
/** @import {Praise} from "./praise.js" */
/**
 * @typedef {object} Review
 * @property {number} accuracy 0 to 100
 * @property {Record<string, number>} grades a count for each grade
 * @property {number} goal the tile that the game was last heading for. A game that was won and
 *   played on has the next tile here, and the win in `went_well`
 * @property {"reached" | "lost" | "open"} outcome as to that tile; "open" when there are moves left
 * @property {boolean} rough some of the chances are a guess
 * @property {Luck | null} luck only for a lost game whose goal was once within reach
 * @property {HabitCounts} habits to keep, and hand to `recurringHabit` with those of other games
 * @property {Habit | null} habit the one that recurs in this game
 * @property {number[]} haste the turns of the errors made in haste, the costliest first
 * @property {Praise[]} went_well up to three
 * @property {TurningPoint[]} turning_points up to three; none if no error was costly. In a lost
 *   game the first is the decisive error, or else the one with which the last trouble began
 * @property {TurningPoint | null} last_chance in a lost game, the costliest error of the last five
 *   moves, if there was still a way out. It is also the first turning point (same `turn`) when no
 *   earlier error has more to teach. If it alone is `decisive`, it is this move that cost the game
 * @property {Verdict[]} moves one for each move played
 */

const PROGRESS_EVERY = 100;

/**
 * Grades the moves played so far, and leaves the game as it is.
 * @param {Coach} coach @param {Game} game
 * @param {(done: number, total: number) => void} [onProgress] @returns {Review}
 */
export function reviewGame(coach, game, onProgress) {
  const { rules } = game;
  const turns = game.turns.slice(0, game.played).map(unpackTurn);
  let { board, score } = game.start;
  let rough = false;
  const verdicts = [];
  const errors = new Map();
  const merits = new Merits();
  for (const [index, { move, cell, value }] of turns.entries()) {
    if (index % PROGRESS_EVERY === 0) onProgress?.(index, turns.length);
    const assessment = assess(coach, board, rules);
    const verdict = judge(assessment, rules.size, score, move);
    if (isError(verdict)) {
      errors.set(index, board);
      verdict.reason = explain(board, verdict, rules.four_chance);
    }
    verdicts.push(verdict);
    rough ||= assessment.rough;
    const slid = slide(board, move);
    merits.note(index + 1, assessment, verdict, slid.board);
    board = withCell(slid.board, cell, value);
    score += slid.gained;
  }
  const goal = verdicts.at(-1)?.goal ?? aim(board, rules);
  const outcome = topTile(board) >= goal ? "reached" : legalMoves(board).length ? "open" : "lost";
  const lost = outcome === "lost" && verdicts.length > 0;
  const habits = countHabits(verdicts);
  const hopeless = hopelessChance(coach, rules, board.shape);
  const graded = verdicts.map(({ grade }) => grade);
  return {
    accuracy: accuracy(verdicts),
    grades: Object.fromEntries(GRADES.map((it) => [it, graded.filter((of) => of === it).length])),
    goal,
    outcome,
    rough,
    luck: lost ? luckOf(verdicts, turns, hopeless) : null,
    habits,
    habit: recurringHabit([habits]),
    haste: hastyErrors(verdicts, turns),
    went_well: merits.best(),
    ...turningPoints(verdicts, errors, lost, hopeless),
    moves: verdicts,
  };
}
