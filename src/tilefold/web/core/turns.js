// What a turn does to a position. Mirrors core/turns.py.

import { emptyCells, isStuck, slide } from "./board.js";
import { defaultGoal, shapeOf } from "./rules.js";

/** @import {Board, Slide} from "./board.js" */
/** @import {Rules} from "./rules.js" */
/** @typedef {"undo" | "swap" | "remove"} PowerUp */
/**
 * @typedef {object} Turn
 * @property {string} move a direction, or a power-up
 * @property {number} cell of the new tile
 * @property {number} value of the new tile; 0 for a power-up, which brings none
 * @property {number[]} [targets] only of a power-up: a swap's two cells, or the value to remove
 * @property {number} [time] in milliseconds
 */
/**
 * What a turn did. `board` has the new tile, and `undid` is what the Undo power-up took back.
 * @typedef {Turn & Slide & {before: Board, earned?: PowerUp[], undid?: Step}} Step
 */
/**
 * @typedef {object} Position
 * @property {Board} board
 * @property {number} score
 * @property {number} moves the slides made, less those undone. They number the new tiles
 * @property {Record<string, number>} held how many of each power-up; empty without power-ups
 * @property {Outcome[]} earlier the turns that the Undo power-up can take back, the latest first,
 *   each with the position before it
 */
/** @typedef {{step: Step, position: Position}} Outcome */

/** @type {PowerUp[]} */
export const POWER_UPS = ["undo", "swap", "remove"];
export const MOST_HELD = 2;

/** @param {string} move @param {number[]} targets @returns {Turn} */
export const powerUp = (move, ...targets) => ({ move, cell: 0, value: 0, targets });

/** @param {Rules} rules @param {Board} board @param {number} score @returns {Position} */
export function firstPosition(rules, board, score) {
  /** @type {Position["held"]} */
  const held = rules.power_ups ? { undo: 2, swap: 1, remove: 0 } : {};
  return { board, score, moves: 0, held, earlier: [] };
}

/** The tile whose making earns that power-up. @param {Rules} rules @param {PowerUp} name */
export const earningTile = (rules, name) =>
  Math.max(defaultGoal(shapeOf(rules)) / 16, 4) * 2 ** POWER_UPS.indexOf(name);

/**
 * Null when the rules forbid the turn.
 * @param {Rules} rules @param {Position} position @param {Turn} turn @returns {Outcome | null}
 */
export function applyTurn(rules, position, turn) {
  const outcome = turn.targets ? afterPowerUp(position, turn) : afterMove(rules, position, turn);
  if (outcome && rules.power_ups && !outcome.step.undid) {
    const latest = { step: outcome.step, position: { ...position, earlier: [] } };
    outcome.position.earlier = [latest, ...position.earlier].slice(0, MOST_HELD);
  }
  return outcome;
}

/** Nothing slides, and no power-up in hand can change that. @param {Position} position */
export const isOver = (position) =>
  isStuck(position.board) && !POWER_UPS.some((name) => canFree(position, name));

/** Whether that power-up leads to a move. @param {Position} position @param {PowerUp} name @returns {boolean} */
export function canFree(position, name) {
  if (!position.held[name]) return false;
  const { cells } = position.board;
  /** @param {number[]} targets */
  const frees = (...targets) => {
    const after = afterPowerUp(position, powerUp(name, ...targets))?.position;
    return after && !(name === "undo" ? isOver(after) : isStuck(after.board));
  };
  if (name === "undo") return Boolean(frees());
  return cells.some((value, a) =>
    name === "swap" ? cells.some((_, b) => frees(a, b)) : frees(value),
  );
}

/** @param {Rules} rules @param {Position} position @param {Turn} turn @returns {Outcome | null} */
function afterMove(rules, { board: before, score, moves, held }, { move, cell, value }) {
  const { board, gained, paths, merged } = slide(before, move);
  const chance = value === 4 ? rules.four_chance : value === 2 && 1 - rules.four_chance;
  if (!paths.length || !chance || !emptyCells(board).includes(cell)) return null;
  board.cells[cell] = value;
  /** @type {PowerUp[]} */
  const earned = [];
  for (const at of rules.power_ups ? merged : []) {
    const name = POWER_UPS.find((name) => earningTile(rules, name) === board.cells[at]);
    if (!name || held[name] === MOST_HELD) continue;
    held = { ...held, [name]: held[name] + 1 };
    earned.push(name);
  }
  return {
    step: { move, cell, value, before, board, gained, paths, merged, earned },
    position: { board, score: score + gained, moves: moves + 1, held, earlier: [] },
  };
}

/** @param {Position} position @param {Turn} turn @returns {Outcome | null} */
function afterPowerUp(position, turn) {
  const { board: before, held, earlier } = position;
  const { move, targets: [a, b] = [] } = turn;
  if (!held[move]) return null;
  /** @type {Step} */
  const step = { ...turn, before, board: before, gained: 0, paths: [], merged: [] };
  if (move === "undo") {
    // The undo stays spent, however far back the next one leads.
    const [back, ...further] = earlier.map((it) => ({ ...it, position: spend(it.position, move) }));
    if (!back) return null;
    return {
      step: { ...step, board: back.position.board, undid: back.step },
      position: { ...back.position, earlier: further },
    };
  }
  const cells = before.cells.map((value) => (move === "remove" && value === a ? 0 : value));
  if (move === "swap") {
    if (!cells[a] || !cells[b]) return null;
    [cells[a], cells[b]] = [cells[b], cells[a]];
    step.paths.push([a, b], [b, a]);
  }
  if (`${cells}` === `${before.cells}` || !cells.some(Boolean)) return null;
  step.board = { shape: before.shape, cells };
  return { step, position: { ...spend(position, move), board: step.board } };
}

/**
 * An undo can take back the very move that earned it, and so find none to spend.
 * @param {Position} position @param {string} name
 */
const spend = (position, name) => ({
  ...position,
  held: { ...position.held, [name]: Math.max(position.held[name] - 1, 0) },
});
