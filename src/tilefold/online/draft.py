"""The next row of a journal, while it is being decided."""

from collections.abc import Callable, Set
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
    def __init__(self, match: Match, away_from: Callable[[Match], Set[int]]) -> None:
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
                away = self._away_from(self.match)
                self.take(referee.seat_guest(self.match, visitor.player, away))
            self.answers.append((visitor, None))
            return
        try:
            if isinstance(request, Move) and request.expires is not None and now > request.expires:
                raise OutOfStepError
            happened = self.take(referee.decide(self.match, visitor.player, request, at))
        except (OutOfStepError, MalformedError) as trouble:
            self.answers.append((visitor, trouble))
        else:
            # In a room, not every change is told to whoever asked for it.
            if not happened or (self.match.policy.has_host and not isinstance(request, Move)):
                self.answers.append((visitor, None))

    def start_if_agreed(self, now: float) -> None:
        if not self.match.in_play:
            self.take(referee.start_if_agreed(self.match, self._away_from(self.match), now))
