"""The moves that a game turned on. web/coach/moments.js mirrors this file."""

from collections.abc import Sequence
from dataclasses import dataclass

from tilefold.ai.review.grades import ERRORS, Verdict
from tilefold.core.board import Board

_TURNING_POINTS = 3
_SAME_MOMENT = 4
LOST = 0.1
"""With less of a chance than this, the game is already lost."""
_LEAST_FALL = 0.02
_DECISIVE_FALL = 0.1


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


def turning_points(
    verdicts: Sequence[Verdict], errors: dict[int, Board], lost: bool
) -> list[TurningPoint]:
    """The move that lost the game, if one did, and then the costliest others.

    `errors` has the board before each error, by its index in `verdicts`.
    """
    costly = [
        index
        for index in errors
        if verdicts[index].before >= LOST and fall(verdicts[index]) >= _LEAST_FALL
    ]
    costly.sort(key=lambda index: -fall(verdicts[index]))
    lasting = _lasting(verdicts) if lost else set()
    first = next((i for i in costly if i in lasting and fall(verdicts[i]) >= _DECISIVE_FALL), None)
    chosen = [] if first is None else [first]
    for index in costly:
        # Missing the same good move twice in a row is one lesson, not two.
        apart = all(abs(index - other) > _SAME_MOMENT for other in chosen)
        if apart and len(chosen) < _TURNING_POINTS:
            chosen.append(index)
    return [TurningPoint(i + 1, errors[i], verdicts[i], i == first) for i in chosen]


def _lasting(verdicts: Sequence[Verdict]) -> set[int]:
    """The errors on the way to the last goal, half of whose fall was never made up."""
    lasting, peak = set(), 0.0
    for index, verdict in reversed(list(enumerate(verdicts))):
        if verdict.goal != verdicts[-1].goal:
            break
        if verdict.grade in ERRORS and peak < verdict.before - fall(verdict) / 2:
            lasting.add(index)
        peak = max(peak, verdict.before)
    return lasting
