// The choices that make one 2048 differ from another. Mirrors core/rules.py.

import { isPlayable, isTile, shapeNamed, topTile } from "./board.js";

/** @import {Board, Shape} from "./board.js" */
/**
 * Classic choices are left out, as they are when rules are written down.
 * @typedef {object} Rules
 * @property {string} size
 * @property {number | "endless"} goal
 * @property {number} four_chance
 * @property {number[]} [blocks]
 * @property {"tough"} [dealer]
 * @property {true} [power_ups]
 */

// Keyed by the fewest cells on which the goal is the default.
const GOALS = { 4: 16, 6: 32, 7: 64, 8: 128, 9: 256, 12: 512, 14: 1024, 15: 2048 };
const LEAST_GOAL = 8;

/** With the random dealer. @param {Shape} shape */
export function defaultGoal(shape) {
  const lineCount = (/** @type {Shape | null} */ it) =>
    Object.values(it?.lines ?? {}).flat().length;
  const cuts = Math.max(lineCount(shape) - lineCount(shapeNamed(shape.size)), 0);
  const cost = shape.blocks.length && 1 + (3 * cuts) / shape.moves.length;
  const room = shape.openCells.length - cost;
  return Math.max(...Object.entries(GOALS).map(([n, goal]) => (room >= +n ? goal : LEAST_GOAL)));
}

/** @param {Shape} shape @param {unknown} [dealer] */
export const autoGoal = (shape, dealer) =>
  Math.max(defaultGoal(shape) / (dealer === "tough" ? 2 : 1), LEAST_GOAL);

/**
 * Fills in the defaults; null when a value is not allowed.
 * @param {Partial<Record<keyof Rules, unknown>>} choices @returns {Rules | null}
 */
export function makeRules(choices) {
  const { size = "4x4", goal = "auto", four_chance = 0.1 } = choices;
  const { blocks, dealer = "random", power_ups = false } = choices;
  const shape = shapeNamed(size, blocks);
  if (!shape || !isPlayable(shape) || typeof power_ups !== "boolean") return null;
  if (typeof four_chance !== "number" || !(four_chance >= 0 && four_chance <= 1)) return null;
  if (dealer !== "random" && dealer !== "tough") return null;
  const tile = goal === "auto" ? autoGoal(shape, dealer) : goal;
  if (tile !== "endless" && !(isTile(tile) && tile >= LEAST_GOAL)) return null;
  return {
    size: shape.size,
    goal: tile,
    four_chance,
    ...(shape.blocks.length > 0 && { blocks: shape.blocks }),
    ...(dealer === "tough" && { dealer }),
    ...(power_ups && { power_ups }),
  };
}

export const CLASSIC = /** @type {Rules} */ (makeRules({}));

/** @param {Rules} rules */
export const shapeOf = (rules) => /** @type {Shape} */ (shapeNamed(rules.size, rules.blocks));

/** @param {Rules} rules */
export const isVariant = ({ blocks, dealer, power_ups }) => Boolean(blocks || dealer || power_ups);

/** Stored best scores go by it, so it never changes. @param {Rules} rules */
export const rulesKey = ({ size, goal, four_chance, blocks, dealer, power_ups }) =>
  [`${size}/${goal}/${four_chance}`, blocks && `blocks:${blocks}`, dealer, power_ups && "power-ups"]
    .filter(Boolean)
    .join("/");

/** @param {Rules} rules @param {Board} board */
export const isWon = ({ goal }, board) => goal !== "endless" && topTile(board) >= goal;

/** @param {unknown} seed @returns {seed is number} */
export const isSeed = (seed) => typeof seed === "number" && seed === seed >>> 0;

export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
