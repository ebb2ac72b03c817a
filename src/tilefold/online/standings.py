"""Who leads a round, and the tally over a room's rounds. Whoever was removed is left out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tilefold.online.match import Match, Outcome


class Place(NamedTuple):
    rank: int
    """Equals share one."""
    outcome: Outcome


class Total(NamedTuple):
    """One player's line in the tally."""

    rank: int
    seat: int
    points: int
    wins: int


def ranked(match: Match, outcomes: Iterable[Outcome]) -> list[Place]:
    """Those who made the winning tile, quickest first, and then the others by score."""
    kept = sorted((o for o in outcomes if not match.seats[o.seat].removed), key=_merit)
    return list(map(Place, _ranks_of(list(map(_merit, kept))), kept))


def _ranks_of(merits: Sequence[object]) -> list[int]:
    """For a list that is in order."""
    ranks: list[int] = []
    for place, merit in enumerate(merits):
        ranks.append(ranks[-1] if place and merit == merits[place - 1] else place + 1)
    return ranks


def tally(match: Match) -> list[Total]:
    """Best first. A round gives a point for playing, and one for each player left behind."""
    points: Counter[int] = Counter()
    wins: Counter[int] = Counter()
    for outcomes in match.history:
        places = ranked(match, outcomes)
        sharing = Counter(place.rank for place in places)
        for rank, outcome in places:
            behind = len(places) - (rank - 1) - sharing[rank]
            points[outcome.seat] += 1 + behind
            wins[outcome.seat] += rank == 1
    seats = sorted(points, key=lambda seat: (-points[seat], -wins[seat], seat))
    ranks = _ranks_of([(points[seat], wins[seat]) for seat in seats])
    return [Total(rank, n, points[n], wins[n]) for rank, n in zip(ranks, seats, strict=True)]


def _merit(outcome: Outcome) -> tuple[int, float]:
    return (1, -outcome.score) if outcome.seconds is None else (0, outcome.seconds)
