"""A shape says which lines of cells each move slides along."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from numbers import Integral

from tilefold.core.errors import MalformedError, quoted

Line = tuple[int, ...]

KEPT_SHAPES = 256
"""The limit for a cache by shape: blocks make too many shapes to keep them all."""

# Steps as (across, down). Across counts half cells, because a hexagon's rows are offset by half.
_RECTANGLE_STEPS = {"left": (-2, 0), "right": (2, 0), "up": (0, -1), "down": (0, 1)}
_HEXAGON_STEPS = {
    "left": (-2, 0),
    "right": (2, 0),
    "up-left": (-1, -1),
    "up-right": (1, -1),
    "down-left": (-1, 1),
    "down-right": (1, 1),
}


@dataclass(frozen=True)
class Shape:
    """A rectangle or a hexagon, perhaps with blocks. Cells are numbered from 0 in reading order.

    >>> shape_named("2x3").lines["right"]
    ((2, 1, 0), (5, 4, 3))
    >>> shape_with_rows([2, 3, 2]).size
    'hex2'
    >>> with_blocks(shape_named("2x3"), [1]).lines["right"]
    ((0,), (2,), (5, 4, 3))
    """

    size: str
    row_lengths: tuple[int, ...]
    blocks: tuple[int, ...] = ()
    """The cells that hold no tile and stop slides, in order."""

    @cached_property
    def cell_count(self) -> int:
        return sum(self.row_lengths)

    @cached_property
    def open_cells(self) -> tuple[int, ...]:
        return tuple(cell for cell in range(self.cell_count) if cell not in self.blocks)

    @cached_property
    def moves(self) -> tuple[str, ...]:
        return tuple(self.lines)

    @cached_property
    def lines(self) -> Mapping[str, tuple[Line, ...]]:
        """For each move, its lines of cells, each from the wall or block that tiles slide to."""
        places = [
            (2 * column - length, row)
            for row, length in enumerate(self.row_lengths)
            for column in range(length)
        ]
        cell_at = {places[cell]: cell for cell in self.open_cells}

        def line_from(x: int, y: int, across: int, down: int) -> Line:
            if (x, y) not in cell_at:
                return ()
            return (cell_at[x, y], *line_from(x - across, y - down, across, down))

        steps = _HEXAGON_STEPS if self.size.startswith("hex") else _RECTANGLE_STEPS
        return {
            move: tuple(
                line_from(x, y, across, down)
                for x, y in cell_at
                if (x + across, y + down) not in cell_at
            )
            for move, (across, down) in steps.items()
        }


def _rectangle(rows: int, columns: int) -> Shape:
    return Shape(f"{rows}x{columns}", (columns,) * rows)


def _hexagon(side: int) -> Shape:
    return Shape(f"hex{side}", tuple(2 * side - 1 - abs(row) for row in range(1 - side, side)))


SHAPES = {
    shape.size: shape
    for shape in (
        *(_rectangle(rows, columns) for rows in range(2, 9) for columns in range(2, 9)),
        *(_hexagon(side) for side in range(2, 5)),
    )
}
_SHAPES_BY_ROWS = {shape.row_lengths: shape for shape in SHAPES.values()}


def shape_named(size: object) -> Shape:
    if isinstance(size, str) and size in SHAPES:
        return SHAPES[size]
    raise MalformedError(
        f"The size must be 2x2 to 8x8 (rows x columns) or hex2 to hex4, not {quoted(size)}."
    )


def with_blocks(shape: Shape, blocks: object) -> Shape:
    """The shape with just those blocks. A layout on which no game is possible is refused."""
    if isinstance(blocks, str | Mapping) or not isinstance(blocks, Iterable):
        raise MalformedError(f"The blocks must be a list of cells, not {quoted(blocks)}.")
    cells = set()
    for cell in blocks:
        is_whole = isinstance(cell, Integral) and not isinstance(cell, bool)
        if not is_whole or not 0 <= int(cell) < shape.cell_count:
            raise MalformedError(
                f"A block on {shape.size} is a cell from 0 to {shape.cell_count - 1}, "
                f"not {quoted(cell)}."
            )
        cells.add(int(cell))
    return _blocked(shape.size, tuple(sorted(cells))) if cells else SHAPES[shape.size]


@lru_cache(KEPT_SHAPES)
def _blocked(size: str, blocks: tuple[int, ...]) -> Shape:
    shape = replace(SHAPES[size], blocks=blocks)
    if len(shape.open_cells) < 3:
        raise MalformedError("The blocks must leave three cells open, or no game is possible.")
    if all(len(line) == 1 for lines in shape.lines.values() for line in lines):
        raise MalformedError("The blocks wall in every open cell, so no tile could ever slide.")
    return shape


def shape_with_rows(row_lengths: Sequence[int]) -> Shape:
    if shape := _SHAPES_BY_ROWS.get(tuple(row_lengths)):
        return shape
    raise MalformedError(
        f"Rows of {quoted(list(row_lengths))} cells make neither a rectangle from 2x2 to 8x8 "
        "nor a hexagon."
    )
