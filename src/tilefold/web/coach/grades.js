// How much a move lost, and what to call that. Mirrors ai/review/grades.py.

import { rounded } from "./advice.js";

/** @import {Assessment, Option} from "./advice.js" */
/** @import {Reason} from "./reasons.js" */
/** @typedef {"best" | "good" | "inaccuracy" | "mistake" | "blunder" | "forced"} Grade */
/**
 * @typedef {object} Verdict
 * @property {string} move the one played
 * @property {string} best
 * @property {Grade} grade
 * @property {number} outlook the final score to expect, had the best move been played
 * @property {number} loss the points of that which the move gave up
 * @property {number} share the same, as a share of the points still to be had
 * @property {string[]} sound the moves that would not have been errors, best first
 * @property {Reason | null} reason given for every error, and for nothing else
 * @property {number} goal the tile that the two chances are of; it doubles when it is reached
 * @property {number} before a careful player's chance (0 to 1), had the best move been played
 * @property {number} after the same after the move played, before the new tile
 */

/** @type {Grade[]} */
export const GRADES = ["best", "good", "inaccuracy", "mistake", "blunder", "forced"];
/** @type {[number, Grade][]} */
const THRESHOLDS = [
  [0.2, "blunder"],
  [0.06, "mistake"],
  [0.015, "inaccuracy"],
];
const TIE = 0.0001;
const TRIFLE = 4;
const HALF_MARKS = 0.002;
const WORST = 5;

/** Whether it is an inaccuracy or worse. @param {{grade: Grade}} verdict */
export const isError = ({ grade }) => THRESHOLDS.some(([, error]) => error === grade);

/** @param {Assessment} assessment @param {number} score @param {string} move @returns {Verdict} */
export function judge({ goal, moves }, score, move) {
  const [best] = moves;
  const played = /** @type {Option} */ (moves.find((option) => option.move === move));
  const loss = Math.max(best.value - played.value, 0);
  const ties = Math.abs(best.value - played.value) <= TIE * best.value;
  return {
    move,
    best: best.move,
    grade: moves.length === 1 ? "forced" : ties ? "best" : gradeOf(played, best),
    outlook: rounded(score + best.value, 1),
    loss: rounded(loss, 1),
    share: loss && rounded(loss / best.value, 5),
    sound: moves.filter((option) => gradeOf(option, best) === "good").map((option) => option.move),
    reason: null,
    goal,
    before: best.chance,
    after: played.chance,
  };
}

/** @param {Option} option @param {Option} best @returns {Grade} */
function gradeOf(option, best) {
  const loss = best.value - option.value;
  return THRESHOLDS.find(([share]) => loss > Math.max(share * best.value, TRIFLE))?.[1] ?? "good";
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** From 0 to 100. @param {Verdict[]} verdicts */
export function accuracy(verdicts) {
  const choices = verdicts.filter(({ grade }) => grade !== "forced");
  if (!choices.length) return 100;
  const usual = sum(choices.map(({ share }) => 1 / (1 + share / HALF_MARKS))) / choices.length;
  const costs = choices.map(({ loss, outlook }) => loss && loss / outlook);
  const worst = sum(costs.sort((a, b) => b - a).slice(0, WORST)) / WORST;
  return rounded(100 * usual * usual * (1 - worst / 2), 1);
}
