// A whole game's review. Mirrors ai/review/report.py, without the English `text` fields.

import { legalMoves, slide, topTile } from "../core/board.js";
import { standingMoves } from "../core/standing-moves.js";
import { assess, isExpert, winningTile } from "./advice.js";
import { accuracy, GRADES, isError, judgeWithReason, ungraded } from "./grades.js";
import { countHabits, recurringHabit } from "./habits.js";
import { costTo, imitate } from "./imitation.js";
import { choicesOf, profileOf } from "./manner.js";
import { turningPoints } from "./moments.js";
import { PraiseFinder } from "./praise.js";

/** @import {Game} from "../core/game.js" */
/** @import {Coach} from "./data.js" */
/** @import {Verdict} from "./grades.js" */
/** @import {Habit, HabitCounts} from "./habits.js" */
/** @import {TurningPoint} from "./moments.js" */
/** @import {Praise} from "./praise.js" */
/**
 * @typedef {object} Review
 * @property {number} accuracy 0 to 100
 * @property {Record<string, number>} grades a count for each grade
 * @property {number | null} level the score that such play usually makes; null for a short game,
 *   under rules that are not classic, and if any move is ungraded
 * @property {number} goal the tile that the game was last heading for. A game that was won and
 *   played on has the next tile here, and the win in `went_well`
 * @property {"reached" | "lost" | "open"} outcome as to that tile; "open" when there are moves left
 * @property {HabitCounts} habits to keep, and hand to `recurringHabit` with those of other games
 * @property {Habit | null} habit the one that recurs in this game
 * @property {Praise[]} went_well up to three
 * @property {TurningPoint[]} turning_points up to three; none if no error was costly. The review
 *   leads with the first
 * @property {TurningPoint | null} last_chance in a lost game, the last error of the final five
 *   moves that threw away a real way out. It is also the first turning point (same `turn`) when no
 *   earlier error has more to teach
 * @property {Verdict[]} moves one for each slide that stands
 */

const PROGRESS_EVERY = 100;

/**
 * Grades the moves played so far, and leaves the game as it is.
 * @param {Coach} coach @param {Game} game
 * @param {(done: number, total: number) => void} [onProgress] @returns {Review}
 */
export function reviewGame(coach, game, onProgress) {
  const { rules } = game;
  const turns = standingMoves(game);
  const choices = choicesOf(coach, game);
  const profile = profileOf(coach, choices);
  const verdicts = [];
  const errors = new Map();
  const praise = new PraiseFinder();
  for (const [index, { board, score, move }] of turns.entries()) {
    if (index % PROGRESS_EVERY === 0) onProgress?.(index, turns.length);
    const assessment = isExpert(board) ? null : assess(coach, board, rules, { profile });
    const verdict = assessment
      ? judgeWithReason(assessment, board, rules, score, move)
      : ungraded(2 * topTile(board), score, move);
    if (isError(verdict)) errors.set(index, board);
    verdicts.push(verdict);
    const slid = slide(board, move);
    const nextBest = assessment?.moves[1]?.chance ?? null;
    praise.note(index + 1, verdict, nextBest, slid.board, winningTile(board, rules));
  }
  const { board } = game;
  const goal = verdicts.at(-1)?.goal ?? 2 * topTile(board);
  const outcome = topTile(board) >= goal ? "reached" : legalMoves(board).length ? "open" : "lost";
  const lost = outcome === "lost" && verdicts.length > 0;
  const habits = countHabits(verdicts);
  const graded = verdicts.map(({ grade }) => grade);
  const hasOwnChances = choices && profile && verdicts.at(-1)?.before !== null;
  const cost = hasOwnChances ? costTo.bind(null, imitate(coach.chances, choices, profile)) : null;
  return {
    accuracy: accuracy(verdicts),
    grades: Object.fromEntries(GRADES.map((it) => [it, graded.filter((of) => of === it).length])),
    level: profile && !graded.includes("ungraded") ? profile.level : null,
    goal,
    outcome,
    habits,
    habit: recurringHabit([habits]),
    went_well: praise.best(),
    // Where a game ended cannot be told from its first part.
    ...turningPoints(verdicts, errors, lost && graded.at(-1) !== "ungraded", cost),
    moves: verdicts,
  };
}
