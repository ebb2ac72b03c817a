// The player's own mistakes: taken from reviews, and asked again at growing intervals.

import { rulesKey } from "../core/rules.js";
import { addProgress, loadProgress } from "./storage/progress.js";

/** @import {Review} from "../coach/review.js" */
/** @import {Mistake} from "./storage/progress.js" */

/** The days until the next try, after 0, 1, 2 and 3 right answers in a row. */
const WAITS = [1, 2, 5, 14];
export const STREAK_TO_MASTER = WAITS.length;

/** The turning points and the last way out; the one that cost the game comes first. @param {Review} review */
export function keyMoments({ turning_points, last_chance: last }) {
  if (!last || turning_points.some(({ turn }) => turn === last.turn)) return turning_points;
  return last.decisive ? [last, ...turning_points] : [...turning_points, last];
}

/**
 * Keeps a review's accuracy and its mistakes. A mistake that is known already keeps its schedule.
 * @param {string} id of the game @param {import("../core/rules.js").Rules} rules @param {Review} review
 */
export function keepReview(id, rules, review) {
  const now = Date.now();
  const untried = { found: now, answered: 0, changed: 0, streak: 0, dropped: false };
  const mistakes = keyMoments(review).map((moment) => {
    const { board, move, reason, goal, before, after } = moment;
    const sound = [...new Set([moment.best, ...moment.sound])];
    const mistake = { board, rules, move, sound, reason, goal, before, after, ...untried };
    return [`${rulesKey(rules)} ${board}`, mistake];
  });
  addProgress("mistakes", Object.fromEntries(mistakes));
  const { accuracy, moves } = review;
  addProgress("reviews", { [id]: { accuracy, moves: moves.length, at: now } });
}

/** @param {Mistake} mistake */
export const isMastered = ({ streak }) => streak >= STREAK_TO_MASTER;

/** The days that it waits after its last answer. @param {Mistake} mistake */
export const waitOf = ({ streak }) => WAITS[streak];

/** The start of the day on which it comes back. @param {Mistake} mistake */
export function dueAt(mistake) {
  // An answer in the future means that the clock has been put back since.
  if (!mistake.answered || mistake.answered > Date.now() + 86_400_000) return 0;
  const day = new Date(mistake.answered);
  return new Date(day.getFullYear(), day.getMonth(), day.getDate() + waitOf(mistake)).getTime();
}

/** Those that are due and those that wait, soonest first; and how many are mastered. */
export function mistakeQueue() {
  const all = [...loadProgress("mistakes")].filter(([, { dropped }]) => !dropped);
  const open = all.filter(([, mistake]) => !isMastered(mistake));
  open.sort(([, a], [, b]) => dueAt(a) - dueAt(b) || b.found - a.found);
  const due = open.filter(([, mistake]) => dueAt(mistake) <= Date.now());
  return { due, waiting: open.slice(due.length), mastered: all.length - open.length };
}

/** @param {string} id @param {Mistake} mistake @param {Partial<Mistake>} changes */
function change(id, mistake, changes) {
  // The later change wins a merge, so this one has to be later even if the clock is not.
  const now = { ...mistake, ...changes, changed: Math.max(Date.now(), mistake.changed + 1) };
  addProgress("mistakes", { [id]: now });
  return now;
}

/**
 * Only an answer that is due counts, so a second try or a second tab cannot hurry it along.
 * @param {string} id @param {boolean} right @returns the mistake as it now stands
 */
export function answerMistake(id, right) {
  const due = new Map(mistakeQueue().due).get(id);
  return due
    ? change(id, due, { streak: right ? due.streak + 1 : 0, answered: Date.now() })
    : loadProgress("mistakes").get(id);
}

/** @param {string} id @param {boolean} dropped whether it is not to be asked again */
export function setDropped(id, dropped) {
  const mistake = loadProgress("mistakes").get(id);
  if (mistake) change(id, mistake, { dropped });
}
