"""The moves that a game turned on. web/coach/moments.js mirrors this file."""

from collections.abc import Sequence
from dataclasses import dataclass

from tilefold.ai.coach.advice import assess
from tilefold.ai.coach.data import Coach
from tilefold.ai.review.grades import Verdict
from tilefold.core.board import Board
from tilefold.core.rules import Rules

_TURNING_POINTS = 3
_SAME_MOMENT = 4
_LAST_MOVES = 5
_ENDGAME = 60
LOST = 0.1
"""With less of a chance than this, the game is already lost, unless its rules are hard."""
_LEAST_FALL = 0.02
_DECISIVE_SHARE = 1 / 3


@dataclass(frozen=True)
class TurningPoint:
    turn: int
    """Counted from 1."""
    board: Board
    verdict: Verdict
    decisive: bool = False
    """It cost the game: the chance fell far, and the game was lost without its coming back."""


def fall(verdict: Verdict) -> float:
    return verdict.before - verdict.after


def hopeless_chance(coach: Coach, rules: Rules) -> float:
    """`LOST`, or less under rules so hard that even a new game has little more of a chance."""
    shape = rules.shape
    new = Board(shape, (2, 2) + (0,) * (shape.cell_count - 2))
    return min(max(assess(coach, new, rules).moves[0].chance / 4, _LEAST_FALL), LOST)


def turning_points(
    verdicts: Sequence[Verdict], errors: dict[int, Board], lost: bool, hopeless: float
) -> tuple[list[TurningPoint], TurningPoint | None]:
    """The turning points, and a lost game's last chance: its costliest error of the last moves.

    `errors` has the board before each error, by its index in `verdicts`. Everyone sees how a game
    ended, so the last chance is a turning point only when no earlier error has more to teach.
    """
    costly = [
        index
        for index in errors
        if verdicts[index].before >= hopeless and fall(verdicts[index]) >= _LEAST_FALL
    ]
    # The later an error, the more it puts at risk, and the less time there is to mend it.
    costly.sort(key=lambda index: -verdicts[index].loss * (index + 1))
    ending = len(verdicts) - (_LAST_MOVES if lost else 0)
    early = [index for index in costly if index < ending]
    last = [index for index in costly if index >= ending][:1]
    decisive = _decisive(verdicts, hopeless) if lost else set()
    leading_up = [index for index in early if lost and index >= len(verdicts) - _ENDGAME]
    named = [index for index in early if _has_cause(verdicts[index])]
    fatal = [index for index in early if index in decisive]
    chosen = (fatal or leading_up or named or last or early)[:1]
    for index in named:
        # Missing the same good move twice in a row is one lesson, not two.
        apart = all(abs(index - other) > _SAME_MOMENT for other in chosen)
        if apart and verdicts[index].grade != "inaccuracy" and len(chosen) < _TURNING_POINTS:
            chosen.append(index)
    blamed = next((index for index in chosen[:1] + last if index in decisive), None)

    def point(index: int) -> TurningPoint:
        return TurningPoint(index + 1, errors[index], verdicts[index], index == blamed)

    return list(map(point, chosen)), point(last[0]) if last else None


def _has_cause(verdict: Verdict) -> bool:
    """Whether an error has a cause that can be named."""
    return verdict.reason is not None and verdict.reason.kind != "points"


def _decisive(verdicts: Sequence[Verdict], least_fall: float) -> set[int]:
    """The large falls on the way to the last goal, of which not even half was made up."""
    decisive, peak = set(), 0.0
    for index, verdict in reversed(list(enumerate(verdicts))):
        if verdict.goal != verdicts[-1].goal:
            break
        large = fall(verdict) >= max(least_fall, _DECISIVE_SHARE * verdict.before)
        if large and peak < verdict.before - fall(verdict) / 2:
            decisive.add(index)
        peak = max(peak, verdict.before)
    return decisive
