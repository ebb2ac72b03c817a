"""The coach's two networks, and what they count as a move's worth.

Each has four patterns of five cells, read in the board's eight symmetries. On 4x4:

    o o o o     . . . .     o o x .     . . . .
    x . . .     o o o o     o o . .     o o x .
    . . . .     x . . .     . . . .     o o . .
    . . . .     . . . .     . . . .     . . . .

The four `o` cells have a coarse weight of their own, which stands in for the fine weights that are
too seldom used to be shipped. On 4x4 the weights add up to points. On 3x3, as in network3.py, they
give a share of a ceiling that depends on the sum of the tiles. web/coach/network.js mirrors this.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.common.native import inlined
from tilefold.ai.strong.network3 import SUMS

Cells = NDArray[np.uint8]
"""A board as one exponent for each cell, 0 for empty."""

FEATURES = 32
TABLE = 16**5
WEIGHTS = 4 * TABLE
COARSE = 15 << 16
"""No network is shown the exponent 15, so the coarse weights lie where the fifth cell has it."""
CEILINGS = 14 << 16
"""Where the 3x3 ceilings lie among its weights: no 3x3 board has the exponent 14."""
SLIP = 0.05
"""The careful player makes this share of its moves at random, and the rest as the coach would."""
FIRST_PRIZE = 11
"""Where there is a prize, it is for making 2048, and after that for each new top tile."""


class Design(NamedTuple):
    """What is fixed about a network. It belongs to the version of the coach's file."""

    side: int
    features: NDArray[np.uint8]
    """The five cells of each pattern in each symmetry."""
    step: float
    """The points in one unit of a stored weight."""
    top_exponent: int
    """The largest tile that it learns to play with."""
    prize: float
    """Stands for the points to be had after the goal, where the network stops counting."""
    charge: float
    """The share of the top tile that each move costs while that tile is outside a corner."""
    slip: float
    """The share of random moves that its values allow for."""


def _features(side: int, *patterns: tuple[int, ...]) -> NDArray[np.uint8]:
    grid = np.arange(side * side, dtype=np.uint8).reshape(side, side)
    views = [np.rot90(face, turns).ravel() for face in (grid, grid.T) for turns in range(4)]
    return np.array([view[list(pattern)] for pattern in patterns for view in views])


DESIGNS = {
    "4x4": Design(
        side=4,
        features=_features(4, (0, 1, 2, 3, 4), (4, 5, 6, 7, 8), (0, 1, 4, 5, 2), (4, 5, 8, 9, 6)),
        step=16.0,
        top_exponent=13,
        prize=16_000.0,
        charge=0.1,
        slip=SLIP,
    ),
    "3x3": Design(
        side=3,
        features=_features(3, (0, 1, 2, 3, 4), (0, 1, 2, 3, 6), (0, 1, 3, 4, 5), (0, 1, 2, 5, 6)),
        step=8.0,
        top_exponent=10,
        prize=0.0,
        charge=0.0,
        slip=0.0,
    ),
}


@inlined
def feature_index(design: Design, cells: Cells, feature: int) -> np.uint32:
    index = np.uint32(feature >> 3)
    for place in range(4, -1, -1):
        index = np.uint32(index << 4 | cells[design.features[feature, place]])
    return index


@inlined
def top_of(cells: Cells) -> int:
    top = 0
    for exponent in cells:
        top = max(top, int(exponent))
    return top


@inlined
def tile_sum(cells: Cells) -> int:
    tiles = 0
    for exponent in cells:
        tiles += 1 << int(exponent) & ~1
    return tiles


@inlined
def ceiling_index(cells: Cells) -> int:
    return CEILINGS + min(tile_sum(cells) // 2, SUMS - 1)


@inlined
def prize_exponent(design: Design, top: int) -> int:
    """The tile at which counting stops, for a board with this top tile."""
    return max(FIRST_PRIZE, top + 1) if design.prize else 255


@inlined
def in_corner(design: Design, cells: Cells, top: int) -> bool:
    side = design.side
    return bool(max(cells[0], cells[side - 1], cells[len(cells) - side], cells[-1]) == top)


@inlined
def after_charge(design: Design, cells: Cells, top: int, further: float) -> float:
    """`further`, less any charge. At least half is left, so that living always beats losing."""
    if in_corner(design, cells, top):
        return further
    return max(further - design.charge * (1 << top), further / 2)
