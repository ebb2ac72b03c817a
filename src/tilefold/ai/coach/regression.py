"""A small neural network with one hidden layer: what turns measurements into a level or a chance.

web/coach/regression.js mirrors `predict`.
"""

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.common.native import kernel

Regression = NDArray[np.int32]
"""A row for each hidden unit: a weight for each input, its bias, and its weight in the output."""
UNIT = 4096
"""Weights are whole numbers, with this standing for 1."""
_BATCH = 256
_DECAY = 0.02


@kernel
def predict(regression: Regression, inputs: NDArray[np.float64]) -> float:
    output = 0.0
    for row in regression:
        hidden = float(row[-2])
        for at in range(len(inputs)):
            hidden += row[at] * inputs[at]
        output += max(hidden, 0.0) * row[-1]
    return output / UNIT**2


def fit(
    inputs: NDArray[np.float64], targets: NDArray[np.float64], units: int, steps: int, odds: bool
) -> Regression:
    """By AdamW: least squares, or with `odds` the log odds that a target is 1."""
    chance = np.random.default_rng(0)
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 0.01
    scaled = np.column_stack([(inputs - mean) / spread, np.ones(len(inputs))])
    rows = chance.normal(0, 0.2, (units, scaled.shape[1] + 1))
    # The first unit is always on, and so serves as the output's bias.
    rows[0] = *[0] * inputs.shape[1], 4, 0 if odds else targets.mean() / 4
    speed, size = np.zeros((2, *rows.shape))
    for step in range(1, steps + 1):
        batch = chance.integers(len(scaled), size=_BATCH)
        hidden = np.maximum(scaled[batch] @ rows[:, :-1].T, 0)
        output = hidden @ rows[:, -1]
        error = (0.5 + np.tanh(output / 2) / 2 if odds else output) - targets[batch]
        inward = (np.outer(error, rows[:, -1]) * (hidden > 0)).T @ scaled[batch]
        slope = np.column_stack([inward, error @ hidden]) / _BATCH
        speed += 0.1 * (slope - speed)
        size += 0.001 * (slope**2 - size)
        pull = speed / (1 - 0.9**step) / (np.sqrt(size / (1 - 0.999**step)) + 1e-8)
        pull[1:] += _DECAY * rows[1:]
        rows -= 0.01 * (1 - step / steps) * pull
    rows[:, :-2] /= spread
    rows[:, -2] -= rows[:, :-2] @ mean
    return np.rint(UNIT * rows).astype(np.int32)
