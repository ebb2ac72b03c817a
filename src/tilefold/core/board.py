"""A position, and the one slide that serves every shape and direction."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise
from typing import Any, NamedTuple

from tilefold.core.errors import MalformedError, quoted
from tilefold.core.notation import read_board, write_code
from tilefold.core.shapes import KEPT_SHAPES, Shape
from tilefold.core.tiles import is_tile

WrittenBoard = str | Sequence[Any]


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
    """Tile values in reading order, 0 for no tile. A board never changes and has no history.

    >>> slide = Board.parse("2,2,2,4/0,0,0,0").slide("right")
    >>> slide.board, slide.gained
    (Board.parse('0,2,4,4/0,0,0,0'), 4)
    """

    shape: Shape
    cells: tuple[int, ...]

    @staticmethod
    def parse(text: WrittenBoard) -> "Board":
        """Read board text (rows joined by `/`, cells by `,`), a board code, a link or a list.

        >>> Board.parse("2 2\\n. 4") == Board.parse([[2, 2], [0, 4]]) == Board.parse("1102")
        True
        """
        return Board(*read_board(text))

    def __str__(self) -> str:
        marks = ("x" if at in self.shape.blocks else str(it) for at, it in enumerate(self.cells))
        return "/".join(",".join(islice(marks, length)) for length in self.shape.row_lengths)

    def __repr__(self) -> str:
        return f"Board.parse('{self}')"

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        cells = iter(self.cells)
        return tuple(tuple(islice(cells, length)) for length in self.shape.row_lengths)

    @property
    def code(self) -> str | None:
        """The position as other solvers exchange it; None unless it is a square, with no block."""
        return write_code(self.shape, self.cells)

    @property
    def top_tile(self) -> int:
        return max(self.cells)

    @property
    def empty_cells(self) -> list[int]:
        return [cell for cell in self.shape.open_cells if not self.cells[cell]]

    @property
    def legal_moves(self) -> tuple[str, ...]:
        # A move slides something just when a tile has a gap or its equal right ahead of it.
        cells = self.cells
        legal = []
        for move, pairs in neighbours(self.shape).items():
            for ahead, behind in pairs:
                if (tile := cells[behind]) and cells[ahead] in (0, tile):
                    legal.append(move)
                    break
        return tuple(legal)

    def place(self, cell: int, value: int) -> "Board":
        """The board with a new tile on an empty cell."""
        if type(cell) is not int or cell not in self.shape.open_cells or self.cells[cell]:
            raise MalformedError(f"A new tile needs an empty cell, not {quoted(cell)}.")
        if not is_tile(value):
            raise MalformedError(f"A tile is a power of two from 2 to 2^44, not {quoted(value)}.")
        cells = list(self.cells)
        cells[cell] = value
        return Board(self.shape, tuple(cells))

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


@lru_cache(KEPT_SHAPES)
def neighbours(shape: Shape) -> dict[str, list[tuple[int, int]]]:
    """For each move, the pairs of cells next to each other, the one nearer the wall first."""
    return {
        move: [pair for line in lines for pair in pairwise(line)]
        for move, lines in shape.lines.items()
    }


def empty_board(shape: Shape) -> Board:
    return Board(shape, (0,) * shape.cell_count)
