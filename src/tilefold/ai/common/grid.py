"""A rectangle of up to 16 cells in 64 bits: what a network plays on."""

from collections.abc import Sequence
from functools import cache
from operator import lshift
from typing import Any, NamedTuple

import numpy as np
from numpy import float32 as f32
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.bitboard import MOVES, Bits, empty_cells, slides_within
from tilefold.ai.common.native import inlined
from tilefold.ai.common.packed_lines import pack_lines, slide_packed
from tilefold.core.shapes import SHAPES


class Grid(NamedTuple):
    rows: int
    columns: int
    cells: Bits
    """A board with a 2 in every cell."""
    lines: NDArray[np.uint8] | None
    """None within 4x4, where a bitboard's slides serve."""


@cache
def places_of(size: str) -> NDArray[np.int64]:
    """Which four bits each cell takes, by row and column. Within 4x4, they are a bitboard's."""
    rows, columns = map(int, size.split("x"))
    return np.add.outer(np.arange(rows) * max(columns, 4), np.arange(columns))


@cache
def _shifts(size: str) -> list[int]:
    return [4 * int(place) for place in places_of(size).flat]


def pack_grid(size: str, exponents: Sequence[int]) -> Bits:
    return u64(sum(map(lshift, exponents, _shifts(size))))


@cache
def grid_of(size: str) -> Grid:
    places = places_of(size)
    moves = (
        [places.flat[list(line)].tolist() for line in SHAPES[size].lines[move]] for move in MOVES
    )
    rows, columns = places.shape
    lines = pack_lines(moves) if columns > 4 else None
    return Grid(rows, columns, pack_grid(size, [1] * places.size), lines)


@inlined
def grid_slides(grid: Grid, board: Bits) -> tuple[tuple[Bits, ...], tuple[Any, ...]]:
    """As `bitboard.slides`."""
    return _slides(grid.lines, grid.rows, grid.columns, board)


@inlined
def _slides(
    lines: NDArray[np.uint8] | None, rows: int, columns: int, board: Bits
) -> tuple[tuple[Bits, ...], tuple[Any, ...]]:
    # Numba drops the unused branch only if it tests an argument.
    if lines is None:
        return slides_within(board, rows, columns)
    first = int(np.int64(0))  # Numba would compile `slide_packed` again for each literal.
    left, across = slide_packed(lines, first, board)
    right, _ = slide_packed(lines, first + 1, board)
    up, along = slide_packed(lines, first + 2, board)
    down, _ = slide_packed(lines, first + 3, board)
    return (left, right, up, down), (f32(across), f32(across), f32(along), f32(along))


@inlined
def grid_empty_cells(grid: Grid, board: Bits) -> Bits:
    return empty_cells(board, 4) & grid.cells
