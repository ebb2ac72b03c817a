"""How much a move lost, and what to call that."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tilefold.ai.coach.advice import Assessment, Option, rounded
from tilefold.ai.coach.network import DESIGNS
from tilefold.ai.review.reasons import Reason

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder", "forced"]
ERRORS = ("inaccuracy", "mistake", "blunder")

# The least share of the best move's value that a move must lose to earn each grade.
_THRESHOLDS: tuple[tuple[float, Grade], ...] = (
    (0.25, "blunder"),
    (0.13, "mistake"),
    (0.05, "inaccuracy"),
)
_TIE = 0.0001
# In a game's last moves, one small merge is a large share of the little that is left.
_NEGLIGIBLE_LOSS = 4
# So that a few small losses in a very short game do not mark it down.
_ADDED_STAKE = 0.5
_WORST = 5
_MOST_RAISED = 6


@dataclass(frozen=True)
class EndgameChances:
    """With the best play, of making a new `tile`, as the strong player's solved endgames give."""

    tile: int
    before: float
    after: float | None
    exact: bool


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
    """The next tile, which the two chances are of."""
    before: float | None = None
    """This player's chance, had the best move been played. None where that is not known."""
    after: float | None = None
    """The same after the move played, before the new tile."""
    stake: float = 0
    """The share that the worst legal move would have lost."""
    better: tuple[str, ...] = ()
    """For an error: the sound moves, and others that lose under half as much value and chance."""
    endgame: EndgameChances | None = None


def judge(assessment: Assessment, size: str, score: int, move: str) -> Verdict:
    """Compare a move with the best one, before the new tile falls."""
    best = assessment.moves[0]
    played = next(option for option in assessment.moves if option.move == move)
    whole = _whole(best.value, size)
    losses = {option.move: max(best.value - option.value, 0) for option in assessment.moves}
    ties = abs(best.value - played.value) <= _TIE * best.value
    grade = "forced" if len(losses) == 1 else "best" if ties else _grade(losses[move], whole)
    sound = tuple(other for other, loss in losses.items() if _grade(loss, whole) == "good")
    better = (
        it.move for it in assessment.moves if it.move in sound or _halves_the_loss(it, played, best)
    )
    return Verdict(
        move=move,
        best=best.move,
        grade=grade,
        outlook=rounded(score + best.value, 1),
        loss=rounded(losses[move], 1),
        share=rounded(losses[move] / whole, 5),
        sound=sound,
        goal=assessment.goal,
        before=best.chance,
        after=played.chance,
        stake=rounded(max(losses.values()) / whole, 5),
        better=tuple(better) if grade in ERRORS else (),
    )


def _halves_the_loss(other: Option, played: Option, best: Option) -> bool:
    """Whether it loses under half as much as the move played, in points and in chance."""
    keeps_points = other.value > (played.value + best.value) / 2
    return keeps_points and (other.chance or 0) >= ((played.chance or 0) + (best.chance or 0)) / 2


def _whole(best: float, size: str) -> float:
    """What a loss is a share of. On 4x4 a small value means a game as good as lost, where a move
    cannot cost much; but one that throws away most of what is left is still a mistake.
    """
    return max(best, min(DESIGNS["4x4"].prize, _MOST_RAISED * best) if size == "4x4" else 0, 1)


def _grade(loss: float, whole: float) -> Grade:
    for share, grade in _THRESHOLDS:
        if loss > max(share * whole, _NEGLIGIBLE_LOSS):
            return grade
    return "good"


def accuracy(verdicts: Sequence[Verdict]) -> float:
    """From 0 to 100: how much of what was at stake was kept. The five costliest moves then take
    up to half.
    """
    at_stake = _ADDED_STAKE + sum(verdict.stake for verdict in verdicts)
    kept = 1 - sum(verdict.share for verdict in verdicts) / at_stake
    costs = (verdict.loss / verdict.outlook for verdict in verdicts if verdict.loss)
    worst = sum(heapq.nlargest(_WORST, costs)) / _WORST
    return rounded(100 * kept * (1 - worst / 2), 1)
