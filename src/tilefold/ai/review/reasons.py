"""Why one move was better than another, worked out from the two boards that they leave."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Literal

from tilefold.core.board import Board
from tilefold.core.shapes import Shape

Kind = Literal["stuck", "corner", "merge", "room", "order", "points"]

_HORIZONS = (1, 3, 5)
_CLEAR_RISK = 0.05
# Beyond this many positions, a longer look at the risk costs more than it tells.
_MAX_POSITIONS = 600


@dataclass(frozen=True)
class Reason:
    """`played` and `best` are the same measure, taken after each of the two moves."""

    kind: Kind
    played: float
    best: float
    text: str
    moves: int = 0


def explain(board: Board, move: str, best: str, four_chance: float, loss: float) -> Reason:
    played, better = board.slide(move).board, board.slide(best).board
    if reason := _risk(played, better, four_chance):
        return reason
    top = board.top_tile
    if _cornered(better) and not _cornered(played) and _cornered(board):
        return Reason("corner", top, top, f"It pulls the {top} out of its corner.")
    offered, missed = _best_merge(played), _best_merge(better)
    offered, missed = max(offered, _made(board, move)), max(missed, _made(board, best))
    if missed > offered and missed >= max(16, top / 16):
        return Reason("merge", offered, missed, f"It passes up a merge into {missed}.")
    free, freer = len(played.empty_cells), len(better.empty_cells)
    if freer > free:
        return Reason("room", free, freer, f"Free cells after it: {free}, against {freer}.")
    rough, smoother = _roughness(played), _roughness(better)
    if rough > smoother:
        text = "It puts small tiles beside large ones, where they are hard to merge."
        return Reason("order", rough, smoother, text)
    return Reason("points", round(loss), 0, f"Searching ahead, it scores {loss:,.0f} points less.")


def _risk(played: Board, better: Board, four_chance: float) -> Reason | None:
    odds = _Odds(four_chance)
    for moves in _HORIZONS:
        try:
            risk, lesser = odds.stuck(played, moves), odds.stuck(better, moves)
        except _TooFarError:
            return None
        if risk - lesser >= _CLEAR_RISK:
            when = "at once" if moves == 1 else f"within {moves} moves"
            against = f"{lesser:.0%}" if lesser else "none"
            text = f"It leaves a {risk:.0%} chance of being stuck {when}, against {against}."
            return Reason("stuck", round(risk, 4), round(lesser, 4), text, moves)
    return None


class _TooFarError(Exception):
    pass


class _Odds:
    """Exact chances of being stuck, for a player who then plays only to survive."""

    def __init__(self, four_chance: float) -> None:
        self._tiles = [(tile, p) for tile, p in ((2, 1 - four_chance), (4, four_chance)) if p]
        self._known: dict[tuple[tuple[int, ...], int], float] = {}

    def stuck(self, slid: Board, moves: int) -> float:
        """Within so many moves, counting the one that left this board."""
        empty = slid.empty_cells
        # Each move adds one tile, so a roomier board cannot fill in time.
        if len(empty) > moves:
            return 0.0
        if (slid.cells, moves) not in self._known:
            if len(self._known) > _MAX_POSITIONS:
                raise _TooFarError
            self._known[slid.cells, moves] = sum(
                chance * self._safest(slid.place(cell, tile), moves - 1)
                for cell in empty
                for tile, chance in self._tiles
            ) / len(empty)
        return self._known[slid.cells, moves]

    def _safest(self, board: Board, moves: int) -> float:
        least = 1.0
        for move in board.shape.moves:
            slide = board.slide(move)
            if slide.paths and not (least := min(least, self.stuck(slide.board, moves))):
                break
        return least


@cache
def _neighbours(shape: Shape) -> list[tuple[int, int]]:
    lines = (line for lines in shape.lines.values() for line in lines)
    return [(a, b) for line in lines for a, b in pairwise(line) if a < b]


@cache
def _corners(shape: Shape) -> list[int]:
    counts = Counter(cell for pair in _neighbours(shape) for cell in pair)
    return [cell for cell, count in counts.items() if count == min(counts.values())]


def _cornered(board: Board) -> bool:
    return any(board.cells[cell] == board.top_tile for cell in _corners(board.shape))


def _made(board: Board, move: str) -> int:
    slide = board.slide(move)
    return max((slide.board.cells[cell] for cell in slide.merged), default=0)


def _best_merge(board: Board) -> int:
    return max(_made(board, move) for move in board.shape.moves)


def _roughness(board: Board) -> int:
    """How many doublings apart neighbouring tiles are, in all."""
    pairs = ((board.cells[a], board.cells[b]) for a, b in _neighbours(board.shape))
    return sum(abs(a.bit_length() - b.bit_length()) for a, b in pairs if a and b)
