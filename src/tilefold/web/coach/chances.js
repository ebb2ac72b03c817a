// The chance of doubling the top tile on 4x4. Mirrors ai/coach/chances.py, which explains it.

import { slideInto } from "./lines.js";
import { features, tileSum, topOf } from "./network.js";
import { predict } from "./regression.js";
import { TRAITS, traitsOf } from "./traits.js";

/** @import {Regression} from "./regression.js" */
/**
 * @typedef {object} ChanceData
 * @property {Int16Array} weights
 * @property {Regression} chance
 * @property {Regression} level
 * @property {Regression} signs only its hidden units are used
 * @property {Profile} beginner a player of whom nothing is known
 * @property {Profile} casual the player whose chances have a say in a move's value
 */
/**
 * What a player's moves say about them.
 * @typedef {object} Profile
 * @property {number} level the score that such play usually makes
 * @property {number[]} manner how they choose a move
 */
/** @typedef {ReturnType<typeof import("./lines.js").linesOf>} Lines */

const FEATURES = features(4, "0123", "4567", "0145", "1256", "569a");
export const FOUR_CHANCE = 0.1;
const FIRST_TOP = 5;
export const LAST_TOP = 11;
const STAGES = LAST_TOP - FIRST_TOP + 1;
const STAGE_WEIGHTS = 5 * 16 ** 4;
export const CHANCE_WEIGHTS = STAGES * STAGE_WEIGHTS;
export const [MANNERS, COMPARISONS] = [51, 32];
export const CHANCE_INPUTS = 1 + MANNERS + 7 + STAGES + TRAITS;
export const [BEGINNER_LEVEL, CASUAL_LEVEL] = [3000, 6000];
const STEP = 1 / 128;

/** @param {number} top */
const stageOf = (top) => Math.max(top - FIRST_TOP, 0);

/** @param {Int16Array} weights @param {Uint8Array} cells after a slide @param {number} top */
export function boardRating(weights, cells, top) {
  const first = stageOf(top) * STAGE_WEIGHTS;
  let units = 0;
  for (let at = 0; at < FEATURES.length; at += 4) {
    const index =
      ((at >> 5) << 16) |
      (cells[FEATURES[at + 3]] << 12) |
      (cells[FEATURES[at + 2]] << 8) |
      (cells[FEATURES[at + 1]] << 4) |
      cells[FEATURES[at]];
    units += weights[first + index];
  }
  return units * STEP;
}

/**
 * @param {ChanceData} data @param {Lines} lines
 * @param {Uint8Array} slid exponents that await the new tile, of at most 2048 @param {Profile} profile
 * @returns {{alive: number, logOdds: number}} the chance that the new tile leaves a move, and the log
 *   odds of doubling from there
 */
export function oddsAfter({ weights, chance }, lines, slid, profile) {
  const top = topOf(slid);
  const own = boardRating(weights, slid, top);
  const [board, reply] = [slid.slice(), slid.slice()];
  const free = slid.filter((exponent) => !exponent).length;
  let [stuck, doubling, bestGain, meanGain] = [0, 0, 0, 0];
  for (let cell = 0; cell < slid.length; cell++) {
    if (slid[cell]) continue;
    for (let four = 0; four < 2; four++) {
      const share = (four ? FOUR_CHANCE : 1 - FOUR_CHANCE) / free;
      board[cell] = 1 + four;
      const gains = [];
      let doubles = false;
      for (let move = 0; move < 4; move++) {
        const gained = slideInto(lines, move, board, reply);
        if (gained >= 2 << top && topOf(reply) > top) doubles = true;
        else if (gained >= 0) gains.push(boardRating(weights, reply, top) - own);
      }
      if (doubles) doubling += share;
      else if (!gains.length) stuck += share;
      else {
        bestGain += share * Math.max(...gains);
        meanGain += (share * gains.reduce((a, b) => a + b)) / gains.length;
      }
    }
    board[cell] = 0;
  }
  const alive = stuck < 0.999 ? 1 - stuck : 0;
  const part = alive && 1 / alive;
  const inputs = [
    ...[Math.log(profile.level), ...profile.manner],
    ...[own, own + bestGain * part, own + meanGain * part],
    ...[doubling * part, alive, Math.min(tileSum(slid) / 2 ** top, 3), top],
    ...Array.from({ length: STAGES }, (_, stage) => Number(stage === stageOf(top))),
    ...traitsOf(slid),
  ];
  return { alive, logOdds: predict(chance, inputs) };
}
