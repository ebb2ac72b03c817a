"""The patterns of a network for a rectangle of 10 to 15 cells.

The board is first mirrored so that its large tiles lie towards the top left. A pattern may then
cover any number of cells, even all, and tell only a range of tiles apart. One that ignores small
tiles learns how to arrange the large ones; one that takes all large tiles as alike learns how to
play in the room that they leave. Tables for every way of filling so many cells would not fit in
memory, but few of those ways ever occur, so all patterns share one hash table.
"""

import hashlib
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.common.grid import places_of
from tilefold.ai.strong.patterns import MIRRORS, STAGE_PLACE, Features, Patterns, grouped_terms

SLOTS = 1 << 25
OPTIMISM = 30_000
"""What an untrained 3x4 network expects of any board. Expecting much makes it try everything."""
_RANGES = ((7, 15), (5, 15), (4, 15), (3, 8), (2, 7), (1, 6), (1, 5), (1, 3))
"""Of the patterns that cover the whole board."""
FIXED_PATTERNS = 8 + len(_RANGES)
"""How many follow the mirrored ones."""


class HashedPattern(NamedTuple):
    cells: tuple[int, ...]
    lowest: int = 1
    """A tile with a lower exponent is read as an empty cell."""
    highest: int = 15
    """One with a higher exponent is read as this."""
    staged: bool = False
    """Whether it has other weights for each stage of the game, by the sum of the tiles."""
    mirrored: bool = False
    """Whether it is read in all four mirror images."""


HashedPatterns = tuple[HashedPattern, ...]


def hashed_patterns(size: str, mirrored: Patterns | None = None) -> HashedPatterns:
    """For a new network. The small mirrored ones stand in for what the others have seldom seen."""
    places = places_of(size)
    grid = np.arange(places.size).reshape(places.shape)

    def cells(part: NDArray[np.int64]) -> tuple[int, ...]:
        return tuple(map(int, part.flat))

    by_row, by_column, rows = cells(grid), cells(grid.T), len(grid)
    small = map(cells, (grid[0], grid[:2, :2], grid[:2, 1:3], grid[:2, :3]))
    staged = by_row[-6:], by_column[-6:], cells(grid[-2:, -3:]), by_column[rows : rows + 6]
    return (
        *(HashedPattern(part, mirrored=True) for part in mirrored or small),
        *(HashedPattern(part, staged=True) for part in staged),
        HashedPattern(by_row[:8], lowest=3),
        HashedPattern(by_column[:9], lowest=4),
        HashedPattern(by_row[-8:], highest=5),
        HashedPattern(by_column[-9:], highest=5),
        *(HashedPattern(by_row, lowest, highest) for lowest, highest in _RANGES),
    )


def feature_count(patterns: HashedPatterns) -> int:
    return sum(MIRRORS if pattern.mirrored else 1 for pattern in patterns)


def _random_terms(number: int, pattern: HashedPattern) -> NDArray[np.int64]:
    """What each cell's exponent adds to an index, and last what the stage adds. Stored weights
    depend on these numbers, so they come from a hash that cannot change."""
    noise = hashlib.shake_128(bytes([number])).digest(4 * 16 * (len(pattern.cells) + 1))
    terms = np.frombuffer(noise, "<u4").astype(np.int64).reshape(-1, 16) << 4
    exponents = np.arange(16)
    # Boards that differ a little in the last two cells share a cache line.
    for shift, cell_terms in zip((0, 2), terms[-2::-1], strict=False):
        cell_terms[:] = cell_terms[exponents >> 2] + (exponents % 4 << shift)
    read_as = np.where(exponents < pattern.lowest, 0, np.minimum(exponents, pattern.highest))
    terms[:-1] = terms[:-1, read_as]
    terms[-1] *= pattern.staged
    return terms


def _balance(places: NDArray[np.int64]) -> NDArray[np.int32]:
    """See `Features.balance`."""
    rows, columns = places.shape
    row, column = np.indices(places.shape)
    leverage = np.zeros((16, 4), np.int64)
    leverage[places, :3] = np.dstack([2 * column + 1 - columns, 2 * row + 1 - rows, row * 0 + 1])
    values = np.arange(256)
    low, high = ((1 << exponents & ~1)[:, None] for exponents in (values % 16, values // 16))
    return (low * leverage[0::2, None] + high * leverage[1::2, None]).astype(np.int32)


@cache
def hashed_features(size: str, patterns: HashedPatterns) -> Features:
    places, count = places_of(size), feature_count(patterns)
    mirrors = [it.ravel() for it in (places, places[:, ::-1], places[::-1], places[::-1, ::-1])]
    terms = np.zeros((MIRRORS, 16, 16, count), np.int64)
    readings = (
        (number, pattern, image)
        for number, pattern in enumerate(patterns)
        for image in range(MIRRORS if pattern.mirrored else 1)
    )
    for feature, (number, pattern, image) in enumerate(readings):
        random = _random_terms(number, pattern)
        for facing in range(MIRRORS):
            read = [*mirrors[facing ^ image][list(pattern.cells)], STAGE_PLACE]
            terms[facing, read, :, feature] = random
    # On 3x4 a stage is 512 long, so the tiles of 512 or more are nearly the same throughout it.
    stage_shift = min(places.size - 3, 10)
    return Features(grouped_terms(terms), count, count, 0, SLOTS - 1, _balance(places), stage_shift)
