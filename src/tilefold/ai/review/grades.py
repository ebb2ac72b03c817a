"""How much a move lost, and what to call that."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tilefold.ai.coach.advice import Advice, Option, rounded
from tilefold.ai.review.reasons import Reason

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder", "forced"]
ERRORS = ("inaccuracy", "mistake", "blunder")

# The least share of the best move's value that a move must lose to earn each grade.
_THRESHOLDS: tuple[tuple[float, Grade], ...] = (
    (0.2, "blunder"),
    (0.06, "mistake"),
    (0.015, "inaccuracy"),
)
_TIE = 0.0001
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
    goal: int = 0
    """The tile that the two chances are of."""
    before: float = 0
    """A careful player's chance, had the best move been played."""
    after: float = 0
    """The same after the move played, before the new tile."""


def judge(advice: Advice, score: int, move: str) -> Verdict:
    """Compare a move with the best one, before the new tile falls."""
    best = advice.moves[0]
    played = next(option for option in advice.moves if option.move == move)
    loss = max(best.value - played.value, 0)
    grade = "best" if abs(best.value - played.value) <= _TIE * best.value else _grade(played, best)
    return Verdict(
        move=move,
        best=best.move,
        grade="forced" if len(advice.moves) == 1 else grade,
        outlook=rounded(score + best.value, 1),
        loss=rounded(loss, 1),
        share=rounded(loss / best.value, 5) if loss else 0.0,
        sound=tuple(option.move for option in advice.moves if _grade(option, best) == "good"),
        goal=advice.goal,
        before=best.chance,
        after=played.chance,
    )


def _grade(option: Option, best: Option) -> Grade:
    for share, grade in _THRESHOLDS:
        if best.value - option.value > max(share * best.value, _TRIFLE):
            return grade
    return "good"


def accuracy(verdicts: Sequence[Verdict]) -> float:
    """From 0 to 100, by the usual move; the five costliest moves then take up to half."""
    choices = [verdict for verdict in verdicts if verdict.grade != "forced"]
    if not choices:
        return 100.0
    usual = sum(1 / (1 + verdict.share / _HALF_MARKS) for verdict in choices) / len(choices)
    costs = (verdict.loss / verdict.outlook for verdict in choices if verdict.loss)
    worst = sum(heapq.nlargest(_WORST, costs)) / _WORST
    return rounded(100 * usual * usual * (1 - worst / 2), 1)
