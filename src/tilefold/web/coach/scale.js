// From a move's value to a careful player's chance of the goal. Mirrors ai/coach/scale.py.

/** @import {Shape} from "../core/board.js" */
/** @typedef {number[][]} Curve [worth, chance] points, both rising */
/** @typedef {Curve[][]} Scale for each goal from 8, a curve for each band of the sum of tiles */

const UNIT = 4096;
const FIRST_GOAL = 3;
const SPAN = 1.25;
export const FOUR_CHANCES = [0.1, 0, 0.5];

/** @param {string} size @param {number} fourChance the nearest measured one serves */
export function networkScaleName(size, fourChance) {
  const distance = (/** @type {number} */ measured) => Math.abs(measured - fourChance);
  const [nearest] = [...FOUR_CHANCES].sort((a, b) => distance(a) - distance(b));
  return `${size} ${100 * nearest}%`;
}

/** @param {Shape} shape */
export function roughScaleName({ size, hexagon }) {
  return `rough ${hexagon ? size : size.split("x").sort().join("x")}`;
}

/**
 * @param {Scale} scale @param {number} goal its exponent
 * @param {number} tileSum @param {number} worth
 */
export function chanceOf(scale, goal, tileSum, worth) {
  const curves = scale[Math.min(goal - FIRST_GOAL, scale.length - 1)];
  const last = curves.length - 1;
  const place = Math.min(Math.max((tileSum / (SPAN * 2 ** goal)) * curves.length - 0.5, 0), last);
  const band = Math.floor(place);
  const lower = read(curves[band], worth * UNIT);
  const upper = read(curves[Math.min(band + 1, last)], worth * UNIT);
  return (lower + (upper - lower) * (place - band)) / UNIT;
}

/** @param {Curve} curve @param {number} worth */
function read(curve, worth) {
  let [lastWorth, lastChance] = [0, 0];
  for (const [nextWorth, nextChance] of curve) {
    if (worth < nextWorth) {
      const part = (worth - lastWorth) / (nextWorth - lastWorth);
      return lastChance + (nextChance - lastChance) * part;
    }
    [lastWorth, lastChance] = [nextWorth, nextChance];
  }
  return lastChance;
}
