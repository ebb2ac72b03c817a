"""What people look for on a 4x4 board. web/coach/traits.js mirrors this file."""

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.coach.network import Cells, top_of
from tilefold.ai.common.native import inlined

TRAITS = 6


@inlined
def line_traits(cells: Cells) -> tuple[int, int, int]:
    """Over the rows and columns: the exponents of equal neighbours, how unlike the neighbours
    are, and how far each line is from only rising or only falling.
    """
    pairs = rough = disorder = 0
    for line in range(8):
        first, step = (4 * line, 1) if line < 4 else (line - 4, 4)
        rises = falls = 0
        for place in range(3):
            # Numba's `int` would leave these unsigned, and their difference never negative.
            a = int(np.int64(cells[first + place * step]))
            b = int(np.int64(cells[first + place * step + step]))
            both = a > 0 and b > 0
            pairs += (a + 1) * (both and a == b)
            rough += abs(a - b) * both
            change = (b + (b > 0)) ** 2 - (a + (a > 0)) ** 2
            rises += max(change, 0)
            falls += max(-change, 0)
        disorder += min(rises, falls)
    return pairs, rough, disorder


@inlined
def lean(cells: Cells) -> tuple[float, float, float]:
    """The sum of the tiles, and of each times how far it lies right of the middle, and below it."""
    weight = across = down = 0.0
    for cell in range(16):
        tile = 1 << int(cells[cell]) & ~1
        weight += tile
        across += tile * (cell % 4 - 1.5)
        down += tile * (cell // 4 - 1.5)
    return weight, across, down


@inlined
def write_traits(cells: Cells, traits: NDArray[np.float64]) -> None:
    """Free cells, pairs, like neighbours, order, the top tile in a corner, and how far the tiles'
    weight lies from the middle. Each is scaled so that a move changes it by about 1.
    """
    free = 0
    for exponent in cells:
        free += exponent == 0
    weight, across, down = lean(cells)
    pairs, rough, disorder = line_traits(cells)
    traits[0], traits[1], traits[2], traits[3] = free, pairs / 5, -rough / 5, -disorder / 30
    traits[4] = max(cells[0], cells[3], cells[12], cells[15]) == top_of(cells)
    traits[5] = (abs(across) + abs(down)) / weight
