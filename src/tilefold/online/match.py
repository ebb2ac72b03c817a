"""The state of a match, as its events leave it. It is immutable, so trying events out is cheap."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from tilefold.core.board import Board, empty_board
from tilefold.core.record import Record, write_record
from tilefold.core.rules import Rules
from tilefold.online import events, standings
from tilefold.online.events import Ended, Event, Kind, Moved, Started
from tilefold.online.policy import POLICIES, Policy
from tilefold.online.room import PlayedRound, Room, RoundFacts, SchoolTerm
from tilefold.online.seat import HOST, Seat
from tilefold.online.standings import Outcome, Place
from tilefold.online.turn_list import TurnList, TurnTimes

# About half a second's replaying.
CHECKPOINT_AFTER = 10_000


class Terms(NamedTuple):
    rules: Rules
    seconds: int | None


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
    """Each player's seat. In a room, the players on a pupil's several devices have the same."""
    tries: int | None = None
    """How many each player has, in a round that is open until a date."""
    open_deal: str = ""
    """Such a round's secret, for whoever joins it late."""
    room: Room = Room()
    unsaved_events: int = 0
    """Since the last checkpoint."""
    times: TurnTimes = TurnTimes()
    """Of a solo game."""

    @staticmethod
    def of(happened: Iterable[Event]) -> "Match":
        opened, *rest = happened
        assert isinstance(opened, events.Opened)
        terms = Terms(opened.rules, opened.seconds)
        match = Match(opened.kind, *terms, empty_board(terms.rules.shape), opened.deadline, terms)
        return reduce(Match.after, rest, match)

    @property
    def policy(self) -> Policy:
        return POLICIES[self.kind]

    @property
    def in_play(self) -> bool:
        return bool(self.round) and not self.result

    @property
    def rounds_in_term(self) -> int:
        return self.round - self.room.first_round + 1

    @property
    def term(self) -> SchoolTerm:
        """The present one, so far."""
        members = ((n, seat) for n, seat in enumerate(self.seats) if seat.is_member)
        played = {it.seat for past in self.room.unsaved for it in past.outcomes}
        played |= self.room.totals.keys()
        seats = tuple(n for n, seat in members if seat.plays or seat.has_played or n in played)
        return SchoolTerm(self.room.first_round, self.round - self.in_play, seats)

    @property
    def needs_checkpoint(self) -> bool:
        is_due = bool(self.room.unsaved) or self.unsaved_events >= CHECKPOINT_AFTER
        return is_due and self.policy.has_checkpoints

    def seat_of(self, player: str) -> int | None:
        return self.seat_numbers.get(player)

    def has_member(self, player: str) -> bool:
        seat = self.seat_of(player)
        return seat is not None and self.seats[seat].is_member

    def turns_of(self, player: str) -> TurnList:
        """Empty for a watcher."""
        seat = self.seat_of(player)
        return TurnList() if seat is None else self.seats[seat].turns

    def record_text(self, seat: int) -> str:
        record = self.times.put_into(write_record(Record(self.rules, self.start)))
        return self.seats[seat].turns.put_into(record)

    def outcomes(self) -> list[Outcome]:
        """Of everyone in the latest round, so far."""
        return [self._outcome(n, seat) for n, seat in enumerate(self.seats) if seat.secret]

    def latest_round(self) -> PlayedRound:
        outcomes = tuple(it for it in self.outcomes() if self.seats[it.seat].has_played)
        facts = RoundFacts(self.round, self.rules, self.start, self.starts_at or 0, self.tries)
        games = {it.seat: self.seats[it.seat].best.turns for it in outcomes}
        return PlayedRound(facts, outcomes, games)

    def unsaved_rounds(self) -> list[PlayedRound]:
        """Those that have ended, and are not in the room's tables yet."""
        has_latest = self.result and self.rounds_in_term
        return [*self.room.unsaved, *([self.latest_round()] if has_latest else [])]

    def places(self, outcomes: Iterable[Outcome]) -> list[Place]:
        """Whoever the host has removed does not count. An erased seat does, so nobody moves up."""
        return standings.ranked(it for it in outcomes if not self.seats[it.seat].removed)

    def tally(self) -> list[standings.Total]:
        return standings.tally(self._totals_with(self.unsaved_rounds()), self.term.seats)

    def after(self, event: Event) -> "Match":
        if isinstance(event, Moved):
            match = self._with(event.seat, self.seats[event.seat].after_move(self.rules, event))
            is_timed = self.policy.is_solo and event.cell is not None
            return match._replace(times=self.times.plus(event.at)) if is_timed else match
        if isinstance(event, events.SeatEvent):
            seat = self.seats[event.seat].after(self.start, event)
            return self._with(event.seat, self._with_open_deal(seat))
        match = self._replace(unsaved_events=self.unsaved_events + 1)
        if isinstance(event, events.RoomEvent):
            return match._after_room_event(event)
        match event:
            case events.Joined(player):
                return match._replace(
                    seats=(*self.seats, self._with_open_deal(Seat(player, self.start))),
                    seat_numbers={**self.seat_numbers, player: len(self.seats)},
                )
            case events.Replaced(player):
                host = self.seats[HOST]
                alone = self._replace(seats=(host,), seat_numbers={host.player: HOST})
                return alone.after(events.Joined(player))
            case events.Seated(index, player):
                seated = self._with(index, self.seats[index]._replace(player=player))
                return seated._replace(seat_numbers={**self.seat_numbers, player: index})
            case Started():
                return match._after_start(event)
            case Ended():
                return match._after_end(event)
            case events.Erased():
                return self._after_erasing(event)
            case events.Changed(rules, seconds):
                return match._replace(next_terms=Terms(rules, seconds))
            case events.OffersDropped():
                return match._replace(seats=tuple(it._replace(offers=False) for it in self.seats))
            case events.TermBegan():
                return match._after_new_term()
            case events.Checkpointed():
                room = self.room._replace(totals=self._totals_with(self.room.unsaved), unsaved=())
                return self._replace(room=room, unsaved_events=0)
            case events.Opened():
                raise ValueError("A match is opened once.")

    def _after_room_event(self, event: events.RoomEvent) -> "Match":
        match = self._replace(room=self.room.after(event))
        if isinstance(event, events.Visited) and not self.in_play:
            return match._replace(deadline=self.policy.waits_until(event.at))
        # A checkpoint is what takes a request's name and player out of the journal. One that was
        # withdrawn waits for the next, or a stranger could have the room saved without end.
        is_answered = isinstance(event, events.Unclaimed) and not event.withdrawn
        if is_answered or isinstance(event, events.Closed):
            match = match._replace(unsaved_events=CHECKPOINT_AFTER)
        return match._replace(deadline=None) if match.room.closed_at else match

    def _after_start(self, started: Started) -> "Match":
        start = Board.parse(started.board)
        dealt = zip(self.seats, started.secrets, strict=True)
        rules, seconds = self.next_terms
        if started.tries:
            # Players who come at different times cannot race, so the score decides.
            rules, seconds = replace(rules, goal="endless"), None
        return self._replace(
            rules=rules,
            seconds=seconds,
            start=start,
            deadline=started.deadline,
            seats=tuple(seat.for_new_round(start, secret) for seat, secret in dealt),
            round=self.round + 1,
            starts_at=started.starts_at,
            result=None,
            tries=started.tries,
            open_deal=started.open_deal,
            room=self._room_with_latest_round(),
        )

    def _after_end(self, ended: Ended) -> "Match":
        """Each seat is left with its best try, which is the one to review."""
        seats = tuple(
            seat._replace(wins=seat.wins + (n == ended.winner), earlier=None, **seat.best._asdict())
            for n, seat in enumerate(self.seats)
        )
        deadline = self.policy.waits_until(ended.at) if self.policy.has_host else None
        return self._replace(seats=seats, result=ended, deadline=deadline, open_deal="")

    def _after_new_term(self) -> "Match":
        room = self._room_with_latest_round()._replace(
            first_round=self.round + 1, past_terms=(*self.room.past_terms, self.term), totals={}
        )
        return self._replace(
            room=room, seats=tuple(it.for_new_round(self.start, "") for it in self.seats)
        )

    def _after_erasing(self, erased: events.Erased) -> "Match":
        """The seat is the same afterwards, whether or not its moves are still in the journal."""
        index, old = erased.seat, self.seats[erased.seat]
        board = Board.parse(erased.board)
        seat = Seat(old.player, board, wins=old.wins, secret=old.secret, score=erased.score)
        if self.policy.has_host:
            seat = Seat(events.nobody_in(index), board, plays=False, removed=old.removed)
            # A finished round keeps the figures that the others were ranked against.
            if self.result and old.has_played:
                seat = seat._replace(secret=old.secret, has_played=True)
                seat = seat._replace(score=old.score, finished_at=old.finished_at)
        return self._with(index, seat._replace(erased=True))._replace(
            seat_numbers={player: n for player, n in self.seat_numbers.items() if n != index},
            unsaved_events=CHECKPOINT_AFTER,
            times=TurnTimes(),
        )

    def _room_with_latest_round(self) -> Room:
        if not self.policy.has_host:
            return self.room
        return self.room._replace(unsaved=tuple(self.unsaved_rounds()))

    def _totals_with(self, rounds: Iterable[PlayedRound]) -> standings.Totals:
        own = (it for it in rounds if it.facts.number >= self.room.first_round)
        places = (self.places(it.outcomes) for it in own)
        return reduce(standings.with_round, places, self.room.totals)

    def _with_open_deal(self, seat: Seat) -> Seat:
        if not self.open_deal:
            return seat
        return seat._replace(secret=self.open_deal if seat.plays or seat.has_played else "")

    def _outcome(self, number: int, seat: Seat) -> Outcome:
        best = seat.best
        took = None if seat.finished_at is None else seat.finished_at - (self.starts_at or 0)
        return Outcome(number, best.score, best.board.top_tile, took)

    def _with(self, index: int, seat: Seat) -> "Match":
        seats = (*self.seats[:index], seat, *self.seats[index + 1 :])
        return self._replace(seats=seats, unsaved_events=self.unsaved_events + 1)
