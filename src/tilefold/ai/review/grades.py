"""How much a move lost, and what to call that."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from tilefold.ai.player import rank_moves
from tilefold.ai.review.reasons import Reason
from tilefold.core.board import Board

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder", "forced"]
ERRORS = ("inaccuracy", "mistake", "blunder")

# The least share of the best move's value that a move must lose to earn each grade.
_THRESHOLDS: tuple[tuple[float, Grade], ...] = (
    (0.2, "blunder"),
    (0.06, "mistake"),
    (0.015, "inaccuracy"),
    (0.0001, "good"),
)
# In a game's last moves, one small merge is a large share of the little that is left.
_TRIFLE = 4
_HALF_MARKS = 0.005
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
    loss = most - values[move]
    return Verdict(
        move=move,
        best=best,
        grade="forced" if len(values) == 1 else _grade(loss, most),
        outlook=round(score + most, 1),
        loss=round(loss, 1),
        share=round(loss / most, 5) if loss else 0.0,
        sound=tuple(m for m, value in values.items() if _grade(most - value, most) not in ERRORS),
    )


def _grade(loss: float, most: float) -> Grade:
    grade = next((grade for share, grade in _THRESHOLDS if loss > share * most), "best")
    return "good" if grade in ERRORS and loss <= _TRIFLE else grade


def accuracy(verdicts: Sequence[Verdict]) -> float:
    """From 0 to 100: the usual move's marks, cut by up to half for the five costliest moves."""
    choices = [verdict for verdict in verdicts if verdict.grade != "forced"]
    if not choices:
        return 100.0
    usual = fmean(1 / (1 + verdict.share / _HALF_MARKS) for verdict in choices)
    costs = (verdict.loss / verdict.outlook for verdict in choices if verdict.loss)
    worst = sum(heapq.nlargest(_WORST, costs)) / _WORST
    return round(100 * usual * (1 - worst / 2), 1)
