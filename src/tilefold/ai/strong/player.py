"""The computer player: picks the engine for a board and ranks its moves."""

import threading
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.strong.doubt import MOST_WORK, until_settled
from tilefold.ai.strong.endgames.odds import Odds, odds_on
from tilefold.ai.strong.endgames.tables import FILE_NAME, Table, load_tables
from tilefold.ai.strong.endgames.values import values_of
from tilefold.ai.strong.exact.values import exact_values, is_solvable
from tilefold.ai.strong.layouts import LAYOUTS, Layout
from tilefold.ai.strong.line_search import line_search
from tilefold.ai.strong.network import new_network
from tilefold.ai.strong.network_search import network_search
from tilefold.ai.strong.search import MAX_DEPTH, MAX_SECONDS, within_budget, within_limits
from tilefold.ai.strong.weights import SHIPPED, read_for_play, weights_path
from tilefold.core.board import Board
from tilefold.core.errors import MalformedError, quoted
from tilefold.core.rules import check_four_chance
from tilefold.core.shapes import shape_with_rows, with_blocks

_Loaded = tuple[Layout, NDArray[np.int16]]
_TRANSPOSED = {"left": "up", "up": "left", "right": "down", "down": "right"}


class RankedMove(NamedTuple):
    move: str
    value: float
    """The points expected from here on, this move's included, or the best estimate of them."""


class Ranking(NamedTuple):
    moves: list[RankedMove]
    odds: Odds | None

    def to_dict(self) -> dict[str, object]:
        moves = {"moves": [entry._asdict() for entry in self.moves]}
        return moves | ({"endgame": self.odds._asdict()} if self.odds else {})


class StrongPlayer:
    """Plays with the weights in a folder, or the shipped ones, read when first needed."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or SHIPPED
        self._networks: dict[str, _Loaded | None] = {}
        self._tables: dict[int, Table] = {}
        self._loading = {size: threading.Lock() for size in LAYOUTS}

    def rank_moves(
        self,
        board: Board,
        four_chance: float = 0.1,
        *,
        depth: int | None = None,
        seconds: float | None = None,
    ) -> list[RankedMove]:
        """The legal moves, best first; empty when stuck.

        By default the search goes on while the best move is in doubt, and always gives the same
        answer. `depth` (1 to 32 moves) or `seconds` (up to 60) searches every move that deep or
        that long; with both, it stops at the first reached. With `depth` alone it stops deepening
        after a few seconds' work. Without `depth`, a crowded 4x4 endgame is solved instead, and
        so is a board of up to eight cells.
        """
        return self.advise(board, four_chance, depth=depth, seconds=seconds).moves

    def advise(
        self,
        board: Board,
        four_chance: float = 0.1,
        *,
        depth: int | None = None,
        seconds: float | None = None,
        most_work: int = MOST_WORK,
    ) -> Ranking:
        """`rank_moves`, with the chances behind the ranking where an endgame was solved."""
        if not isinstance(board, Board):
            raise MalformedError(f"Moves are ranked on a Board.parse(...), not {quoted(board)}.")
        four_chance = check_four_chance(four_chance)
        check_limits(depth, seconds)
        if _is_tall(board):
            ranked = self._advise(_transposed(board), four_chance, depth, seconds, most_work).moves
            return Ranking([RankedMove(_TRANSPOSED[move], value) for move, value in ranked], None)
        return self._advise(board, four_chance, depth, seconds, most_work)

    def _advise(
        self,
        board: Board,
        four_chance: float,
        depth: int | None,
        seconds: float | None,
        most_work: int,
    ) -> Ranking:
        if not board.legal_moves:
            return Ranking([], None)
        if depth is None and is_solvable(board):
            return Ranking(_best_first(exact_values(board, four_chance)), None)
        search, odds, budget = None, None, None
        if not board.shape.blocks and (loaded := self._load(board.shape.size)):
            layout, weights = loaded
            network = new_network(layout, weights)
            search = network_search(board, four_chance, layout, network)
            budget = search and layout.doubt_budget
            if layout.size == "4x4" and depth is None:
                odds = odds_on(board, four_chance, network, self._load_tables)
        search = search or line_search(board, four_chance)
        if odds:
            values = values_of(board, odds, within_limits(search, 2, None))
        elif depth is None and seconds is None:
            values = until_settled(search, budget, most_work) if budget else within_budget(search)
        else:
            values = within_limits(search, depth, seconds)
        return Ranking(_best_first(values), odds)

    def load_all(self) -> None:
        self._load_tables()
        for size in LAYOUTS:
            self._load(size)

    def _load_tables(self) -> dict[int, Table]:
        """A folder of weights need not have tables of its own."""
        with self._loading["4x4"]:
            if not self._tables:
                own = self._folder / FILE_NAME
                self._tables = load_tables(own if own.exists() else SHIPPED / FILE_NAME)
            return self._tables

    def _load(self, size: str) -> _Loaded | None:
        """None if the size has no network. A folder must have its own for a square."""
        if size not in LAYOUTS:
            return None
        with self._loading[size]:
            if size not in self._networks:
                own = LAYOUTS[size].side or weights_path(self._folder, size).exists()
                folder = self._folder if own else SHIPPED
                exists = own or weights_path(folder, size).exists()
                self._networks[size] = read_for_play(folder, size) if exists else None
            return self._networks[size]


def _best_first(values: Mapping[str, float]) -> list[RankedMove]:
    return sorted(map(RankedMove._make, values.items()), key=lambda entry: -entry.value)


def _is_tall(board: Board) -> bool:
    rows = board.shape.row_lengths
    return len(rows) > rows[0] and len(set(rows)) == 1


def _transposed(board: Board) -> Board:
    columns = board.shape.row_lengths[0]
    order = sorted(range(len(board.cells)), key=lambda cell: cell % columns)
    blocks = [order.index(cell) for cell in board.shape.blocks]
    shape = with_blocks(shape_with_rows([len(board.rows)] * columns), blocks)
    return Board(shape, tuple(board.cells[cell] for cell in order))


def check_limits(depth: object, seconds: object) -> None:
    if depth is not None and not (type(depth) is int and 1 <= depth <= MAX_DEPTH):
        raise MalformedError(
            f"The depth must be a whole number from 1 to {MAX_DEPTH}, not {quoted(depth)}."
        )
    if seconds is not None and (
        isinstance(seconds, bool)
        or not (isinstance(seconds, int | float) and 0 < seconds <= MAX_SECONDS)
    ):
        raise MalformedError(
            f"The seconds must be above 0 and at most {MAX_SECONDS:g}, not {quoted(seconds)}."
        )


_shipped = StrongPlayer()
rank_moves, advise = _shipped.rank_moves, _shipped.advise


def warm_up() -> None:
    """Load and compile everything, so that no later `rank_moves` has to."""
    # Unpacking comes before compiling, so that their peaks of memory do not add up.
    _shipped.load_all()
    for text in (
        "2,0,0,0/0,0,0,0/0,0,0,0/0,0,0,2",
        "8192,4096,2048,1024/512,256,0,0/0,0,0,0/0,0,0,2",
        "32768,16384,8192,4096/256,512,1024,2048/128,64,32,16/0,4,4,8",
        "2,0,0/0,0,0/0,0,2",
        "2,0,0,0/0,0,0,0/0,0,0,2",
        "2,0,0,0/0,0,0,2",
        "2,0,0,0,0/0,0,0,0,2",
    ):
        rank_moves(Board.parse(text))
