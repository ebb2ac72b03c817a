"""Showing a network a board of smaller tiles that plays like the real one.

Halving every tile above a missing one keeps equal tiles equal and keeps their order, so the same
moves are legal. The network then plays towards 32768 with all that it knows about reaching 16384.
"""

import numpy as np
from numpy import uint64 as u64

from tilefold.ai.bitboard import Bits
from tilefold.ai.native import inlined

FAMILIAR_EXPONENT = 13
LOWEST_GAP = 6
"""A lower gap fills within a search's sight, and the search would see merges that cannot happen."""


def fit(exponents: list[int], top: int) -> list[int] | None:
    """Downgrade until no exponent exceeds `top`; None if no gap is left above the dealt tiles."""
    while (highest := max(exponents)) > top:
        gap = next((gap for gap in range(highest - 1, 2, -1) if gap not in exponents), None)
        if gap is None:
            return None
        exponents = [exponent - (exponent > gap) for exponent in exponents]
    return exponents


@inlined
def familiar(board: Bits) -> Bits:
    """Downgrade until the top tile is 8192, as far as there are gaps that are safe to close."""
    present = 0
    for cell in range(16):
        present |= 1 << int(np.int64(board >> u64(4 * cell) & u64(15)))
    excess = (present >> FAMILIAR_EXPONENT + 1 > 0) + (present >> FAMILIAR_EXPONENT + 2 > 0)
    gap = FAMILIAR_EXPONENT + excess - 1
    while excess and gap >= LOWEST_GAP:
        if not present >> gap & 1:
            for cell in range(16):
                above = board >> u64(4 * cell) & u64(15) > u64(gap)
                board -= u64(above) << u64(4 * cell)
            excess -= 1
        gap -= 1
    return board
