"""What a room has beyond any match: a title, requests for seats, school terms and past rounds."""

from collections.abc import Mapping
from typing import NamedTuple

from tilefold.core.board import Board
from tilefold.core.rules import Rules
from tilefold.online import events
from tilefold.online.standings import Outcome
from tilefold.online.turn_list import TurnList


class RoundFacts(NamedTuple):
    number: int
    """Counted through all terms."""
    rules: Rules
    start: Board
    began: float
    tries: int | None
    """How many were allowed, if it was open until a date."""


class PlayedRound(NamedTuple):
    facts: RoundFacts
    outcomes: tuple[Outcome, ...]
    """Of those who made a move."""
    games: Mapping[int, TurnList]
    """Each one's best try, by seat."""


class SchoolTerm(NamedTuple):
    first_round: int
    last_round: int
    seats: tuple[int, ...]
    """The seats that its results list."""


class Room(NamedTuple):
    title: str = ""
    locked: bool = False
    closed_at: float | None = None
    visited_at: float = 0
    """When the host was last noted to be there."""
    projector_key: str = ""
    claims: tuple[events.Claimed, ...] = ()
    """Those that the host has yet to answer."""
    claims_made: int = 0
    first_round: int = 1
    """Of the present term."""
    past_terms: tuple[SchoolTerm, ...] = ()
    totals: Mapping[int, tuple[int, int]] = {}
    """Points and wins by seat, from this term's stored rounds, whose places never change."""
    unsaved: tuple[PlayedRound, ...] = ()
    """Rounds before the latest, until the next checkpoint stores them."""

    def claim_of(self, player: str) -> events.Claimed | None:
        return next((claim for claim in self.claims if claim.player == player), None)

    def after(self, event: events.RoomEvent) -> "Room":
        match event:
            case events.Titled(title):
                return self._replace(title=title)
            case events.Locked(locked):
                return self._replace(locked=locked)
            case events.Closed(at):
                return self._replace(closed_at=at, claims=(), projector_key="")
            case events.Visited(at):
                return self._replace(visited_at=at)
            case events.ProjectorLinked(key):
                return self._replace(projector_key=key)
            case events.Claimed(number):
                return self._replace(claims=(*self.claims, event), claims_made=number)
            case events.Unclaimed(number):
                return self._replace(claims=tuple(it for it in self.claims if it.number != number))
