"""The patterns of the 3x3 network, each read in the board's eight symmetries.

    x x x     x x x     x x x     x x x
    x x x     x x x     x x .     . . .
    x . .     . . .     x . .     . . .

The last is read together with the sum of the tiles. The weights add up not to points, but to a
share of a ceiling: the most that any board with that sum is worth.
"""

import math

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.bitboard import Bits
from tilefold.ai.common.native import inlined

PATTERNS = ((0, 1, 2, 3, 4, 5, 6), (0, 1, 2, 3, 4, 5), (0, 1, 2, 3, 4, 6), (0, 1, 2))
TOP_EXPONENT = 10
"""No game on nine cells can build more than 1024."""
_BASE = TOP_EXPONENT + 1
SUMS = 1024
_TABLE_SIZES = [_BASE ** len(pattern) for pattern in PATTERNS]
_ROWS = _TABLE_SIZES[-1]
_TABLE_SIZES[-1] *= SUMS
CEILINGS = sum(_TABLE_SIZES)
"""Where the ceilings start among the weights: one for each `half_sum`."""
WEIGHTS = CEILINGS + SUMS
SCALE = 1024.0
STEP = 8.0


def _strides() -> NDArray[np.uint32]:
    """For each cell, what one step of its exponent adds to each feature's index."""
    grid = np.arange(9).reshape(3, 3)
    views = [np.rot90(face, turns).ravel() for face in (grid, grid.T) for turns in range(4)]
    strides = np.zeros((9, len(PATTERNS), len(views)), np.uint32)
    for table, pattern in enumerate(PATTERNS):
        for number, view in enumerate(views):
            strides[view[list(pattern)], table, number] = _BASE ** np.arange(len(pattern))
    return strides.reshape(9, -1)


_STRIDES = _strides()
_OFFSETS = np.repeat(np.cumsum([0, *_TABLE_SIZES[:-1]]), 8).astype(np.uint32)


@inlined
def _exponent(board: Bits, cell: int) -> int:
    return min(int(np.int64(board >> u64(4 * (cell + cell // 3)) & u64(15))), TOP_EXPONENT)


@inlined
def half_sum(board: Bits) -> int:
    half = 0
    for cell in range(9):
        half += 1 << _exponent(board, cell) >> 1
    return min(half, SUMS - 1)


@inlined
def write_features(board: Bits, indexes: NDArray[np.uint32]) -> None:
    for feature in range(len(_OFFSETS)):
        indexes[feature] = _OFFSETS[feature]
    for cell in range(9):
        exponent = np.uint32(_exponent(board, cell))
        for feature in range(len(_OFFSETS)):
            indexes[feature] += exponent * _STRIDES[cell, feature]
    for feature in range(len(_OFFSETS) - 8, len(_OFFSETS)):
        indexes[feature] += half_sum(board) * _ROWS


@inlined
def share(total: float) -> float:
    """The part of its ceiling that a board with this sum of weights is worth."""
    return 1 / (1 + math.exp(-total / SCALE))
