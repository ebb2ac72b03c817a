"""Who leads a round, and the points that add up over a room's rounds."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

Totals = Mapping[int, tuple[int, int]]
"""Points and wins, by seat."""


class Outcome(NamedTuple):
    """How one player has done in a round."""

    seat: int
    score: int
    top_tile: int
    seconds: float | None
    """How long they took to make the winning tile, if they have."""


class Place(NamedTuple):
    rank: int
    """Equals share one."""
    seat: int
    score: int
    top_tile: int
    seconds: float | None
    """To a hundredth."""
    points: int
    """One for playing, and one for each player ranked lower."""


class Total(NamedTuple):
    """One player's line in the tally."""

    rank: int
    seat: int
    points: int
    wins: int


def ranked(outcomes: Iterable[Outcome]) -> list[Place]:
    """Those who made the winning tile, quickest first, and then the others by score."""
    ordered = sorted(outcomes, key=_sort_key)
    ranks = _ranks_of(list(map(_sort_key, ordered)))
    sharing = Counter(ranks)
    places = []
    for rank, (seat, score, top_tile, seconds) in zip(ranks, ordered, strict=True):
        behind = len(ordered) - (rank - 1) - sharing[rank]
        places.append(Place(rank, seat, score, top_tile, seconds and round(seconds, 2), 1 + behind))
    return places


def with_round(totals: Totals, places: Iterable[Place]) -> Totals:
    added = dict(totals)
    for place in places:
        points, wins = added.get(place.seat, (0, 0))
        added[place.seat] = (points + place.points, wins + (place.rank == 1))
    return added


def tally(totals: Totals, listed: Iterable[int]) -> list[Total]:
    """Those of the listed seats who have played, best first."""
    seats = sorted(totals.keys() & listed, key=lambda n: (-totals[n][0], -totals[n][1], n))
    ranks = _ranks_of([totals[seat] for seat in seats])
    return [Total(rank, seat, *totals[seat]) for rank, seat in zip(ranks, seats, strict=True)]


def _ranks_of(merits: Sequence[object]) -> list[int]:
    """For a list that is in order."""
    ranks: list[int] = []
    for place, merit in enumerate(merits):
        ranks.append(ranks[-1] if place and merit == merits[place - 1] else place + 1)
    return ranks


def _sort_key(outcome: Outcome) -> tuple[int, float]:
    return (1, -outcome.score) if outcome.seconds is None else (0, outcome.seconds)
