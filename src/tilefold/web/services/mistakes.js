// The player's own mistakes: taken from reviews, and asked again at growing intervals.

import { isVariant, rulesKey } from "../core/rules.js";
import { keepFigures } from "./own-games.js";
import { findGame } from "./storage/archive.js";
import { addProgress, loadProgress } from "./storage/progress.js";
import { countToday } from "./streak.js";

/** @import {Review} from "../coach/review.js" */
/** @import {Rules} from "../core/rules.js" */
/** @import {Mistake} from "./storage/progress.js" */

/** The days until the next try, after 0, 1, 2 and 3 right answers in a row. */
const WAITS = [1, 2, 5, 14];
export const STREAK_TO_MASTER = WAITS.length;

/**
 * Keeps a review's figures, and those of its mistakes that the player made. A mistake that is known
 * already keeps its schedule.
 * @param {string} id of the game @param {Rules} rules @param {Review} review
 */
export async function keepReview(id, rules, review) {
  const saved = await findGame(id);
  // An imported game may be anyone's.
  if (!saved || saved.notes.origin === "import") return;
  // The moves that a copy began with may be anyone's too.
  const { copiedAt = 0, autoplayedFrom = Infinity } = saved.notes;
  // Learn teaches the classic game.
  const moments = isVariant(rules) ? [] : review.turning_points.concat(review.last_chance ?? []);
  const own = moments.filter(({ turn }) => turn > copiedAt && turn <= autoplayedFrom);
  const untried = { answered: 0, changed: 0, streak: 0, unsolved: false, dropped: false };
  const found = Date.now();
  const mistakes = own.map((moment) => {
    const { board, move, better, reason, goal, before, after } = moment;
    const sound = [...new Set([moment.best, ...moment.sound])];
    const verdict = { move, sound, better, reason, goal, before, after };
    return [`${rulesKey(rules)} ${board}`, { board, rules, ...verdict, found, ...untried }];
  });
  addProgress("mistakes", Object.fromEntries(mistakes));
  keepFigures(saved, review);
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

/**
 * Those that are due and those that wait, soonest first; and how many are mastered.
 * One that was missed stays at the front until a right move is played, so its answer is seen.
 */
export function mistakeQueue() {
  const all = [...loadProgress("mistakes")].filter(([, { dropped }]) => !dropped);
  const open = all.filter(([, mistake]) => !isMastered(mistake));
  const askedAt = (/** @type {Mistake} */ mistake) => (mistake.unsolved ? -1 : dueAt(mistake));
  open.sort(([, a], [, b]) => askedAt(a) - askedAt(b) || b.found - a.found);
  const due = open.filter(([, mistake]) => askedAt(mistake) <= Date.now());
  return { due, waiting: open.slice(due.length), mastered: all.length - open.length };
}

/** @param {string} id @param {Mistake} mistake @param {Partial<Mistake>} changes */
function change(id, mistake, changes) {
  // A merge keeps the later change, so the time must rise even if the clock was put back.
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
  if (!due) return loadProgress("mistakes").get(id);
  countToday();
  const counted = { streak: right ? due.streak + 1 : 0, answered: Date.now() };
  return change(id, due, { unsolved: !right, ...(dueAt(due) <= Date.now() && counted) });
}

/** @param {string} id @param {boolean} dropped whether it is not to be asked again */
export function setDropped(id, dropped) {
  const mistake = loadProgress("mistakes").get(id);
  if (mistake) change(id, mistake, { dropped });
}
