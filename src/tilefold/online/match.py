"""The state of a match, as its events leave it. It never changes, so a draft costs nothing."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from tilefold.core.board import Board, empty_board
from tilefold.core.record import Record, write_record
from tilefold.core.rules import Rules
from tilefold.online.events import Ended, Event, Joined, Kind, Moved, Offered, Opened, Started
from tilefold.online.turn_list import TurnList


class Seat(NamedTuple):
    player: str
    board: Board
    secret: str = ""
    score: int = 0
    number: int = 0
    """Of the latest move, counting those that slid nothing."""
    turns: TurnList = TurnList()
    wins: int = 0
    offers: bool = False

    @property
    def stuck(self) -> bool:
        return all(self.board.cells) and not self.board.legal_moves


class Match(NamedTuple):
    kind: Kind
    rules: Rules
    seconds: int | None
    start: Board
    deadline: float | None
    seats: tuple[Seat, ...] = ()
    round: int = 0
    starts_at: float | None = None
    result: Ended | None = None

    @staticmethod
    def of(events: Iterable[Event]) -> "Match":
        opened, *rest = events
        assert isinstance(opened, Opened)
        rules = Rules(opened.size, opened.goal, opened.four_chance)
        match = Match(opened.kind, rules, opened.seconds, empty_board(rules.shape), opened.deadline)
        return reduce(Match.after, rest, match)

    def seat_of(self, player: str | None) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.player == player), None)

    def turns_of(self, player: str) -> TurnList:
        """Empty for a watcher."""
        return next((seat.turns for seat in self.seats if seat.player == player), TurnList())

    def record_text(self, seat: int) -> str:
        return self.seats[seat].turns.put_into(write_record(Record(self.rules, self.start)))

    def after(self, event: Event) -> "Match":
        match event:
            case Moved():
                return self._with(event.seat, _after_move(self.seats[event.seat], event))
            case Joined(player):
                return self._replace(seats=(*self.seats, Seat(player, self.start)))
            case Started(text, secrets, starts_at, deadline):
                start = Board.parse(text)
                seats = tuple(
                    Seat(seat.player, start, secret, wins=seat.wins)
                    for seat, secret in zip(self.seats, secrets, strict=True)
                )
                kept = (self.kind, self.rules, self.seconds)
                return Match(*kept, start, deadline, seats, self.round + 1, starts_at)
            case Ended(winner):
                seats = tuple(
                    seat._replace(wins=seat.wins + (n == winner))
                    for n, seat in enumerate(self.seats)
                )
                return self._replace(seats=seats, result=event, deadline=None)
            case Offered(seat):
                return self._with(seat, self.seats[seat]._replace(offers=True))
        raise ValueError("A match is opened once.")

    def _with(self, index: int, seat: Seat) -> "Match":
        return self._replace(seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))


def _after_move(seat: Seat, moved: Moved) -> Seat:
    if moved.cell is None or moved.value is None:
        return seat._replace(number=seat.number + 1)
    slide = seat.board.slide(moved.move)
    return seat._replace(
        board=slide.board.place(moved.cell, moved.value),
        score=seat.score + slide.gained,
        number=seat.number + 1,
        turns=seat.turns.plus(moved.move, moved.cell, moved.value),
    )
