"""The computer player: picks the engine for a board and ranks its moves."""

import threading
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefold.ai.caution import with_caution
from tilefold.ai.line_search import line_search
from tilefold.ai.network import LAYOUTS, Layout
from tilefold.ai.network_search import network_search
from tilefold.ai.search import MAX_DEPTH, MAX_SECONDS, Search, within_budget, within_limits
from tilefold.ai.weights import SHIPPED, read_for_play, weights_path
from tilefold.core.board import Board
from tilefold.core.errors import MalformedError, quoted
from tilefold.core.rules import check_four_chance


class RankedMove(NamedTuple):
    move: str
    value: float
    """The points expected from here on, this move's included, or the best estimate of them."""


class Player:
    """Plays with the weights in a folder, or the shipped ones, read when first needed."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or SHIPPED
        self._weights: dict[str, NDArray[np.int16]] = {}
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

        By default the search takes under a millisecond on average, and always gives the same
        answer. `depth` (1 to 32 moves) or `seconds` (up to 60) searches every move that deep or
        that long; with both, it stops at the first reached. With `depth` alone it stops deepening
        after a few seconds' work.
        """
        if not isinstance(board, Board):
            raise MalformedError(f"Moves are ranked on a Board.parse(...), not {quoted(board)}.")
        four_chance = check_four_chance(four_chance)
        check_limits(depth, seconds)
        search = self._search(board, four_chance)
        if not search.gains:
            return []
        if depth is None and seconds is None:
            values = within_budget(search)
        else:
            values = within_limits(search, depth, seconds)
        values = with_caution(values, board, four_chance)
        return sorted(map(RankedMove._make, values.items()), key=lambda ranked: -ranked.value)

    def _search(self, board: Board, four_chance: float) -> Search:
        layout = LAYOUTS.get(board.shape.size)
        if layout and (search := network_search(board, four_chance, layout, self._load(layout))):
            return search
        return line_search(board, four_chance)

    def _load(self, layout: Layout) -> NDArray[np.int16]:
        with self._loading[layout.size]:
            if layout.size not in self._weights:
                path = weights_path(self._folder, layout)
                self._weights[layout.size] = read_for_play(path, layout)
            return self._weights[layout.size]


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


rank_moves = Player().rank_moves


def warm_up() -> None:
    """Load and compile everything, so that no later `rank_moves` has to."""
    for text in ("2,0,0,0/0,0,0,0/0,0,0,0/0,0,0,2", "2,0,0/0,0,0/0,0,2", "2,0/0,2"):
        rank_moves(Board.parse(text))
