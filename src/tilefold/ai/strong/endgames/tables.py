"""Solved endgames kept in a file, and looking boards up in them.

A table is for boards with five different large tiles, its walls, which slide like any tile. It
gives the chance of building its goal's tile from the others.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.bitboard import (
    Bits,
    canonical,
    count_cells,
    empty_cells,
    first_cell,
    slides,
)
from tilefold.ai.common.native import inlined, kernel
from tilefold.ai.common.storage import read_arrays, write_arrays
from tilefold.ai.common.unpacked import Arrays
from tilefold.ai.strong.endgames.goal import Goal, worth
from tilefold.ai.strong.endgames.layers import Layer
from tilefold.ai.strong.weights import load_arrays

FILE_NAME = "4x4.endgames"
WALLS = 5
AWKWARD_COST = 0.02
GOALS = {
    7: Goal(256, untidy_cost=0.8, awkward_cost=AWKWARD_COST),
    8: Goal(512, untidy_cost=0.8, awkward_cost=AWKWARD_COST),
    # The walls usually all merge after this one, wherever they are.
    9: Goal(1024, untidy_cost=0.01),
}
"""By the exponent of the anchor: the tile that is doubled to make the goal."""
LARGEST_FROM_NOTHING = 8
"""The largest anchor whose table starts with the walls alone."""
_OPTIONAL = (7,)
"""A stored file may have no table for this anchor."""
FOUR_CHANCE = 0.1
_KIND = "4x4 endgames"
_CERTAIN = 2**16 - 1


class Table(NamedTuple):
    keys: NDArray[np.uint64]
    """Canonical afterstates, in order."""
    chances: NDArray[np.uint16]


def make_table(layers: Sequence[Layer]) -> Table:
    keys, chances = map(np.concatenate, zip(*layers, strict=True))
    # Rounded down, so that a chance is still never overstated.
    units = (chances * _CERTAIN).astype(np.uint16)
    order = np.argsort(keys)
    order = order[units[order] > 0]
    return Table(keys[order], units[order])


def _planes(numbers: NDArray[Any]) -> NDArray[np.uint8]:
    """All the lowest bytes, then all the next: like bytes side by side compress well."""
    little = numbers.astype(numbers.dtype.newbyteorder("<"))
    return np.ascontiguousarray(little.view(np.uint8).reshape(-1, numbers.itemsize).T)


def _numbers(planes: NDArray[np.uint8], size: int) -> NDArray[Any]:
    if planes.dtype != np.uint8 or planes.shape[:-1] != (size,):
        raise ValueError("These are not the bytes of such numbers.")
    return np.ascontiguousarray(planes.T).view(f"<u{size}").ravel()


def write_tables(path: Path, tables: Mapping[int, Table]) -> None:
    arrays = {}
    for anchor, (keys, chances) in tables.items():
        arrays[f"steps{1 << anchor}"] = _planes(np.diff(keys, prepend=u64(0)))
        arrays[f"chances{1 << anchor}"] = _planes(chances)
    about = {"four_chance": FOUR_CHANCE, "unit": 1 / _CERTAIN}
    write_arrays(path, _KIND, arrays, compress=True, about=about)


def read_tables(path: Path) -> dict[int, Table]:
    tables = {}
    with read_arrays(path, _KIND) as (arrays, _):
        for anchor in GOALS:
            if anchor in _OPTIONAL and f"steps{1 << anchor}" not in arrays:
                continue
            keys = _numbers(arrays.pop(f"steps{1 << anchor}"), 8)
            chances = _numbers(arrays.pop(f"chances{1 << anchor}"), 2)
            if len(keys) != len(chances):
                raise ValueError("The arrays' lengths disagree.")
            if len(keys):  # A very narrow solve may find no way to the goal.
                tables[anchor] = Table(np.cumsum(keys, out=keys), chances)
    return tables


def load_tables(path: Path) -> dict[int, Table]:
    """For play: like `read_tables`, through the cache."""

    def unpack() -> Arrays:
        return {
            f"{name}{anchor}": array
            for anchor, table in read_tables(path).items()
            for name, array in table._asdict().items()
        }

    arrays = load_arrays(path, unpack)
    return {
        anchor: Table(arrays[f"keys{anchor}"], arrays[f"chances{anchor}"])
        for anchor in GOALS
        if f"keys{anchor}" in arrays
    }


@inlined
def _stored(table: Table, afterstate: Bits) -> float:
    key = canonical(afterstate)
    low, count = 0, len(table.keys)
    while count > 1:
        half = count // 2
        low += half * (table.keys[u64(low + half)] <= key)
        count -= half
    return float(table.chances[low] / _CERTAIN) if table.keys[low] == key else 0.0


@kernel
def look_up(table: Table, goal: Goal, afterstate: Bits, gain: float, depth: int) -> float:
    """A move's chance, at least. Where the table has a gap, it looks `depth` moves past it."""
    if gain >= goal.tile:
        return worth(goal, afterstate)
    stored = _stored(table, afterstate)
    if stored or depth == 0:
        return stored
    cells = empty_cells(afterstate, 4)
    count, total = np.int64(count_cells(cells)), 0.0
    while cells:
        for four in range(2):
            board = afterstate | first_cell(cells) << u64(four)
            replies, gains = slides(board, 4)
            best = 0.0
            for move in range(4):
                if replies[move] != board:
                    # Python passes a float64. Numba's cache crashes if a recursive call differs.
                    points = np.float64(gains[move])
                    best = max(best, look_up(table, goal, replies[move], points, depth - 1))
            total += best * (FOUR_CHANCE if four else 1 - FOUR_CHANCE)
        cells &= cells - u64(1)
    return total / int(count)
