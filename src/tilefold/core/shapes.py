"""A shape says which lines of cells each move slides along."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tilefold.core.errors import MalformedError, quoted

Line = tuple[int, ...]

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
    """A rectangle or a hexagon. Cells are numbered from 0 in reading order.

    >>> shape_named("2x3").lines["right"]
    ((2, 1, 0), (5, 4, 3))
    >>> shape_with_rows([2, 3, 2]).size
    'hex2'
    """

    size: str
    row_lengths: tuple[int, ...]

    @cached_property
    def cell_count(self) -> int:
        return sum(self.row_lengths)

    @cached_property
    def moves(self) -> tuple[str, ...]:
        return tuple(self.lines)

    @cached_property
    def lines(self) -> Mapping[str, tuple[Line, ...]]:
        """For each move, its lines of cells, each starting at the wall that tiles slide to."""
        places = [
            (2 * column - length, row)
            for row, length in enumerate(self.row_lengths)
            for column in range(length)
        ]
        cell_at = {place: cell for cell, place in enumerate(places)}

        def line_from(x: int, y: int, across: int, down: int) -> Line:
            if (x, y) not in cell_at:
                return ()
            return (cell_at[x, y], *line_from(x - across, y - down, across, down))

        steps = _HEXAGON_STEPS if self.size.startswith("hex") else _RECTANGLE_STEPS
        return {
            move: tuple(
                line_from(x, y, across, down)
                for x, y in places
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


def shape_with_rows(row_lengths: Sequence[int]) -> Shape:
    if shape := _SHAPES_BY_ROWS.get(tuple(row_lengths)):
        return shape
    raise MalformedError(
        f"Rows of {quoted(list(row_lengths))} cells make neither a rectangle from 2x2 to 8x8 "
        "nor a hexagon."
    )
