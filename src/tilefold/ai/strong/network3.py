"""What is particular to a 3x3 network.

Its last pattern is read together with the sum of the tiles. Its weights add up not to points, but
to a share of a ceiling: the most that any board with that sum is worth.
"""

import math

import numpy as np
from numpy import uint64 as u64

from tilefold.ai.common.bitboard import Bits
from tilefold.ai.common.native import inlined

TOP_EXPONENT = 10
"""No game on nine cells can build more than 1024."""
SUMS = 1024
"""The last so many weights are the ceilings: one for each `half_sum`."""
SCALE = 1024.0
STEP = 8.0


@inlined
def half_sum(board: Bits) -> int:
    half = 0
    for cell in range(9):
        exponent = int(np.int64(board >> u64(4 * (cell + cell // 3)) & u64(15)))
        half += 1 << min(exponent, TOP_EXPONENT) >> 1
    return min(half, SUMS - 1)


@inlined
def share(total: float) -> float:
    """The part of its ceiling that a board with this sum of weights is worth."""
    return 1 / (1 + math.exp(-total / SCALE))
