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
_VIEWS_AT_ONCE = 4
_STEADINESS = 2
"""Views of one target that disagree cost so many times as much as being wrong together."""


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
    """By AdamW: least squares, or with `odds` the log odds that a target is 1.

    `inputs` has, for each target, one or more views of it, such as a player's games.
    """
    chance = np.random.default_rng(0)
    count, views, width = inputs.shape
    mean, spread = inputs.mean(axis=(0, 1)), inputs.std(axis=(0, 1)) + 0.01
    scaled = np.dstack([(inputs - mean) / spread, np.ones((count, views))])
    together = min(views, _VIEWS_AT_ONCE)
    rows = chance.normal(0, 0.2, (units, width + 2))
    # The first unit is always on, and so serves as the output's bias.
    rows[0] = *[0] * width, 4, 0 if odds else targets.mean() / 4
    speed, size = np.zeros((2, *rows.shape))
    for step in range(1, steps + 1):
        picked = chance.integers(count, size=(_BATCH // together, 1))
        batch = scaled[picked, chance.integers(views, size=(len(picked), together))]
        hidden = np.maximum(batch.reshape(_BATCH, -1) @ rows[:, :-1].T, 0)
        output = (hidden @ rows[:, -1]).reshape(-1, together)
        output = 0.5 + np.tanh(output / 2) / 2 if odds else output
        agreed = output.mean(axis=1, keepdims=True)
        error = (agreed - targets[picked] + _STEADINESS * (output - agreed)).ravel()
        inward = (np.outer(error, rows[:, -1]) * (hidden > 0)).T @ batch.reshape(_BATCH, -1)
        slope = np.column_stack([inward, error @ hidden]) / _BATCH
        speed += 0.1 * (slope - speed)
        size += 0.001 * (slope**2 - size)
        pull = speed / (1 - 0.9**step) / (np.sqrt(size / (1 - 0.999**step)) + 1e-8)
        pull[1:] += _DECAY * rows[1:]
        rows -= 0.01 * (1 - step / steps) * pull
    rows[:, :-2] /= spread
    rows[:, -2] -= rows[:, :-2] @ mean
    return np.rint(UNIT * rows).astype(np.int32)
