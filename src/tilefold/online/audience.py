"""Those who follow a match from this process. They hear of a change only once it is stored."""

from collections import defaultdict
from collections.abc import Iterator, Set
from typing import Protocol

from tilefold.core.errors import MalformedError
from tilefold.online.events import Event, Moved, Restarted, Started
from tilefold.online.match import Match
from tilefold.online.requests import OutOfStepError, Why


class Visitor(Protocol):
    """A connection."""

    player: str
    is_passive: bool
    """It only listens, and its player does not count as present."""

    def see_match(self, match: Match, refusal: Why | None) -> None:
        """In answer to a request."""

    def see_change(self, match: Match) -> None:
        """After anything but a move."""

    def see_move(self, number: int, moved: Moved) -> None: ...
    def see_away(self, seats: Set[int]) -> None: ...
    def see_error(self, detail: str) -> None: ...
    def disconnect(self, code: str) -> None: ...


class Audience:
    def __init__(self) -> None:
        self.arriving: set[Visitor] = set()
        """Connected, but told of nothing until they have had their first answer."""
        self._by_player: dict[str, set[Visitor]] = {}

    def __bool__(self) -> bool:
        return bool(self._by_player)

    def __iter__(self) -> Iterator[Visitor]:
        return (visitor for visitors in self._by_player.values() for visitor in visitors)

    def __contains__(self, visitor: Visitor) -> bool:
        return visitor in self._by_player.get(visitor.player, ())

    def discard(self, visitor: Visitor) -> None:
        self.arriving.discard(visitor)
        if visitor in self:
            self._by_player[visitor.player].remove(visitor)
            if not self._by_player[visitor.player]:
                del self._by_player[visitor.player]

    def disconnect_all(self, code: str) -> None:
        for visitor in [*self, *self.arriving]:
            visitor.disconnect(code)
        self._by_player.clear()
        self.arriving.clear()

    def answer(self, match: Match, visitor: Visitor, trouble: Exception | None) -> None:
        if visitor in self.arriving:
            self.arriving.remove(visitor)
            # A watcher would learn a daily game's tiles, or the names in a paired race.
            if match.policy.is_private and match.seat_of(visitor.player) is None:
                return visitor.disconnect("unknown")
            self._by_player.setdefault(visitor.player, set()).add(visitor)
        if visitor not in self:
            return None
        if isinstance(trouble, MalformedError):
            return visitor.see_error(str(trouble))
        return visitor.see_match(
            match, trouble.why if isinstance(trouble, OutOfStepError) else None
        )

    def tell_moves(self, before: Match, after: Match, events: list[Event]) -> None:
        """Moves on a board that they have not been shown are left to the change that follows."""
        restarted = set()
        by_seat: dict[int | None, list[Visitor]] = defaultdict(list)
        for player, visitors in self._by_player.items():
            if (seat := before.seat_of(player)) == after.seat_of(player):
                by_seat[seat] += visitors
        for event in events:
            if isinstance(event, Started):
                return
            if isinstance(event, Restarted):
                restarted.add(event.seat)
            elif isinstance(event, Moved) and event.seat not in restarted:
                number = event.number or before.seats[event.seat].number + 1
                for visitor in self if before.policy.all_hear_moves else by_seat[event.seat]:
                    visitor.see_move(number, event)

    def tell_change(self, match: Match) -> None:
        for visitor in self:
            visitor.see_change(match)

    def tell_who_is_away(self, seats: Set[int]) -> None:
        for visitor in self:
            visitor.see_away(seats)
