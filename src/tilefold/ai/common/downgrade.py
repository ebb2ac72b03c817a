"""Showing a network a board of smaller tiles that plays like the real one.

Halving every tile above a missing one keeps equal tiles equal and keeps their order, so the same
moves are legal. The network then plays towards 32768 with all that it knows about reaching 16384.
"""

import numpy as np
from numpy import uint64 as u64

from tilefold.ai.common.bitboard import Bits
from tilefold.ai.common.native import inlined

SCALED_EXPONENT = 13
LOWEST_GAP = 6
"""A lower gap fills within a search's sight, and the search would see merges that cannot happen."""


def _stays_open(exponents: list[int], gap: int) -> bool:
    return gap >= LOWEST_GAP and sum(1 << tile for tile in exponents if 0 < tile < gap) < 1 << gap


def fit(exponents: list[int], top: int, skip_filling_gaps: bool = False) -> list[int] | None:
    """Downgrade until no exponent exceeds `top`; None if no gap is left above the dealt tiles.

    `skip_filling_gaps` is as in `scale_down`, but gives way where there is no other gap.
    """
    while (highest := max(exponents)) > top:
        gaps = [gap for gap in range(highest - 1, 2, -1) if gap not in exponents]
        if not gaps:
            return None
        gap = next(
            (gap for gap in gaps if skip_filling_gaps and _stays_open(exponents, gap)), gaps[0]
        )
        exponents = [exponent - (exponent > gap) for exponent in exponents]
    return exponents


@inlined
def _sum_below(board: Bits, exponent: int) -> int:
    total = 0
    for cell in range(16):
        tile = int(np.int64(board >> u64(4 * cell) & u64(15)))
        total += 1 << tile if 0 < tile < exponent else 0
    return total


@inlined
def scale_down(board: Bits, skip_filling_gaps: bool = False) -> Bits:
    """Downgrade until the top tile is 8192, as far as there are gaps that are safe to close.

    `skip_filling_gaps` leaves open a gap that the smaller tiles are about to fill. Were it closed,
    the network would expect the larger tiles to merge too, and scatter them to bring that about.
    """
    present = 0
    for cell in range(16):
        present |= 1 << int(np.int64(board >> u64(4 * cell) & u64(15)))
    excess = (present >> SCALED_EXPONENT + 1 > 0) + (present >> SCALED_EXPONENT + 2 > 0)
    gap = SCALED_EXPONENT + excess - 1
    while excess and gap >= LOWEST_GAP:
        if not present >> gap & 1 and not (
            skip_filling_gaps and _sum_below(board, gap) >= 1 << gap
        ):
            for cell in range(16):
                above = board >> u64(4 * cell) & u64(15) > u64(gap)
                board -= u64(above) << u64(4 * cell)
            excess -= 1
        gap -= 1
    return board
