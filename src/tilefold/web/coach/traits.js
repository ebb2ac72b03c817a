// What people look for on a 4x4 board. Mirrors ai/coach/traits.py, which explains them.

import { topOf } from "./network.js";

export const TRAITS = 6;

/** @param {number} exponent */
const size = (exponent) => (exponent && exponent + 1) ** 2;

/** @param {Uint8Array} cells exponents */
export function lean(cells) {
  let [weight, across, down] = [0, 0, 0];
  for (let cell = 0; cell < 16; cell++) {
    const tile = (1 << cells[cell]) & ~1;
    weight += tile;
    across += tile * ((cell % 4) - 1.5);
    down += tile * ((cell >> 2) - 1.5);
  }
  return { weight, across, down };
}

/** @param {Uint8Array} cells exponents */
export function traitsOf(cells) {
  let [pairs, rough, disorder] = [0, 0, 0];
  for (let line = 0; line < 8; line++) {
    const first = line < 4 ? 4 * line : line - 4;
    const step = line < 4 ? 1 : 4;
    let [rises, falls] = [0, 0];
    for (let cell = first; cell < first + 3 * step; cell += step) {
      const a = cells[cell];
      const b = cells[cell + step];
      if (a && a === b) pairs += a + 1;
      if (a && b) rough += Math.abs(a - b);
      rises += Math.max(size(b) - size(a), 0);
      falls += Math.max(size(a) - size(b), 0);
    }
    disorder += Math.min(rises, falls);
  }
  const free = cells.reduce((count, exponent) => count + Number(!exponent), 0);
  const { weight, across, down } = lean(cells);
  const cornered = Math.max(cells[0], cells[3], cells[12], cells[15]) === topOf(cells);
  const outward = (Math.abs(across) + Math.abs(down)) / weight;
  return [free, pairs / 5, -rough / 5, -disorder / 30, Number(cornered), outward];
}
