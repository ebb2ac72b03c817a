// What a game is played to, and how its tiles fall. Mirrors core/rules.py and core/dealer.py.

import { isTile, shapeNamed, topTile } from "./board.js";

/** @import {Board, Shape} from "./board.js" */
/** @typedef {{size: string, goal: number | "endless", four_chance: number}} Rules */

const SEEDS = 2 ** 32;
// Keyed by the fewest cells on which the goal is the default.
const AUTO_GOALS = { 4: 16, 6: 32, 7: 64, 8: 128, 9: 256, 12: 512, 14: 1024, 15: 2048 };

/** @param {Shape} shape */
export const autoGoal = ({ places }) =>
  Math.max(...Object.entries(AUTO_GOALS).map(([n, goal]) => (places.length >= +n ? goal : 0)));

/**
 * Fills in the defaults; null when a value is not allowed.
 * @param {{size?: unknown, goal?: unknown, four_chance?: unknown}} choices @returns {Rules | null}
 */
export function makeRules({ size = "4x4", goal = "auto", four_chance = 0.1 }) {
  const shape = shapeNamed(size);
  if (!shape || typeof four_chance !== "number" || !(four_chance >= 0 && four_chance <= 1)) {
    return null;
  }
  const tile = goal === "auto" ? autoGoal(shape) : goal;
  const allowed = tile === "endless" || (isTile(tile) && tile >= 8);
  return allowed ? { size: shape.size, goal: tile, four_chance } : null;
}

export const CLASSIC = /** @type {Rules} */ (makeRules({}));

/** @param {Rules} rules */
export const shapeOf = (rules) => /** @type {Shape} */ (shapeNamed(rules.size));

/** @param {Rules} rules */
export const rulesKey = (rules) => `${rules.size}/${rules.goal}/${rules.four_chance}`;

/** @param {Rules} rules @param {Board} board */
export const isWon = ({ goal }, board) => goal !== "endless" && topTile(board) >= goal;

/** @param {unknown} seed @returns {seed is number} */
export const isSeed = (seed) => typeof seed === "number" && seed === seed >>> 0;

export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/**
 * A game's tile `number`; 0 and 1 are the starting tiles. docs/formats.md has the generator.
 * @param {Board} board @param {number} number @param {number} seed @param {number} fourChance
 */
export function deal(board, number, seed, fourChance) {
  const draw = (/** @type {number} */ index) => mix(mix(seed ^ 0x9e3779b9) + mix(index));
  const empty = board.cells.flatMap((value, cell) => (value ? [] : [cell]));
  return {
    cell: empty[Math.floor((draw(2 * number) * empty.length) / SEEDS)],
    value: draw(2 * number + 1) < fourChance * SEEDS ? 4 : 2,
  };
}

/** @param {number} x */
function mix(x) {
  const a = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35);
  return (b ^ (b >>> 16)) >>> 0;
}
