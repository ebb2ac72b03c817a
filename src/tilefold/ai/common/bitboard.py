"""A 4x4 board in 64 bits: one exponent per four bits, in reading order from the low end.

A 3x3 board lies in the top left corner of one. `side` says which of the two is meant.
"""

from collections.abc import Sequence
from operator import lshift
from typing import Any, TypeAlias

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.native import inlined

# A uint64. Numba turns a mix of signed and unsigned into a float, hence every `u64(...)` here.
Bits: TypeAlias = Any

MOVES = ("left", "right", "up", "down")
TOP_EXPONENT = 15
"""Two of these (32768) do not merge here, as their sum would not fit in four bits."""
_SHIFTS = {
    side: [16 * row + 4 * column for row in range(side) for column in range(side)]
    for side in (3, 4)
}


def pack(exponents: Sequence[int], side: int) -> Bits:
    return u64(sum(map(lshift, exponents, _SHIFTS[side])))


def _slide_rows(cells: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Slide many rows towards their first cell; return them and the points gained."""

    def close_gaps(rows: NDArray[np.int64]) -> NDArray[np.int64]:
        return np.take_along_axis(rows, np.argsort(rows == 0, axis=1, kind="stable"), axis=1)

    cells = close_gaps(cells)
    gained = np.zeros(len(cells), np.int64)
    for cell in range(3):
        tile = cells[:, cell]
        merges = (tile == cells[:, cell + 1]) & (tile > 0) & (tile < TOP_EXPONENT)
        cells[merges, cell] += 1
        cells[merges, cell + 1] = 0
        gained[merges] += 1 << cells[merges, cell]
    return close_gaps(cells), gained


def _row_table() -> NDArray[np.uint64]:
    shifts = np.arange(0, 16, 4, dtype=np.int64)
    cells = np.arange(1 << 16, dtype=np.int64)[:, None] >> shifts & 15
    left, gained = _slide_rows(cells)
    right, _ = _slide_rows(cells[:, ::-1])
    table = (left << shifts).sum(axis=1) | (right[:, ::-1] << shifts).sum(axis=1) << 16
    return np.asarray(table | gained << 32, np.uint64)


# For each row: the row slid left, the row slid right, and the points, which both ways share.
ROWS = _row_table()


@inlined
def unpack(board: Bits, side: int, cells: NDArray[np.uint8]) -> None:
    for row in range(side):
        for column in range(side):
            cells[u64(side * row + column)] = board >> u64(16 * row + 4 * column) & u64(15)


@inlined
def _swap(board: Bits, mask: int, distance: int) -> Bits:
    """Exchange the bits under `mask` with those `distance` higher."""
    difference = (board ^ board >> u64(distance)) & u64(mask)
    return board ^ difference ^ difference << u64(distance)


@inlined
def transpose(board: Bits) -> Bits:
    return _swap(_swap(board, 0x0000F0F00000F0F0, 12), 0x00000000FF00FF00, 24)


@inlined
def mirror(board: Bits) -> Bits:
    """Left becomes right."""
    return _swap(_swap(board, 0x0F0F0F0F0F0F0F0F, 4), 0x00FF00FF00FF00FF, 8)


@inlined
def flip(board: Bits) -> Bits:
    """Top becomes bottom."""
    return _swap(board << u64(32) | board >> u64(32), 0x0000FFFF0000FFFF, 16)


@inlined
def canonical(board: Bits) -> Bits:
    """The same number for all eight rotations and mirror images of a 4x4 board."""
    turned = transpose(board)
    a, b = mirror(board), mirror(turned)
    return max(board, turned, a, b, flip(board), flip(turned), flip(a), flip(b))


@inlined
def _slide_sideways(board: Bits, side: int) -> tuple[Bits, Bits, Any]:
    left = right = gained = u64(0)
    for row in range(4):
        shift = u64(16 * row)
        entry = ROWS[board >> shift & u64(0xFFFF)]
        left |= (entry & u64(0xFFFF)) << shift
        right |= (entry >> u64(16) & u64(0xFFFF)) << shift
        gained += entry >> u64(32)
    return left, right >> u64(4 * (4 - side)), np.float32(np.int64(gained))


@inlined
def slides_within(board: Bits, rows: int, columns: int) -> tuple[tuple[Bits, ...], tuple[Any, ...]]:
    left, right, across = _slide_sideways(board, columns)
    up, down, along = _slide_sideways(transpose(board), rows)
    return (left, right, transpose(up), transpose(down)), (across, across, along, along)


@inlined
def slides(board: Bits, side: int) -> tuple[tuple[Bits, ...], tuple[Any, ...]]:
    """The afterstate and the points of each of `MOVES`. An illegal move returns `board`."""
    return slides_within(board, side, side)


@inlined
def empty_cells(board: Bits, side: int) -> Bits:
    """A board with a 2 wherever this one is empty."""
    board |= board >> u64(2)
    return ~(board | board >> u64(1)) & u64(0x1111111111111111 if side == 4 else 0x011101110111)


@inlined
def count_cells(cells: Bits) -> Bits:
    """How many cells a result of `empty_cells` marks."""
    pairs = (cells + (cells >> u64(4))) & u64(0x0F0F0F0F0F0F0F0F)
    return pairs * u64(0x0101010101010101) >> u64(56)


@inlined
def first_cell(cells: Bits) -> Bits:
    return cells & (~cells + u64(1))
