"""From a network's patterns to the places of a board's weights.

A pattern is a list of cells, numbered in reading order. It has a table with a weight for each way
of filling those cells, which is read in the board's eight symmetries. Each reading is a feature.

Patterns at the end of a 4x4 list may lie inside earlier ones. Such a coarse table learns from far
more boards, and so stands in for the fine weights that have seldom been seen. For play, `fold`
adds it into the fine table, which saves its lookups.
"""

from functools import cache, reduce
from itertools import accumulate
from typing import Any, NamedTuple

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.bitboard import Bits
from tilefold.ai.common.native import inlined
from tilefold.ai.strong.network3 import SUMS, TOP_EXPONENT, half_sum

Patterns = tuple[tuple[int, ...], ...]

VIEWS, MIRRORS = 8, 4
"""The symmetries of a square, and of any other rectangle."""
STAGE_PLACE = 15
"""For hashed patterns, the stage of the game is read like a tile in this unused cell."""
_GROUP = 32
"""So many features are worked out at once."""
# Swapping these bits of an index with those ten higher gathers the two low bits of every cell at
# its low end. Like boards then share memory pages, which makes lookups a quarter faster.
_GATHER_MASK, _GATHER_DISTANCE, _GATHER_CELLS = 0xCCC, 10, 6


class Features(NamedTuple):
    """A list of patterns in the form that kernels read."""

    terms: NDArray[np.uint32]
    """What a cell adds to a feature's index: by facing, group, cell, exponent and feature."""
    learned: int
    played: int
    """How many features there are while learning, and after folding."""
    sum_stride: int
    """On 3x3, the last table has this many weights for each sum of tiles. Else 0."""
    index_mask: int = 0xFFFFFFFF
    balance: NDArray[np.int32] | None = None
    """For hashed patterns, what each byte of a board adds to its lean to the right, its lean to
    the bottom, and its sum. The leans say which way it faces."""
    stage_shift: int = 0
    """A board's stage is its sum, less so many bits."""


def table_starts(side: int, patterns: Patterns) -> list[int]:
    """Where each table starts among the weights, and then where the last ends."""
    sizes = [_base(side) ** len(cells) for cells in patterns]
    sizes[-1] *= SUMS if side == 3 else 1
    return [0, *accumulate(sizes)]


def _base(side: int) -> int:
    return 16 if side == 4 else TOP_EXPONENT + 1


def _digit_terms(side: int, length: int) -> NDArray[np.int64]:
    """For each place in a pattern and each exponent there, what it adds to the index."""
    base = _base(side)
    terms = base ** np.arange(length)[:, None] * np.minimum(np.arange(16), base - 1)
    if side == 4 and length >= _GATHER_CELLS:
        swap = (terms ^ terms >> _GATHER_DISTANCE) & _GATHER_MASK
        terms ^= swap | swap << _GATHER_DISTANCE
    return np.asarray(terms, np.int64)


def _hosts(side: int, patterns: Patterns) -> list[int]:
    """For each coarse pattern, the one that it is folded into. Two in one could overflow."""
    for fine in range(1, len(patterns) if side == 4 else 0):
        hosts: list[int] = []
        for cells in patterns[fine:]:
            free = (at for at in range(fine) if at not in hosts and {*cells} < {*patterns[at]})
            hosts.append(next(free, -1))
        if -1 not in hosts:
            return hosts
    return []


@cache
def features_of(side: int, patterns: Patterns) -> Features:
    grid = np.arange(16).reshape(4, 4)[:side, :side]
    views = [np.rot90(face, turns).ravel() for face in (grid, grid.T) for turns in range(4)]
    learned = VIEWS * len(patterns)
    terms = np.zeros((16, 16, learned), np.int64)
    for table, start in enumerate(table_starts(side, patterns)[:-1]):
        cells = list(patterns[table])
        for feature, view in enumerate(views, VIEWS * table):
            terms[view[cells], :, feature] = _digit_terms(side, len(cells))
            terms[0, :, feature] += start
    return Features(
        grouped_terms(terms[None]),
        learned,
        played=learned - VIEWS * len(_hosts(side, patterns)),
        sum_stride=_base(side) ** len(patterns[-1]) if side == 3 else 0,
    )


def grouped_terms(terms: NDArray[np.int64]) -> NDArray[np.uint32]:
    """`Features.terms`, from terms by facing, cell, exponent and feature."""
    padded = np.pad(terms, [(0, 0), (0, 0), (0, 0), (0, -terms.shape[-1] % _GROUP)])
    numbers = padded.reshape(len(terms), 256, -1, _GROUP).swapaxes(1, 2).ravel()
    # They start on a cache line, so that no load straddles two.
    room = np.zeros(len(numbers) + 16, np.uint32)
    copy = room[-room.ctypes.data % 64 // 4 :][: len(numbers)]
    copy[:] = numbers
    return copy


def index_count(features: Features) -> int:
    """The room that `write_features` needs."""
    return features.learned + -features.learned % _GROUP


def _sum_terms(
    _typing: Any, terms: Any, board: Any, indexes: Any, first: Any, start: Any, mask: Any
) -> Any:
    """Write the indexes of the features from `first`, by the terms from `start`.

    Numba cannot express vector instructions, so these are LLVM's, which suit any processor.
    """
    group, word = ir.VectorType(ir.IntType(32), _GROUP), ir.IntType(64)

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        def group_at(array: Any, argument: int, place: Any) -> Any:
            data = context.make_array(array)(context, builder, arguments[argument]).data
            return builder.bitcast(builder.gep(data, [place]), group.as_pointer())

        rows = group_at(terms, 0, builder.add(builder.mul(arguments[3], word(256)), arguments[4]))
        total = group(None)
        for cell in range(16):
            exponent = builder.and_(builder.lshr(arguments[1], word(4 * cell)), word(15))
            row = builder.gep(rows, [builder.add(exponent, word(16 * cell))])
            total = builder.add(total, builder.load(row, align=4))
        low = builder.trunc(arguments[5], group.element)
        one_mask = builder.insert_element(group(None), low, word(0))
        total = builder.and_(total, builder.shuffle_vector(one_mask, one_mask, group(None)))
        builder.store(total, group_at(indexes, 2, arguments[3]), align=4)

    return numba.void(terms, numba.uint64, indexes, *[numba.int64] * 3), generate


_write_group: Any = intrinsic(_sum_terms)


@inlined
def _facing_and_stage(
    balance: NDArray[np.int32] | None, shift: int, board: Bits
) -> tuple[int, int]:
    # For None, Numba compiles nothing else, so a square's network pays nothing for this.
    if balance is None:
        return 0, 0
    rightwards = downwards = tiles = 0
    for byte in range(8):
        added = balance[byte, board >> u64(8 * byte) & u64(255)]
        rightwards += added[0]
        downwards += added[1]
        tiles += added[2]
    return (rightwards > 0) + 2 * (downwards > 0), min(tiles >> shift, 15)


@inlined
def write_features(
    features: Features, count: int, board: Bits, indexes: NDArray[np.uint32]
) -> None:
    """Write down the indexes of the board's first `count` weights."""
    facing, stage = _facing_and_stage(features.balance, features.stage_shift, board)
    board |= u64(stage) << u64(4 * STAGE_PLACE)
    start = facing * (len(features.terms) // MIRRORS)
    for first in range(0, count, _GROUP):
        _write_group(features.terms, board, indexes, first, start, features.index_mask)
    if features.sum_stride:
        by_sum = half_sum(board) * features.sum_stride
        for feature in range(count - VIEWS, count):
            indexes[feature] += by_sum


def fold(side: int, patterns: Patterns, weights: NDArray[np.int16]) -> NDArray[np.int16]:
    """Add to each fine weight the coarse one that is always read with it; give the fine ones."""
    starts, hosts = table_starts(side, patterns), _hosts(side, patterns)
    for coarse, host in enumerate(hosts, len(patterns) - len(hosts)):
        fine_terms = _digit_terms(side, len(patterns[host]))
        coarse_terms = np.zeros_like(fine_terms)
        places = [patterns[host].index(cell) for cell in patterns[coarse]]
        coarse_terms[places] = _digit_terms(side, len(places))
        (low, high), (coarse_low, coarse_high) = map(_every_index, (fine_terms, coarse_terms))
        for fine_start, coarse_start in zip(high, coarse_high, strict=True):
            added = weights[starts[coarse] + coarse_start + coarse_low]
            weights[starts[host] + fine_start + low] += added
    return weights[: starts[-1 - len(hosts)]] if hosts else weights


def _every_index(terms: NDArray[np.int64]) -> list[NDArray[np.int64]]:
    """For the first four cells and for the rest apart, since all sums at once would be 134 MB."""
    nothing = np.zeros(1, np.int64)
    return [reduce(np.add.outer, part, nothing).ravel() for part in (terms[:4], terms[4:])]
