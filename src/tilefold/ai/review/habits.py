"""The kind of error that a player keeps making. web/coach/habits.js mirrors this file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tilefold.ai.review.grades import Verdict

_RECURS = 3
# Each is a kind of reason. Of two that are as frequent, the earlier is named.
_TEXTS = {
    "corner": "pulled your top tile out of its corner",
    "stray": "passed up putting your top tile in a corner",
    "exposed": "risked being forced out of your corner",
    "unlock": "left your main row or column free to slide",
    "stuck": "took a needless risk of being stuck",
    "merge": "missed making or lining up a merge",
    "room": "left the board more crowded than it had to be",
    "order": "left small tiles beside large ones",
}


@dataclass(frozen=True)
class Habit:
    kind: str
    count: int
    games: int
    """How many of the games it occurs in."""
    text: str


def count_habits(verdicts: Sequence[Verdict]) -> dict[str, int]:
    counts: Counter[str] = Counter(verdict.reason.kind for verdict in verdicts if verdict.reason)
    return {kind: counts[kind] for kind in _TEXTS}


def recurring_habit(games: Sequence[Mapping[str, int]]) -> Habit | None:
    """The most frequent of the habits that occur three times, and in most of the games."""
    habit = None
    for kind, text in _TEXTS.items():
        counts = [game[kind] for game in games if game.get(kind)]
        count = sum(counts)
        if count >= _RECURS and 2 * len(counts) > len(games) and (not habit or count > habit.count):
            habit = Habit(kind, count, len(counts), f"You {text} {count:,} times.")
    return habit
