// The kind of error that a player keeps making. Mirrors ai/review/habits.py.

/** @import {Verdict} from "./grades.js" */
/** @typedef {Record<string, number>} HabitCounts a game's errors of each of `HABITS` */
/**
 * "You ... COUNT times", in `games` of the games:
 * - corner: pulled your top tile out of its corner
 * - stray: passed up putting your top tile in a corner
 * - exposed: risked being forced out of your corner
 * - unlock: left your main row or column free to slide
 * - stuck: took a needless risk of being stuck
 * - merge: missed making or lining up a merge
 * - room: left the board more crowded than it had to be
 * - order: left small tiles beside large ones
 * @typedef {{kind: string, count: number, games: number}} Habit
 */

export const HABITS = ["corner", "stray", "exposed", "unlock", "stuck", "merge", "room", "order"];
const RECURS = 3;

/** @param {Verdict[]} verdicts @returns {HabitCounts} */
export const countHabits = (verdicts) =>
  Object.fromEntries(
    HABITS.map((kind) => [kind, verdicts.filter(({ reason }) => reason?.kind === kind).length]),
  );

/**
 * The most frequent of the habits that occur three times, and in most of the games.
 * @param {HabitCounts[]} games each review's `habits` @returns {Habit | null}
 */
export function recurringHabit(games) {
  let habit = null;
  for (const kind of HABITS) {
    const counts = games.map((game) => game[kind]).filter((count) => count > 0);
    const count = counts.reduce((a, b) => a + b, 0);
    if (count >= RECURS && 2 * counts.length > games.length && count > (habit?.count ?? 0)) {
      habit = { kind, count, games: counts.length };
    }
  }
  return habit;
}
