// How much a move lost, and what to call that. Mirrors ai/review/grades.py.

import { rounded, winningTile } from "./advice.js";
import { DESIGNS } from "./network.js";
import { explain } from "./reasons.js";

/** @import {Board} from "../core/board.js" */
/** @import {Rules} from "../core/rules.js" */
/** @import {Assessment, Option} from "./advice.js" */
/** @import {Reason} from "./reasons.js" */
/**
 * Only the page has "ungraded": for 4x4 from 4096 up, which takes the strong player.
 * @typedef {"best" | "good" | "inaccuracy" | "mistake" | "blunder" | "forced" | "ungraded"} Grade
 */
/**
 * With the best play, the chances of making a new `tile`, from the strong player's endgames.
 * @typedef {{tile: number, before: number, after: number | null, exact: boolean}} EndgameChances
 */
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
 * @property {number} goal the next tile, which the two chances are of
 * @property {number | null} before this player's chance (0 to 1), had the best move been played;
 *   null where that is not known
 * @property {number | null} after the same after the move played, before the new tile
 * @property {number} stake the share that the worst legal move would have lost
 * @property {string[]} better for an error: the sound moves, and others that lose under half as much
 *   value and chance
 * @property {EndgameChances | null} endgame
 */

/** @type {Grade[]} */
export const GRADES = ["best", "good", "inaccuracy", "mistake", "blunder", "forced"];
/** @type {[number, Grade][]} */
const THRESHOLDS = [
  [0.25, "blunder"],
  [0.13, "mistake"],
  [0.05, "inaccuracy"],
];
const TIE = 0.0001;
const NEGLIGIBLE_LOSS = 4;
const ADDED_STAKE = 0.5;
const WORST = 5;
const MOST_RAISED = 6;

/** Whether it is an inaccuracy or worse. @param {{grade: Grade}} verdict */
export const isError = ({ grade }) => THRESHOLDS.some(([, error]) => error === grade);

/**
 * @param {Assessment} assessment @param {string} size @param {number} score @param {string} move
 * @returns {Verdict}
 */
function judge({ goal, moves }, size, score, move) {
  const [best] = moves;
  const played = /** @type {Option} */ (moves.find((option) => option.move === move));
  const least = size === "4x4" ? Math.min(DESIGNS[size].prize, MOST_RAISED * best.value) : 0;
  const whole = Math.max(best.value, least, 1);
  const lossOf = (/** @type {Option} */ { value }) => Math.max(best.value - value, 0);
  const ties = Math.abs(best.value - played.value) <= TIE * best.value;
  const grade = moves.length === 1 ? "forced" : ties ? "best" : gradeOf(lossOf(played), whole);
  const sound = moves.filter((it) => gradeOf(lossOf(it), whole) === "good");
  const better = moves.filter((it) => sound.includes(it) || mends(it, played, best));
  return {
    move,
    best: best.move,
    grade,
    outlook: rounded(score + best.value, 1),
    loss: rounded(lossOf(played), 1),
    share: rounded(lossOf(played) / whole, 5),
    sound: sound.map((it) => it.move),
    reason: null,
    goal,
    before: best.chance,
    after: played.chance,
    stake: rounded(Math.max(...moves.map(lossOf)) / whole, 5),
    better: isError({ grade }) ? better.map((it) => it.move) : [],
    endgame: null,
  };
}

/** @param {Option} other @param {Option} played @param {Option} best */
const mends = (other, played, best) =>
  other.value > (played.value + best.value) / 2 &&
  (other.chance ?? 0) >= ((played.chance ?? 0) + (best.chance ?? 0)) / 2;

/** @param {number} goal @param {number} score @param {string} move @returns {Verdict} */
export const ungraded = (goal, score, move) => ({
  ...judge({ goal, moves: [{ move, chance: null, value: 0 }] }, "", score, move),
  grade: "ungraded",
});

/**
 * `judge`, with the reason if the move is an error.
 * @param {Assessment} assessment @param {Board} board @param {Rules} rules
 * @param {number} score @param {string} move
 */
export function judgeWithReason(assessment, board, rules, score, move) {
  const verdict = judge(assessment, rules.blocks ? "" : rules.size, score, move);
  const withGoal = { ...verdict, goal: winningTile(board, rules) };
  if (isError(verdict)) verdict.reason = explain(board, withGoal, rules);
  return verdict;
}

/** Every legal move's verdict. @param {Assessment} assessment @param {Board} board @param {Rules} rules */
export const judgeAll = (assessment, board, rules) =>
  assessment.moves.map(({ move }) => judgeWithReason(assessment, board, rules, 0, move));

/** @param {number} loss @param {number} whole @returns {Grade} */
function gradeOf(loss, whole) {
  return (
    THRESHOLDS.find(([share]) => loss > Math.max(share * whole, NEGLIGIBLE_LOSS))?.[1] ?? "good"
  );
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** From 0 to 100. @param {Verdict[]} verdicts */
export function accuracy(verdicts) {
  const atStake = ADDED_STAKE + sum(verdicts.map(({ stake }) => stake));
  const kept = 1 - sum(verdicts.map(({ share }) => share)) / atStake;
  const costs = verdicts.map(({ loss, outlook }) => loss && loss / outlook);
  const worst = sum(costs.sort((a, b) => b - a).slice(0, WORST)) / WORST;
  return rounded(100 * kept * (1 - worst / 2), 1);
}
