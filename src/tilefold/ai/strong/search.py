"""What both engines share, and how deep they look: a move further at a time."""

import math
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

from tilefold.ai.strong.memo import WORK, WORK_LIMIT, Memo

MAX_DEPTH = 32
MAX_SECONDS = 60.0
DEPTH_WORK = 5000
"""How many default budgets an explicit `depth` may spend: a few seconds."""


class DeepeningSearch(NamedTuple):
    """One board's search, whichever engine runs it."""

    gains: Mapping[str, int]
    """The legal moves, and the points that each scores at once."""
    expect: Callable[[str, int], float]
    """The points expected after a move's slide, looking so many more moves ahead."""
    memo: Memo
    budget: int
    """The work, in the engine's own unit, of a millisecond or less."""
    growth: float
    """About how many times more work one more move of depth takes."""


def deepen(
    search: DeepeningSearch, moves: list[str], depth: int, limit: int
) -> dict[str, float] | None:
    """The moves' values at `depth`, or None if the total work passed `limit` first."""
    search.memo.counts[WORK_LIMIT] = limit
    values = {move: search.gains[move] + search.expect(move, depth - 1) for move in moves}
    return values if search.memo.counts[WORK] <= limit else None


def without_limit(search: DeepeningSearch, depth: int) -> dict[str, float]:
    return deepen(search, list(search.gains), depth, 1 << 62) or {}


def within_budget(search: DeepeningSearch) -> dict[str, float]:
    """The default where there is no network. It counts work, so its answers repeat."""
    values = without_limit(search, 2)
    spent = last_step = int(search.memo.counts[WORK])
    for depth in range(3, MAX_DEPTH + 1):
        if len(values) < 2 or spent + search.growth * last_step > search.budget:
            break
        deeper = deepen(search, list(values), depth, 4 * search.budget)
        if deeper is None:
            break
        values = deeper
        last_step = int(search.memo.counts[WORK]) - spent
        spent += last_step
    return values


def within_limits(
    search: DeepeningSearch, depth: int | None, seconds: float | None
) -> dict[str, float]:
    """Every move to the same depth: the deepest that is finished within both limits."""
    deadline = time.monotonic() + (seconds or math.inf)
    most_work = math.inf if seconds else DEPTH_WORK * search.budget
    values = without_limit(search, 1)
    reached = 1
    stride = search.budget
    while reached < (depth or MAX_DEPTH):
        spent = int(search.memo.counts[WORK])
        if spent > most_work or time.monotonic() > deadline:
            break
        # A kernel cannot read the clock, so it works in stretches. The memo keeps most of what an
        # unfinished stretch found; growing ones make up for the rest.
        started = time.monotonic()
        limit = int(min(spent + stride, most_work))
        if deeper := deepen(search, list(values), reached + 1, limit):
            values = deeper
            reached += 1
        elif deadline - time.monotonic() > 4 * (time.monotonic() - started):
            stride *= 2
        else:
            stride = max(stride // 2, search.budget)
    return values
