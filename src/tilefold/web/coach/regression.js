// A small neural network. Mirrors `predict` in ai/coach/regression.py.

/** @typedef {Int32Array} Regression for each unit: its inputs' weights, its bias, its own weight */

export const UNIT = 4096;

/** The hidden units' values, times `UNIT`. @param {Regression} regression @param {number[]} inputs */
export function hiddenUnits(regression, inputs) {
  const count = inputs.length;
  const units = [];
  for (let row = 0; row < regression.length; row += count + 2) {
    let hidden = regression[row + count];
    for (let at = 0; at < count; at++) hidden += regression[row + at] * inputs[at];
    units.push(Math.max(hidden, 0));
  }
  return units;
}

/** @param {Regression} regression @param {number[]} inputs */
export function predict(regression, inputs) {
  const width = inputs.length + 2;
  const output = hiddenUnits(regression, inputs).reduce(
    (sum, hidden, unit) => sum + hidden * regression[(unit + 1) * width - 1],
    0,
  );
  return output / UNIT ** 2;
}
