"""A position, and the one slide that serves every shape and direction."""

from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from tilefold.core.errors import MalformedError, quoted
from tilefold.core.shapes import Shape, shape_with_rows

# The largest tile that may be written down. A full 8x8 board of them still keeps the score below
# 2**53, where the page's numbers are exact. Building one takes some 8 trillion moves.
MAX_TILE = 2**44
_MAX_TEXT = 4096


def is_tile(value: object) -> bool:
    return type(value) is int and 2 <= value <= MAX_TILE and value.bit_count() == 1


class Slide(NamedTuple):
    """What a move did, before the new tile."""

    board: "Board"
    gained: int
    paths: tuple[tuple[int, int], ...]
    """(from, to) for each tile that left its cell; empty when the move is illegal."""
    merged: tuple[int, ...]
    """The cells where two tiles became one."""


@dataclass(frozen=True, slots=True, repr=False)
class Board:
    """Tile values in reading order, 0 for empty. A board never changes and has no history.

    >>> slide = Board.parse("2,2,2,4/0,0,0,0").slide("right")
    >>> slide.board, slide.gained
    (Board.parse('0,2,4,4/0,0,0,0'), 4)
    """

    shape: Shape
    cells: tuple[int, ...]

    @staticmethod
    def parse(text: str) -> "Board":
        """Read board text: rows joined by `/`, cells by `,`."""
        if not isinstance(text, str) or len(text) > _MAX_TEXT:
            raise MalformedError(
                f"A board is text such as 2,2/0,4 of at most {_MAX_TEXT} characters, "
                f"not {quoted(text)}."
            )
        rows = [[_parse_cell(cell) for cell in row.split(",")] for row in text.split("/")]
        shape = shape_with_rows([len(row) for row in rows])
        return Board(shape, tuple(value for row in rows for value in row))

    def __str__(self) -> str:
        return "/".join(",".join(map(str, row)) for row in self.rows)

    def __repr__(self) -> str:
        return f"Board.parse('{self}')"

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        cells = iter(self.cells)
        return tuple(tuple(islice(cells, length)) for length in self.shape.row_lengths)

    @property
    def top_tile(self) -> int:
        return max(self.cells)

    @property
    def empty_cells(self) -> list[int]:
        return [cell for cell, value in enumerate(self.cells) if not value]

    @property
    def legal_moves(self) -> tuple[str, ...]:
        return tuple(move for move in self.shape.moves if self.slide(move).paths)

    def place(self, cell: int, value: int) -> "Board":
        """The board with a new tile on an empty cell."""
        if type(cell) is not int or not 0 <= cell < len(self.cells) or self.cells[cell]:
            raise MalformedError(f"A new tile needs an empty cell, not {quoted(cell)}.")
        if not is_tile(value):
            raise MalformedError(f"A tile is a power of two from 2 to 2^44, not {quoted(value)}.")
        return Board(self.shape, (*self.cells[:cell], value, *self.cells[cell + 1 :]))

    def slide(self, move: str) -> Slide:
        """Slide every tile as far as it goes; equal tiles merge once, nearest the wall first."""
        if move not in self.shape.moves:
            raise MalformedError(
                f"The moves on {self.shape.size} are {', '.join(self.shape.moves)}, "
                f"not {quoted(move)}."
            )
        before = self.cells
        after = [0] * len(before)
        gained = 0
        paths = []
        merged = []
        for line in self.shape.lines[move]:
            filled = 0
            mergeable = 0
            for source in line:
                value = before[source]
                if not value:
                    continue
                if value == mergeable:
                    target = line[filled - 1]
                    after[target] = 2 * value
                    gained += 2 * value
                    merged.append(target)
                    mergeable = 0
                else:
                    target = line[filled]
                    after[target] = mergeable = value
                    filled += 1
                if target != source:
                    paths.append((source, target))
        return Slide(Board(self.shape, tuple(after)), gained, tuple(paths), tuple(merged))


def empty_board(shape: Shape) -> Board:
    return Board(shape, (0,) * shape.cell_count)


def _parse_cell(text: str) -> int:
    digits = text.strip()
    if digits.isascii() and digits.isdigit() and (int(digits) == 0 or is_tile(int(digits))):
        return int(digits)
    raise MalformedError(f"A cell holds 0 or a power of two from 2 to 2^44, not {quoted(digits)}.")
