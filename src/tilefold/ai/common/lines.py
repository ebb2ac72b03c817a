"""A board of any shape as an array of exponents: sliding it, and a rule of thumb for its worth."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.native import inlined, kernel
from tilefold.core.board import Board
from tilefold.core.shapes import KEPT_SHAPES, Shape

RARE = 0.2
HORIZON = 2**15
"""No estimate counts on more than this sum of new tiles: on big boards it would be enormous."""

_POINTS = 2.0 ** np.arange(1, 129)

# Penalties, by tile exponent. Large tiles matter most, as they are hard to move.
_BULK = np.arange(128.0) ** 3
DISORDER = 2.0
CROWDING = 40.0
PAIR = 40.0
TOLERANCE = 20.0


class Lines(NamedTuple):
    """A shape's lines as arrays. Blocks are left out, and the open cells are numbered anew."""

    cells: NDArray[np.uint8]
    """For each move, its lines end to end."""
    ends: NDArray[np.uint8]
    """For each move, where each of its lines ends in `cells`; then zeros."""
    axes: NDArray[np.uint8]
    """One move of each opposite pair."""


class PenaltyScale(NamedTuple):
    """What turns a board's penalty into points. It is fixed for a search, so leaves compare."""

    points: float
    """What a board with no penalty is expected to score."""
    tolerance: float
    """The penalty that halves it."""


@lru_cache(KEPT_SHAPES)
def lines_of(shape: Shape) -> Lines:
    by_move = list(shape.lines.values())
    ends = np.zeros((len(by_move), max(map(len, by_move))), np.uint8)
    axes: dict[frozenset[frozenset[int]], int] = {}
    for move, lines in enumerate(by_move):
        ends[move, : len(lines)] = np.cumsum([len(line) for line in lines])
        axes.setdefault(frozenset(map(frozenset, lines)), move)
    joined = [np.concatenate(lines) for lines in by_move]
    cells = np.searchsorted(shape.open_cells, joined).astype(np.uint8)
    return Lines(cells, ends, np.array(list(axes.values()), np.uint8))


@kernel
def penalty_scale_of(board: NDArray[np.uint8]) -> PenaltyScale:
    tiles, top = 0.0, 4
    for exponent in board:
        tiles += _POINTS[exponent] / 2 if exponent else 0.0
        top = max(top, int(exponent))
    # Good play reaches a sum of about 2^(0.8 cells + 2), and each unit of it scores once per merge.
    capacity = 2 ** (0.8 * len(board) + 2)
    more = min(max(capacity - tiles, capacity / 4), HORIZON)
    # Whole points, so that the last digit of a logarithm cannot differ in the page's mirror.
    points = float(math.floor(more * (math.log2(more) - 1) + 0.5))
    return PenaltyScale(points, TOLERANCE * (_BULK[top] + CROWDING))


@inlined
def slide(lines: Lines, move: int, before: NDArray[np.uint8], after: NDArray[np.uint8]) -> float:
    """Fill `after` and return the points gained, or -1 when nothing slides."""
    cells = lines.cells[move]
    gained = 0.0
    start = u64(0)
    for end in lines.ends[move]:
        filled = start
        mergeable = 0
        for place in range(start, u64(end)):
            exponent = before[cells[place]]
            after[cells[place]] = 0
            if exponent and exponent == mergeable:
                after[cells[filled - u64(1)]] = exponent + 1
                gained += _POINTS[exponent]
                mergeable = 0
            elif exponent:
                after[cells[filled]] = mergeable = exponent
                filled += u64(1)
        start = u64(end)
    for cell in range(len(before)):
        if before[cell] != after[cell]:
            return gained
    return -1.0


@inlined
def rule_of_thumb(lines: Lines, penalty_scale: PenaltyScale, board: NDArray[np.uint8]) -> float:
    """Penalises large tiles, and lines that both rise and fall; rewards equal neighbours."""
    penalty = 0.0
    for exponent in board:
        penalty += _BULK[exponent] + CROWDING * (exponent > 0)
    for move in lines.axes:
        cells = lines.cells[move]
        start = u64(0)
        for end in lines.ends[move]:
            if not end:
                break
            rises = falls = 0.0
            last_tile = board[cells[start]]
            last_bulk = _BULK[last_tile]
            for place in range(start + u64(1), u64(end)):
                exponent = board[cells[place]]
                rises += max(_BULK[exponent] - last_bulk, 0.0)
                falls += max(last_bulk - _BULK[exponent], 0.0)
                last_bulk = _BULK[exponent]
                penalty -= PAIR * ((exponent == last_tile) & (exponent > 0))
                last_tile = exponent if exponent else last_tile
            penalty += DISORDER * min(rises, falls)
            start = u64(end)
    return penalty_scale.points / (1 + max(penalty, 0.0) / penalty_scale.tolerance)


def exponents_of(board: Board) -> list[int]:
    """Of the open cells, as `Lines` numbers them."""
    return [(board.cells[cell] >> 1).bit_length() for cell in board.shape.open_cells]


@inlined
def depth_after(depth: int, chance: float) -> int:
    """The moves still to look at after a new tile and its reply: one fewer if the tile is rare."""
    return depth - 2 if chance < RARE and depth > 1 else depth - 1
