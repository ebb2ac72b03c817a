"""How much a move lost, and what to call that."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from tilefold.ai.line_search import line_search
from tilefold.ai.player import rank_moves
from tilefold.ai.review.reasons import Reason
from tilefold.ai.search import within_limits
from tilefold.core.board import Board

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder", "forced"]
ERRORS = ("inaccuracy", "mistake", "blunder")

# The least share of the best move's value that a move must lose to earn each grade.
_THRESHOLDS: tuple[tuple[float, Grade], ...] = (
    (0.2, "blunder"),
    (0.06, "mistake"),
    (0.015, "inaccuracy"),
)
_TIE = 0.0001
_DOUBT = 2
# In a game's last moves, one small merge is a large share of the little that is left.
_TRIFLE = 4
_HALF_MARKS = 0.002
_WORST = 5


@dataclass(slots=True)
class Verdict:
    move: str
    best: str
    grade: Grade
    outlook: float
    """The final score to expect, had the best move been played."""
    loss: float
    """The points of that which the move gave up."""
    share: float
    """The same, as a share of the points still to be had."""
    sound: tuple[str, ...]
    """The moves that would not have been errors."""
    reason: Reason | None = None


def judge(board: Board, score: int, move: str, four_chance: float) -> Verdict:
    """Compare a move with the best one, before the new tile falls."""
    values = dict(rank_moves(board, four_chance))
    best, most = next(iter(values.items()))
    losses = {other: most - value for other, value in values.items()}
    is_best = losses[move] <= _TIE * most
    if board.shape.size == "4x4" and not is_best:
        losses = _confirmed(losses, most, board, four_chance)
    loss = losses[move]
    return Verdict(
        move=move,
        best=best,
        grade="forced" if len(values) == 1 else "best" if is_best else _grade(loss, most),
        outlook=round(score + most, 1),
        loss=round(loss, 1),
        share=round(loss / most, 5) if loss else 0.0,
        sound=tuple(other for other in losses if _grade(losses[other], most) == "good"),
    )


def _confirmed(
    losses: dict[str, float], most: float, board: Board, four_chance: float
) -> dict[str, float]:
    """The 4x4 network learned from its own tidy games, and undervalues the boards that people
    make. So a loss counts only as far as the rule-of-thumb search, which has no habits, sees it.
    """
    second = within_limits(line_search(board, four_chance), depth=2, seconds=None)
    favourite = second[next(iter(losses))]
    return {
        move: min(loss, _DOUBT * most * max(0.0, 1 - second[move] / favourite) if favourite else 0)
        for move, loss in losses.items()
    }


def _grade(loss: float, most: float) -> Grade:
    for share, grade in _THRESHOLDS:
        if loss > max(share * most, _TRIFLE):
            return grade
    return "good"


def accuracy(verdicts: Sequence[Verdict]) -> float:
    """From 0 to 100, by the usual move; the five costliest moves then take up to half."""
    choices = [verdict for verdict in verdicts if verdict.grade != "forced"]
    if not choices:
        return 100.0
    usual = fmean(1 / (1 + verdict.share / _HALF_MARKS) for verdict in choices)
    costs = (verdict.loss / verdict.outlook for verdict in choices if verdict.loss)
    worst = sum(heapq.nlargest(_WORST, costs)) / _WORST
    return round(100 * usual**2 * (1 - worst / 2), 1)
