"""From learned weights to the coach's file: the weights that matter most, and measured scales."""

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.coach.calibration import LAST_GOAL, Plan, measure_scale
from tilefold.ai.coach.data import Coach
from tilefold.ai.coach.network import DESIGNS, WEIGHTS
from tilefold.ai.coach.scale import scale_name
from tilefold.ai.learning import Floats
from tilefold.core.shapes import SHAPES

MOST_WEIGHTS = {"4x4": 290_000, "3x3": 80_000}
"""As many as keep the file under 500 kB."""


def _keep_best(size: str, weights: Floats, use: Floats) -> NDArray[np.int16]:
    units = np.rint(weights / DESIGNS[size].step).clip(-(2**15) + 1, 2**15 - 1).astype(np.int16)
    # Dropping a weight costs its square, as often as it is read.
    order = np.argsort(use * np.square(units, dtype=np.float32), kind="stable")
    units[order[: -MOST_WEIGHTS[size]]] = 0
    return units


def make_coach(weights: Floats, use: Floats, moves: int) -> Coach:
    """`moves` is how many the 4x4 scale is measured on; the other scales take a part of that."""
    packed = {
        size: _keep_best(size, *arrays)
        for size, *arrays in zip(
            DESIGNS, weights.reshape(-1, WEIGHTS), use.reshape(-1, WEIGHTS), strict=True
        )
    }
    scales = {
        "4x4": measure_scale(SHAPES["4x4"], packed["4x4"], Plan(moves, 20, LAST_GOAL)),
        "3x3": measure_scale(SHAPES["3x3"], packed["3x3"], Plan(moves // 10, 20, 11)),
    }
    for shape in SHAPES.values():
        if (name := scale_name(shape, True)) not in scales:
            scales[name] = measure_scale(shape, None, Plan(moves // 100, 5, LAST_GOAL - 1))
    return Coach(packed, scales)
