"""The next row of a journal, while it is being decided."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from tilefold.core.errors import MalformedError
from tilefold.online import referee
from tilefold.online.audience import Visitor
from tilefold.online.events import Event
from tilefold.online.match import Match
from tilefold.online.requests import Move, OutOfStepError, Request


class Asked(NamedTuple):
    visitor: Visitor
    request: Request | None
    """None on connecting."""
    at: float


class Draft:
    def __init__(self, match: Match, away_from: Callable[[Match], Mapping[int, float]]) -> None:
        """`away_from` gives the seats that are not connected, each with the time since when."""
        self.match = match
        """As it will be once the events are stored."""
        self.events: list[Event] = []
        self.answers: list[tuple[Visitor, Exception | None]] = []
        """Who needs an answer of their own, and why they were refused if they were."""
        self._away_from = away_from

    def take(self, happened: list[Event]) -> bool:
        for event in happened:
            self.match = self.match.after(event)
        self.events += happened
        return bool(happened)

    def consider(self, asked: Asked, now: float) -> None:
        visitor, request, at = asked
        self.take(referee.tick(self.match, at))
        if request is None:
            if self.match.policy.is_head_to_head:
                away = self._away_from(self.match).keys()
                self.take(referee.seat_guest(self.match, visitor.player, away))
            self.answers.append((visitor, None))
            return
        try:
            if isinstance(request, Move) and request.expires is not None and now > request.expires:
                raise OutOfStepError
            away = self._away_from(self.match).keys()
            happened = self.take(referee.decide(self.match, visitor.player, request, at, away))
        except (OutOfStepError, MalformedError) as trouble:
            self.answers.append((visitor, trouble))
        else:
            # In a room, not every change is told to whoever asked for it.
            if not happened or (self.match.policy.has_host and not isinstance(request, Move)):
                self.answers.append((visitor, None))

    def follow_attendance(self, now: float) -> None:
        self.take(referee.follow_attendance(self.match, self._away_from(self.match), now))
