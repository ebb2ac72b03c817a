"""How deep a network's search goes by default: for as long as the best move is in doubt.

It counts work and never reads the clock, so its answers repeat.
"""

from collections.abc import Mapping
from typing import NamedTuple

from tilefold.ai.strong.memo import WORK
from tilefold.ai.strong.search import MAX_DEPTH, DeepeningSearch, deepen, without_limit

REACH = 4
"""A move more than so many doubts behind the best is not looked at any deeper."""
LEAST_DOUBT = 0.003
"""As a share of the best value. Values that have not moved may still be wrong."""
FADING = 0.5
"""The share of the doubt that is left after a further move of depth has changed nothing."""
MOST_WORK = 200_000
"""About a twentieth of a second. A step that has begun may take it to twice as much."""


class DoubtBudget(NamedTuple):
    """The work, in empty cells tried, that is worth spending on a doubtful choice."""

    for_a_point: float = 0.0
    for_everything: float = 0.0
    """For a doubt as large as the best value."""


def until_settled(search: DeepeningSearch, budget: DoubtBudget, most_work: int) -> dict[str, float]:
    """The doubt is how far the last step moved the two leading values."""
    before, values = without_limit(search, 1), without_limit(search, 2)
    spent = last_step = int(search.memo.counts[WORK])
    moved = 0.0
    for depth in range(3, MAX_DEPTH + 1):
        leaders = sorted(values, key=values.__getitem__, reverse=True)[:2]
        best, second = values[leaders[0]], values[leaders[-1]]
        moved = max(FADING * moved, *(abs(values[move] - before[move]) for move in leaders))
        doubt = moved + LEAST_DOUBT * best
        at_stake = doubt - (best - second) / REACH
        worth = at_stake * (budget.for_a_point + budget.for_everything / max(best, 1))
        if len(leaders) < 2 or last_step >= worth or spent + search.growth * last_step > most_work:
            break
        deeper = _deepen_leaders(search, values, best - REACH * doubt, depth, 2 * most_work)
        if deeper is None:
            break
        before |= {move: values[move] for move in deeper}
        values |= deeper
        last_step = int(search.memo.counts[WORK]) - spent
        spent += last_step
    return values


def _deepen_leaders(
    search: DeepeningSearch, values: Mapping[str, float], floor: float, depth: int, limit: int
) -> dict[str, float] | None:
    leading = [move for move in values if values[move] >= floor]
    deeper = deepen(search, leading, depth, limit)
    if deeper is None:
        return None
    # When the leaders fall, a move that was left behind must not win on its shallower value.
    revived = [move for move in values if max(deeper.values()) <= values[move] < floor]
    rest = deepen(search, revived, depth, limit)
    return None if rest is None else deeper | rest
