"""A small neural network with one hidden layer: what turns measurements into a level or a chance.

web/coach/regression.js mirrors `predict`.
"""

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.common.native import kernel

Regression = NDArray[np.int32]
"""A row for each hidden unit: a weight for each input, its bias, and its weight in the output."""
Numbers = NDArray[np.float32]
UNIT = 4096
"""Weights are whole numbers, with this standing for 1."""
_BATCH = 1024
_DECAY = 0.05


@kernel
def predict(regression: Regression, inputs: NDArray[np.float64]) -> float:
    output = 0.0
    for row in regression:
        hidden = float(row[-2])
        for at in range(len(inputs)):
            hidden += row[at] * inputs[at]
        output += max(hidden, 0.0) * row[-1]
    return output / UNIT**2


class HiddenLayer:
    """Hidden units that are learning, by AdamW. Their rows are laid out as a `Regression`'s."""

    def __init__(self, units: int, examples: Numbers, steps: int, rate: float) -> None:
        """Inputs are scaled by the mean and the spread of `examples`."""
        self._mean = examples.mean(axis=0, dtype=np.float64).astype(np.float32)
        self._spread = examples.std(axis=0, dtype=np.float64).astype(np.float32) + 0.01
        shape = units, len(self._mean) + 2
        self.rows = np.random.default_rng(0).normal(0, 0.15, shape).astype(np.float32)
        self._speed, self._size = np.zeros((2, *shape), np.float32)
        self._step, self._steps, self._rate = 0, steps, rate

    def start_at(self, output: float) -> None:
        """Make the first unit always on, so that it serves as the output's bias."""
        self.rows[0] = *[0] * len(self._mean), 4, output / 4

    def hidden(self, inputs: Numbers) -> Numbers:
        """The units' values for a batch, which `learn` then learns from."""
        self._scaled = (inputs - self._mean) / self._spread
        hidden: Numbers = np.maximum(self._scaled @ self.rows[:, :-2].T + self.rows[:, -2], 0)
        self._hidden = hidden
        return hidden

    def outputs(self, inputs: Numbers) -> Numbers:
        outputs: Numbers = self.hidden(inputs) @ self.rows[:, -1]
        return outputs

    def learn(self, slopes: Numbers, output_slopes: Numbers | float = 0) -> None:
        """Take a step, given the cost's slope for each of the batch's hidden values."""
        slopes *= self._hidden > 0
        slope = np.empty_like(self.rows)
        slope[:, :-2], slope[:, -2] = slopes.T @ self._scaled, slopes.sum(axis=0)
        slope[:, -1] = output_slopes
        self._step = step = self._step + 1
        self._speed += 0.1 * (slope - self._speed)
        self._size += 0.001 * (slope**2 - self._size)
        pull = self._speed / (1 - 0.9**step) / (np.sqrt(self._size / (1 - 0.999**step)) + 1e-8)
        pull[1:] += _DECAY * self.rows[1:]
        self.rows -= self._rate * (1 - step / self._steps) * pull

    def correct(self, errors: Numbers) -> Numbers:
        """Learn from the outputs' errors. Gives the cost's slope for each input."""
        slopes = np.outer(errors, self.rows[:, -1]) * (self._hidden > 0)
        inward: Numbers = slopes @ self.rows[:, :-2] / self._spread
        self.learn(slopes, errors @ self._hidden)
        return inward

    def finished(self) -> Regression:
        rows = self.rows.astype(np.float64)
        rows[:, :-2] /= self._spread
        rows[:, -2] -= rows[:, :-2] @ self._mean
        return np.rint(UNIT * rows).astype(np.int32)


def fit_odds(
    inputs: Numbers, outcomes: NDArray[np.bool_], weights: Numbers, units: int, steps: int
) -> Regression:
    """It gives the log odds of an outcome. Examples are drawn in proportion to their weights."""
    chance, layer = np.random.default_rng(0), HiddenLayer(units, inputs[::16], steps, rate=0.005)
    layer.start_at(0)
    ends = np.cumsum(weights, dtype=np.float64)
    for _ in range(steps):
        picked = ends.searchsorted(ends[-1] * chance.random(_BATCH))
        stated = 0.5 + np.tanh(layer.outputs(inputs[picked]) / 2) / 2
        layer.correct(np.asarray((stated - outcomes[picked]) / _BATCH))
    return layer.finished()
