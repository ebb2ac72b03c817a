"""Sliding a board of any shape that fits in 64 bits, at four bits a cell.

`bitboard` is several times as fast, but only for what lies within 4x4.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.bitboard import TOP_EXPONENT, Bits
from tilefold.ai.common.native import kernel

LOWEST_BIT, _STARTS_LINE = 63, 64
"""The two parts of an entry in `pack_lines`."""


def pack_lines(moves: Iterable[Iterable[Sequence[int]]]) -> NDArray[np.uint8]:
    """For each move, its lines end to end: each cell's lowest bit, marked if it starts a line."""
    return np.array(
        [
            [4 * cell + _STARTS_LINE * (cell == line[0]) for line in lines for cell in line]
            for lines in moves
        ],
        np.uint8,
    )


@kernel
def slide_packed(lines: NDArray[np.uint8], move: int, board: Bits) -> tuple[Bits, float]:
    """The afterstate and the points. It has no branches, since none could be predicted."""
    after = gained = mergeable = filled = u64(0)
    for place in range(lines.shape[1]):
        starts = lines[move, place] >= _STARTS_LINE
        filled = u64(place) if starts else filled
        mergeable = u64(0) if starts else mergeable
        tile = board >> u64(lines[move, place] & LOWEST_BIT) & u64(15)
        merges = u64((tile == mergeable) & (tile > u64(0)) & (tile < u64(TOP_EXPONENT)))
        after += (merges if merges else tile) << u64(lines[move, filled - merges] & LOWEST_BIT)
        gained += merges << tile + u64(1)
        filled += u64(tile > u64(0)) - merges
        mergeable = u64(0) if merges else tile if tile else mergeable
    return after, float(np.int64(gained))
