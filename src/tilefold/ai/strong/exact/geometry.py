"""A small shape as the solver sees it: its open cells, however they are turned or placed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from tilefold.ai.common.bitboard import Bits
from tilefold.ai.common.native import inlined
from tilefold.ai.common.packed_lines import pack_lines
from tilefold.core.shapes import KEPT_SHAPES, Shape

Point = tuple[int, int]


class Geometry(NamedTuple):
    """In the form that kernels read."""

    lines: NDArray[np.uint8]
    symmetries: NDArray[np.uint64]
    """For each symmetry, each byte of a board and each value of it: where its two tiles go."""


class Form(NamedTuple):
    """What shapes have in common if they play alike, such as 2x4, 4x2, and 3x4 less a row."""

    name: str
    geometry: Geometry
    cells: tuple[int, ...]
    """The shape's open cells, in the order in which they are packed."""


def _turnings(shape: Shape) -> Iterator[dict[int, Point]]:
    """Where the open cells lie, in each rotation and mirror image of the grid."""
    hexagonal, top_row = shape.size.startswith("hex"), shape.row_lengths[0]
    # A hexagon's columns slant, so that its neighbours are whole steps apart.
    points = [
        (row, column - (min(row, top_row - 1) if hexagonal else 0))
        for row, length in enumerate(shape.row_lengths)
        for column in range(length)
    ]
    for _ in range(6 if hexagonal else 4):
        points = [(-x, y + x) if hexagonal else (-x, y) for y, x in points]
        for face in (points, [(x, y) for y, x in points]):
            top, left = min(face[cell] for cell in shape.open_cells)
            yield {cell: (face[cell][0] - top, face[cell][1] - left) for cell in shape.open_cells}


def _byte_table(targets: Mapping[int, int], byte_count: int) -> NDArray[np.uint64]:
    values, table = np.arange(256, dtype=u64), np.zeros((byte_count, 256), u64)
    for source, target in targets.items():
        table[source // 2] |= (values >> u64(source % 2 * 4) & u64(15)) << u64(4 * target)
    return table


def _geometry(shape: Shape, orders: Sequence[Sequence[int]], places: Iterable[int]) -> Geometry:
    place_of = dict(zip(orders[0], places, strict=True))
    byte_count = max(place_of.values()) // 2 + 1
    symmetries = [
        {place_of[cell]: place_of[image] for cell, image in zip(order, orders[0], strict=True)}
        for order in orders[1:]
    ]
    moves = ([[place_of[cell] for cell in line] for line in it] for it in shape.lines.values())
    tables = np.array([_byte_table(targets, byte_count) for targets in symmetries], u64)
    return Geometry(pack_lines(moves), tables.reshape(-1, byte_count, 256))


@lru_cache(KEPT_SHAPES)
def form_of(shape: Shape, places: tuple[int, ...] | None = None) -> Form:
    """`places` says which four bits each cell takes, if not simply the next."""
    turnings = list(_turnings(shape))
    outline = min(sorted(turning.values()) for turning in turnings)
    fitting = (turning for turning in turnings if sorted(turning.values()) == outline)
    orders = sorted({tuple(sorted(turning, key=turning.__getitem__)) for turning in fitting})
    name = f"{len(shape.moves)} moves on {outline}"
    return Form(name, _geometry(shape, orders, places or range(len(outline))), orders[0])


@inlined
def least_view(geometry: Geometry, board: Bits) -> Bits:
    """The same number for all of a board's symmetries."""
    least, tables = board, geometry.symmetries
    for symmetry in range(len(tables)):
        view = u64(0)
        for byte in range(tables.shape[1]):
            view |= tables[symmetry, byte, board >> u64(8 * byte) & u64(255)]
        least = min(least, view)
    return least
