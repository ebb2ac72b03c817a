"""The state of a match, as its events leave it. It never changes, so a draft costs nothing."""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import NamedTuple

from tilefold.core.board import Board, empty_board
from tilefold.core.record import Record, write_record
from tilefold.core.rules import Rules
from tilefold.core.turns import Position, Turn, apply_turn
from tilefold.online import events
from tilefold.online.events import Ended, Event, Kind, Moved, SeatEvent, Started
from tilefold.online.policy import POLICIES, Policy
from tilefold.online.turn_list import TurnList

HOST = 0
"""The seat of whoever opened the match."""


class Terms(NamedTuple):
    rules: Rules
    seconds: int | None


class Try(NamedTuple):
    board: Board
    score: int
    turns: TurnList


class Outcome(NamedTuple):
    """How one player has done in a round."""

    seat: int
    score: int
    top_tile: int
    seconds: float | None
    """How long they took to make the winning tile, if they have."""
    tries: int


class Seat(NamedTuple):
    player: str
    board: Board
    secret: str = ""
    """Deals this round's tiles; empty for whoever is not in the round."""
    score: int = 0
    number: int = 0
    """Of the latest move in the round, counting those that slid nothing."""
    has_played: bool = False
    """Whether the journal holds a move of theirs in this round."""
    turns: TurnList = TurnList()
    wins: int = 0
    offers: bool = False
    plays: bool = True
    """Whether they will be in the next round."""
    removed: bool = False
    erased: bool = False
    finished_at: float | None = None
    tries: int = 1
    earlier: Try | None = None
    """The best of this round's earlier tries."""

    @property
    def stuck(self) -> bool:
        return not self.board.legal_moves

    @property
    def in_round(self) -> bool:
        return bool(self.secret) and not self.removed

    @property
    def best(self) -> Try:
        """The try that counts."""
        if self.earlier and self.earlier.score >= self.score and self.finished_at is None:
            return self.earlier
        return Try(self.board, self.score, self.turns)


class Match(NamedTuple):
    kind: Kind
    rules: Rules
    seconds: int | None
    start: Board
    deadline: float | None
    next_terms: Terms
    seats: tuple[Seat, ...] = ()
    round: int = 0
    starts_at: float | None = None
    result: Ended | None = None
    seat_numbers: Mapping[str, int] = {}
    locked: bool = False
    closed_at: float | None = None
    history: tuple[tuple[Outcome, ...], ...] = ()
    """A room's rounds that have ended, each with those who made a move in it."""

    @staticmethod
    def of(happened: Iterable[Event]) -> "Match":
        opened, *rest = happened
        assert isinstance(opened, events.Opened)
        terms = Terms(opened.rules, opened.seconds)
        match = Match(opened.kind, *terms, empty_board(terms.rules.shape), opened.deadline, terms)
        return reduce(Match.after, rest, match)

    @property
    def in_play(self) -> bool:
        return bool(self.round) and not self.result

    @property
    def policy(self) -> Policy:
        return POLICIES[self.kind]

    def seat_of(self, player: str) -> int | None:
        return self.seat_numbers.get(player)

    def has_member(self, player: str) -> bool:
        seat = self.seat_of(player)
        return seat is not None and not self.seats[seat].removed

    def turns_of(self, player: str) -> TurnList:
        """Empty for a watcher."""
        seat = self.seat_of(player)
        return TurnList() if seat is None else self.seats[seat].turns

    def outcomes(self) -> list[Outcome]:
        """Of the latest round, so far."""
        return [self._outcome(n, seat) for n, seat in enumerate(self.seats) if seat.secret]

    def record_text(self, seat: int) -> str:
        return self.seats[seat].turns.put_into(write_record(Record(self.rules, self.start)))

    def after(self, event: Event) -> "Match":
        match event:
            case Moved():
                seat = _after_move(self.rules, self.seats[event.seat], event)
                return self._with(event.seat, seat)
            case events.Joined(player):
                return self._replace(
                    seats=(*self.seats, Seat(player, self.start)),
                    seat_numbers={**self.seat_numbers, player: len(self.seats)},
                )
            case events.Replaced(player):
                host = self.seats[HOST]
                alone = self._replace(seats=(host,), seat_numbers={host.player: HOST})
                return alone.after(events.Joined(player))
            case Started():
                return self._after_start(event)
            case Ended():
                return self._after_end(event)
            case events.Erased():
                return self._after_erasing(event)
            case events.Locked(locked):
                return self._replace(locked=locked)
            case events.Changed(rules, seconds):
                return self._replace(next_terms=Terms(rules, seconds))
            case events.Closed(at):
                return self._replace(closed_at=at, deadline=None)
            case events.Opened():
                raise ValueError("A match is opened once.")
        return self._with(event.seat, self._seat_after(self.seats[event.seat], event))

    def _after_start(self, started: Started) -> "Match":
        start = Board.parse(started.board)
        seats = tuple(
            Seat(seat.player, start, secret, wins=seat.wins, plays=seat.plays)._replace(
                removed=seat.removed, erased=seat.erased
            )
            for seat, secret in zip(self.seats, started.secrets, strict=True)
        )
        return self._replace(
            rules=self.next_terms.rules,
            seconds=self.next_terms.seconds,
            start=start,
            deadline=started.deadline,
            seats=seats,
            round=self.round + 1,
            starts_at=started.starts_at,
            result=None,
        )

    def _after_end(self, ended: Ended) -> "Match":
        """Each seat is left with its best try, which is the one to review."""
        seats = tuple(
            seat._replace(wins=seat.wins + (n == ended.winner), earlier=None, **seat.best._asdict())
            for n, seat in enumerate(self.seats)
        )
        match = self._replace(seats=seats, result=ended, deadline=None)
        if not self.policy.has_host:
            return match
        played = tuple(it for it in self.outcomes() if seats[it.seat].has_played)
        return match._replace(
            history=(*self.history, played), deadline=self.policy.waits_until(ended.at)
        )

    def _after_erasing(self, erased: events.Erased) -> "Match":
        """The seat is the same afterwards, whether or not its moves are still in the journal."""
        index, old = erased.seat, self.seats[erased.seat]
        seat = Seat(old.player, Board.parse(erased.board), old.secret, erased.score, wins=old.wins)
        seat = seat._replace(erased=True, removed=self.policy.has_host)
        return self._with(index, seat)._replace(
            seat_numbers={player: n for player, n in self.seat_numbers.items() if n != index},
            history=tuple(tuple(it for it in past if it.seat != index) for past in self.history),
        )

    def _seat_after(self, seat: Seat, event: SeatEvent) -> Seat:
        match event:
            case events.Offered():
                return seat._replace(offers=True)
            case events.Finished(_, at):
                return seat._replace(finished_at=at)
            case events.Chose(_, plays):
                return seat._replace(plays=plays)
            case events.Removed(_, removed):
                return seat._replace(removed=removed)
            case events.Restarted():
                again = seat._replace(earlier=seat.best, tries=seat.tries + 1)
                return again._replace(board=self.start, score=0, turns=TurnList())

    def _outcome(self, number: int, seat: Seat) -> Outcome:
        best = seat.best
        took = None if seat.finished_at is None else seat.finished_at - (self.starts_at or 0)
        return Outcome(number, best.score, best.board.top_tile, took, seat.tries)

    def _with(self, index: int, seat: Seat) -> "Match":
        return self._replace(seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))


def _after_move(rules: Rules, seat: Seat, moved: Moved) -> Seat:
    number = moved.number or seat.number + 1
    if moved.cell is None or moved.value is None:
        return seat._replace(number=number, has_played=seat.has_played or moved.number is None)
    turn = Turn(moved.move, moved.cell, moved.value)
    after = apply_turn(rules, Position(seat.board, seat.score), turn)
    return seat._replace(
        board=after.board,
        score=after.score,
        number=number,
        has_played=True,
        turns=seat.turns.plus(*turn),
    )
