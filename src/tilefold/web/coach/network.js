// The coach's two networks. Mirrors ai/coach/network.py, which explains each field.

/**
 * @typedef {object} Design
 * @property {number} side
 * @property {Uint8Array} features five cells for each of four patterns in eight symmetries
 * @property {number} step
 * @property {number} topExponent
 * @property {number} prize
 * @property {number} charge
 * @property {number} slip
 */

const FEATURES = 32;
export const WEIGHTS = 4 * 16 ** 5;
const COARSE = 15 << 16;
export const SLIP = 0.05;
const FIRST_PRIZE = 11;
const CEILINGS = 14 << 16;
const [SUMS, SHARE_SCALE] = [1024, 1024];
/** Each exponent's tile. */
export const TILES = Float64Array.from({ length: 64 }, (_, exponent) => exponent && 2 ** exponent);

/** @param {number} side @param {string[]} patterns each a cell number in a hexadecimal digit */
export function features(side, ...patterns) {
  /** @type {(cell: number, symmetry: number) => number} */
  const seen = (cell, symmetry) => {
    const [row, column] = [Math.floor(cell / side), cell % side];
    const down = symmetry & 1 ? side - 1 - row : row;
    const across = symmetry & 2 ? side - 1 - column : column;
    return symmetry & 4 ? across * side + down : down * side + across;
  };
  const views = patterns.flatMap((pattern) =>
    Array.from({ length: 8 }, (_, symmetry) =>
      [...pattern].map((digit) => seen(Number.parseInt(digit, 16), symmetry)),
    ),
  );
  return Uint8Array.from(views.flat());
}

/** @type {Record<string, Design>} */
export const DESIGNS = {
  "4x4": {
    side: 4,
    features: features(4, "01234", "45678", "01452", "45896"),
    step: 16,
    topExponent: 13,
    prize: 16000,
    charge: 0.1,
    slip: SLIP,
  },
  "3x3": {
    side: 3,
    features: features(3, "01234", "01236", "01345", "01256"),
    step: 8,
    topExponent: 10,
    prize: 0,
    charge: 0,
    slip: 0,
  },
};

/**
 * The points expected after a slide that left these exponents.
 * @param {Design} design @param {Int16Array} weights @param {Uint8Array} cells
 */
export function networkValue({ side, features, step }, weights, cells) {
  let units = 0;
  for (let feature = 0, at = 0; feature < FEATURES; feature++, at += 5) {
    const index =
      ((feature >> 3) << 20) |
      (cells[features[at + 4]] << 16) |
      (cells[features[at + 3]] << 12) |
      (cells[features[at + 2]] << 8) |
      (cells[features[at + 1]] << 4) |
      cells[features[at]];
    units += weights[index] + weights[index | COARSE];
  }
  if (side === 4) return Math.max(step * units, 1);
  const ceiling = step * weights[CEILINGS + Math.min(tileSum(cells) / 2, SUMS - 1)];
  return Math.max(ceiling * (1 / (1 + Math.exp((-step * units) / SHARE_SCALE))), 1);
}

/** @param {Uint8Array} cells */
export function tileSum(cells) {
  let sum = 0;
  for (let cell = 0; cell < cells.length; cell++) sum += TILES[cells[cell]];
  return sum;
}

/** @param {Uint8Array} cells */
export function topOf(cells) {
  let top = 0;
  for (let cell = 0; cell < cells.length; cell++) if (cells[cell] > top) top = cells[cell];
  return top;
}

/** @param {Design} design @param {number} top */
export const prizeExponent = ({ prize }, top) => (prize ? Math.max(FIRST_PRIZE, top + 1) : 255);

/** @param {Design} design @param {Uint8Array} cells @param {number} top */
export function inCorner({ side }, cells, top) {
  const last = cells.length - 1;
  return Math.max(cells[0], cells[side - 1], cells[last + 1 - side], cells[last]) === top;
}

/** @param {Design} design @param {Uint8Array} cells @param {number} top @param {number} further */
export function afterCharge(design, cells, top, further) {
  if (inCorner(design, cells, top)) return further;
  return Math.max(further - design.charge * (1 << top), further / 2);
}

/**
 * Halves the tiles above a missing one until the network knows them all; null if none is missing.
 * Mirrors `fit` in ai/common/downgrade.py.
 * @param {Design} design @param {number[]} exponents @returns {number[] | null}
 */
export function downgraded(design, exponents) {
  let gap = Math.max(...exponents);
  if (gap <= design.topExponent) return exponents;
  while (gap > 2 && exponents.includes(gap)) gap--;
  const halved = exponents.map((exponent) => (exponent > gap ? exponent - 1 : exponent));
  return gap > 2 ? downgraded(design, halved) : null;
}
