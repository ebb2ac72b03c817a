"""The moves that a game turned on. web/coach/moments.js mirrors this file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tilefold.ai.review.grades import Verdict
from tilefold.core.board import Board

Cost = Callable[[Board, str, str], float]
"""What an error cost the player, given the board, the best move and the one played."""

_TURNING_POINTS = 3
_CANDIDATES = 16
"""Only so many errors have their cost to the player measured, which is slow."""
_SAME_MOMENT = 4
_LAST_MOVES = 5
_ENDING, _MEASURED_ENDING = 0.2, 0.4
"""An error counts this much in a lost game's last moves, since everyone sees how it ended. The
points lost overrate such an error more than its measured cost does."""
_LEAST_FALL = 0.02
_LARGE_FALL = 0.1
_REAL_CHANCE = 0.05
_DECISIVE_SHARE = 1 / 3


@dataclass(frozen=True)
class TurningPoint:
    turn: int
    """Counted from 1."""
    board: Board
    verdict: Verdict
    decisive: bool = False
    """It cost the next tile: the chance fell far, and the game was lost without its coming back."""


def turning_points(
    verdicts: Sequence[Verdict], errors: dict[int, Board], lost: bool, cost: Cost | None
) -> tuple[list[TurningPoint], TurningPoint | None]:
    """The turning points, and a lost game's last way out.

    `errors` has the board before each error, by its index in `verdicts`.
    """
    ending = len(verdicts) - (_LAST_MOVES if lost else 0)
    costly = _costliest_first(verdicts, errors, ending, cost)
    early = [index for index in costly if index < ending]
    last = [index for index in errors if index >= ending and _was_way_out(verdicts[index:])][-1:]
    decisive = _decisive(verdicts) if lost else set()
    chosen = costly[:1]
    for index in early:
        # Missing the same good move twice in a row is one lesson, not two.
        apart = all(abs(index - other) > _SAME_MOMENT for other in chosen)
        if apart and _has_lesson(verdicts[index]) and len(chosen) < _TURNING_POINTS:
            chosen.append(index)
    blamed = next((index for index in last + chosen[:1] if index in decisive), None)

    def point(index: int) -> TurningPoint:
        return TurningPoint(index + 1, errors[index], verdicts[index], index == blamed)

    return list(map(point, chosen)), point(last[0]) if last else None


def _costliest_first(
    verdicts: Sequence[Verdict], errors: dict[int, Board], ending: int, cost: Cost | None
) -> list[int]:
    # The later an error, the more it puts at risk, and the less time there is to recover.
    costs = {at: verdicts[at].loss * (at + 1) for at in errors if _mattered(verdicts[at])}
    if cost:
        candidates = sorted(costs, key=lambda at: -costs[at])[:_CANDIDATES]
        costs = {at: cost(errors[at], verdicts[at].best, verdicts[at].move) for at in candidates}
    late = _MEASURED_ENDING if cost else _ENDING
    return sorted(costs, key=lambda at: -costs[at] * (late if at >= ending else 1))


def _mattered(verdict: Verdict) -> bool:
    if verdict.before is None or verdict.after is None:
        return True
    return verdict.before >= _REAL_CHANCE and verdict.before - verdict.after >= _LEAST_FALL


def _was_way_out(verdicts: Sequence[Verdict]) -> bool:
    """Whether the first of these moves lost half or more of a real chance, and none came again."""
    verdict, *later = verdicts
    if verdict.before is None or verdict.after is None:
        return verdict.grade != "inaccuracy"
    came_again = any((it.before or 0) >= _REAL_CHANCE for it in later)
    return not came_again and verdict.before >= max(_REAL_CHANCE, 2 * verdict.after)


def _has_lesson(verdict: Verdict) -> bool:
    """Whether an error is large, and has a cause that can be named."""
    named = verdict.reason is not None and verdict.reason.kind != "points"
    return named and verdict.grade != "inaccuracy"


def _decisive(verdicts: Sequence[Verdict]) -> set[int]:
    """The large falls on the way to the last goal, of which not even half was made up."""
    decisive, peak = set(), 0.0
    for index, verdict in reversed(list(enumerate(verdicts))):
        if verdict.goal != verdicts[-1].goal or verdict.before is None or verdict.after is None:
            break
        fall = verdict.before - verdict.after
        large = fall >= max(_LARGE_FALL, _DECISIVE_SHARE * verdict.before)
        if large and peak < verdict.before - fall / 2:
            decisive.add(index)
        peak = max(peak, verdict.before)
    return decisive
