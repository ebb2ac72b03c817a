// A small neural network. Mirrors `predict` in ai/coach/regression.py.

/** @typedef {Int32Array} Regression for each unit: its inputs' weights, its bias, its own weight */

export const UNIT = 4096;

/** @param {Regression} regression @param {number[]} inputs */
export function predict(regression, inputs) {
  const count = inputs.length;
  let output = 0;
  for (let row = 0; row < regression.length; row += count + 2) {
    let hidden = regression[row + count];
    for (let at = 0; at < count; at++) hidden += regression[row + at] * inputs[at];
    output += Math.max(hidden, 0) * regression[row + count + 1];
  }
  return output / UNIT ** 2;
}
