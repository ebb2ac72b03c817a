// How a player chooses moves, and the level that follows. Mirrors ai/coach/manner.py, which
// explains it, and `choices_of` and `profile_of` in ai/review/level.py.

import { standingMoves } from "../core/standing-moves.js";
import { exponentsOf, isClassic, isExpert, rounded } from "./advice.js";
import { boardRating, COMPARISONS, FOUR_CHANCE } from "./chances.js";
import { slideInto } from "./lines.js";
import { topOf } from "./network.js";
import { hiddenUnits, predict, UNIT } from "./regression.js";
import { Search } from "./search.js";
import { lean, TRAITS, traitsOf } from "./traits.js";
import { withinLevels } from "./usual-profile.js";

/** @import {Board} from "../core/board.js" */
/** @import {Coach} from "./data.js" */
/** @typedef {number[][]} Choice each legal move's qualities, the played one's first */

const FEWEST_MOVES = 40;
const IMAGINED_TURNS = 10;
const FAINTEST_SIGN = 0.1;
const SMALLEST_TOP = 4;
export const SEARCHED = 2;
const JUDGES = 3;
const FIRST_TRAIT = JUDGES + 1;
const POINTS = FIRST_TRAIT + TRAITS;
const FIRST_LEAN = POINTS + 1;
const FIRST_DIRECTION = FIRST_LEAN + 2;
const QUALITIES = FIRST_DIRECTION + 4;
const TILE_UNIT = 32;
const ROUNDS = 10;
const DOUBT = 2;
const SLIPS_AT_FIRST = 0.05;

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
/** @param {number[]} numbers */
const sorted = (numbers) => numbers.sort((a, b) => a - b);
/** @param {number[]} a @param {number[]} b */
const dot = (a, b) => a.reduce((total, it, at) => total + it * b[at], 0);

/** @param {Coach} coach @param {Board} board @param {number} played @returns {Choice | null} */
function choiceAt(coach, board, played) {
  const search = new Search(board.shape, exponentsOf(board), coach.weights["4x4"], FOUR_CHANCE);
  const [cells] = search.boards;
  const top = topOf(cells);
  const options = board.shape.moves.flatMap((_, at) => {
    const [move, slid] = [at ^ played, cells.slice()];
    const gained = slideInto(search.lines, move, cells, slid);
    return gained < 0 ? [] : { move, slid, gained };
  });
  if (top < SMALLEST_TOP || options.some(({ slid }) => topOf(slid) > top)) return null;
  const values = [1, 2].map((depth) => {
    search.valueMoves(depth);
    return [...search.uncharged];
  });
  return options.map((option) => [
    ...values.map((it) => 10 * Math.log(it[option.move] + 4000)),
    ...qualitiesOf(coach.chances, option, top),
  ]);
}

/**
 * All but the first two, which take a search.
 * @param {import("./chances.js").ChanceData} data
 * @param {{move: number, slid: Uint8Array, gained: number}} option @param {number} top
 */
export function qualitiesOf({ weights }, { move, slid, gained }, top) {
  const { across, down } = lean(slid);
  return [
    boardRating(weights, slid, top),
    Math.log2(1 + gained / 4),
    ...traitsOf(slid),
    ...[gained, across, down].map((it) => it / TILE_UNIT),
    ...[0, 1, 2, 3].map((direction) => Number(direction === move)),
  ];
}

/** How often each move is chosen, slips aside. @param {Choice} moves @param {number[]} weights */
export function chancesOf(moves, weights) {
  const totals = moves.map((qualities) => dot(qualities, weights));
  const odds = totals.map((total) => Math.exp(total - Math.max(...totals)));
  return odds.map((it) => it / sum(odds));
}

/** By Gauss-Jordan elimination. @param {number[][]} rows each with its right-hand side last */
function solve(rows) {
  for (const [at, pivot] of rows.entries()) {
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[at] / pivot[at];
      for (let column = at; column < row.length; column++) row[column] -= factor * pivot[column];
    }
  }
  return rows.map((row, at) => row[rows.length] / row[at]);
}

/** One round of the fit. @param {Choice[]} choices @param {number[]} weights @param {number} slips */
function improve(choices, weights, slips) {
  const rows = weights.map((weight, at) => [
    ...weights.map((_, column) => (column === at ? DOUBT : 0)),
    DOUBT * weight,
  ]);
  let [slipped, surprise] = [0.5, 0];
  for (const moves of choices) {
    const chances = chancesOf(moves, weights);
    const meant = ((1 - slips) * chances[0]) / ((1 - slips) * chances[0] + slips / moves.length);
    slipped += 1 - meant;
    surprise -= Math.log(chances[0] + 0.001);
    const usual = weights.map((_, at) =>
      moves.reduce((mean, qualities, move) => mean + chances[move] * qualities[at], 0),
    );
    for (let at = 0; at < QUALITIES; at++) {
      const row = rows[at];
      row[QUALITIES] += meant * (usual[at] - moves[0][at]);
      for (let move = 0; move < moves.length; move++) {
        const qualities = moves[move];
        const part = meant * chances[move] * (qualities[at] - usual[at]);
        for (let other = 0; other < QUALITIES; other++) row[other] += part * qualities[other];
      }
    }
  }
  const [steps, turns] = [solve(rows), choices.length + IMAGINED_TURNS];
  return {
    weights: weights.map((weight, at) => weight - steps[at]),
    slips: slipped / turns,
    surprise: surprise / turns,
  };
}

/** @param {Choice[]} choices */
export function fitLikings(choices) {
  let fit = { weights: Array(QUALITIES).fill(0), slips: SLIPS_AT_FIRST, surprise: 0 };
  for (let round = 0; round < ROUNDS; round++) fit = improve(choices, fit.weights, fit.slips);
  return fit;
}

/** @param {Choice[]} choices */
function likings(choices) {
  const fit = fitLikings(choices);
  const weights = fit.weights.map(Math.asinh);
  return [
    ...weights.slice(0, FIRST_LEAN),
    ...sorted(weights.slice(FIRST_LEAN, FIRST_DIRECTION).map(Math.abs)),
    ...sorted(weights.slice(FIRST_DIRECTION)),
    fit.surprise,
    Math.log(fit.slips),
  ];
}

/** @param {Choice} moves */
function comparisons(moves) {
  const qualities = moves[0].slice(0, POINTS).map((played, at) => {
    const all = moves.map((move) => move[at]);
    return { played, mean: sum(all) / all.length, most: Math.max(...all), least: Math.min(...all) };
  });
  const gaps = [
    ...qualities.map(({ played, mean }) => played - mean),
    ...qualities.map(({ played, most }) => most - played),
    ...qualities.map(({ most, least }) => most - least),
  ];
  return [...gaps.map(Math.asinh), qualities[FIRST_TRAIT].least, moves.length];
}

/** @param {Coach} coach @param {Choice[]} choices */
function signs({ chances }, choices) {
  const turns = choices.map((moves) => hiddenUnits(chances.signs, comparisons(moves)));
  return Array.from({ length: chances.signs.length / (COMPARISONS + 2) }, (_, sign) => {
    const strength = sum(turns.map((units) => units[sign])) / UNIT;
    return Math.log(strength / (turns.length + IMAGINED_TURNS) + FAINTEST_SIGN);
  });
}

/**
 * Of the moves before 4096. Null if they are too few, or the rules are not classic.
 * @param {Coach} coach @param {import("../core/game.js").Game} game
 */
export function choicesOf(coach, game) {
  if (!isClassic(game.rules)) return null;
  const turns = standingMoves(game).filter(({ board }) => !isExpert(board));
  if (turns.length < FEWEST_MOVES) return null;
  return turns
    .map(({ board, move }) => choiceAt(coach, board, board.shape.moves.indexOf(move)))
    .filter((choice) => choice !== null);
}

/**
 * @param {Coach} coach @param {Choice[] | null} choices
 * @returns {import("./chances.js").Profile | null}
 */
export function profileOf(coach, choices) {
  if (!choices) return null;
  const manner = [...likings(choices), ...signs(coach, choices)];
  const level = withinLevels(Math.exp(predict(coach.chances.level, manner)));
  return { level: 100 * rounded(level / 100, 0), manner: manner.map((it) => rounded(it, 2)) };
}
