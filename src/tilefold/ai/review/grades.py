"""How much a move lost, and what to call that."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tilefold.ai.coach.advice import Advice, rounded
from tilefold.ai.coach.network import DESIGNS
from tilefold.ai.review.reasons import Reason

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder", "forced"]
ERRORS = ("inaccuracy", "mistake", "blunder")

# The least share of the best move's value that a move must lose to earn each grade.
_THRESHOLDS: tuple[tuple[float, Grade], ...] = (
    (0.25, "blunder"),
    (0.12, "mistake"),
    (0.05, "inaccuracy"),
)
_TIE = 0.0001
# In a game's last moves, one small merge is a large share of the little that is left.
_TRIFLE = 4
# Added to what was at stake, so that a few trifles in a very short game do not mark it down.
_BENEFIT_OF_DOUBT = 0.5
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
    stake: float = 0
    """The share that the worst legal move would have lost."""


def judge(advice: Advice, size: str, score: int, move: str) -> Verdict:
    """Compare a move with the best one, before the new tile falls."""
    best = advice.moves[0]
    played = next(option for option in advice.moves if option.move == move)
    # On 4x4 a small value means a game as good as lost, where no move can cost much.
    whole = max(best.value, DESIGNS["4x4"].prize if size == "4x4" else 1)
    losses = {option.move: max(best.value - option.value, 0) for option in advice.moves}
    ties = abs(best.value - played.value) <= _TIE * best.value
    return Verdict(
        move=move,
        best=best.move,
        grade="forced" if len(losses) == 1 else "best" if ties else _grade(losses[move], whole),
        outlook=rounded(score + best.value, 1),
        loss=rounded(losses[move], 1),
        share=rounded(losses[move] / whole, 5),
        sound=tuple(other for other, loss in losses.items() if _grade(loss, whole) == "good"),
        goal=advice.goal,
        before=best.chance,
        after=played.chance,
        stake=rounded(max(losses.values()) / whole, 5),
    )


def _grade(loss: float, whole: float) -> Grade:
    for share, grade in _THRESHOLDS:
        if loss > max(share * whole, _TRIFLE):
            return grade
    return "good"


def accuracy(verdicts: Sequence[Verdict]) -> float:
    """From 0 to 100: how much of what was at stake was kept. The five costliest moves then take
    up to half.
    """
    at_stake = _BENEFIT_OF_DOUBT + sum(verdict.stake for verdict in verdicts)
    kept = 1 - sum(verdict.share for verdict in verdicts) / at_stake
    costs = (verdict.loss / verdict.outlook for verdict in verdicts if verdict.loss)
    worst = sum(heapq.nlargest(_WORST, costs)) / _WORST
    return rounded(100 * kept * (1 - worst / 2), 1)
