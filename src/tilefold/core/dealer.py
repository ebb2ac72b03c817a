"""Where new tiles come from. docs/formats.md specifies the generator, which never changes."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral

from tilefold.core.board import Board, empty_board
from tilefold.core.errors import MalformedError, quoted
from tilefold.core.shapes import Shape

SEEDS = 2**32
STARTING_TILES = 2


def check_seed(seed: object) -> int:
    # NumPy's integers are Integral too.
    if isinstance(seed, Integral) and not isinstance(seed, bool) and 0 <= int(seed) < SEEDS:
        return int(seed)
    raise MalformedError(
        f"The seed must be a whole number from 0 to {SEEDS - 1}, not {quoted(seed)}."
    )


class Dealer(ABC):
    """Deals by a tile's number alone, so that taking a move back cannot re-roll it."""

    four_chance: float
    tough: bool = False

    def deal(self, board: Board, number: int) -> tuple[int, int]:
        """The (cell, value) of a game's tile `number`; 0 and 1 are the starting tiles."""
        value = 4 if self._draw(2 * number + 1) < self.four_chance * SEEDS else 2
        cells = board.empty_cells
        if number >= STARTING_TILES and self.tough:
            cells = worst_cells(board, value)
        elif number == STARTING_TILES - 1 and board.shape.blocks:
            # Blocks could leave neither starting tile a move.
            cells = [cell for cell in cells if board.place(cell, value).legal_moves]
        return cells[self._draw(2 * number) * len(cells) // SEEDS], value

    def start(self, shape: Shape) -> Board:
        board = empty_board(shape)
        for number in range(STARTING_TILES):
            board = board.place(*self.deal(board, number))
        return board

    @abstractmethod
    def _draw(self, index: int) -> int:
        """A uniformly distributed 32-bit number."""


@dataclass(frozen=True)
class SeededDealer(Dealer):
    seed: int
    four_chance: float
    tough: bool = False

    @cached_property
    def _key(self) -> int:
        return _mix(self.seed ^ 0x9E3779B9)

    def _draw(self, index: int) -> int:
        return _mix(self._key + _mix(index))


def worst_cells(board: Board, value: int) -> list[int]:
    """The empty cells on which that tile leaves the fewest points to be had."""
    points = {cell: _points_in_two_moves(board.place(cell, value)) for cell in board.empty_cells}
    least = min(points.values())
    return [cell for cell in points if points[cell] == least]


def _points_in_two_moves(board: Board) -> int:
    """Added up over every pair of moves, with no new tile between them."""
    return sum(
        first.gained + second.gained
        for first in map(board.slide, board.legal_moves)
        for second in map(first.board.slide, first.board.legal_moves)
    )


def _mix(x: int) -> int:
    """MurmurHash3's 32-bit finalizer."""
    x %= SEEDS
    x = (x ^ x >> 16) * 0x85EBCA6B % SEEDS
    x = (x ^ x >> 13) * 0xC2B2AE35 % SEEDS
    return x ^ x >> 16
