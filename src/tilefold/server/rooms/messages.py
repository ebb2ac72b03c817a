"""What is said only in a room. docs/api.md describes the conversation."""

from typing import Literal

from pydantic import BaseModel

from tilefold.core.record import Turn
from tilefold.online import requests, standings
from tilefold.online.events import Reason
from tilefold.online.match import Match, Seat
from tilefold.server.matches import Race
from tilefold.server.messages import SentRules, Strict

LEADERS = 6


class Terms(Race):
    goal: int | Literal["auto", "endless"] = 512


class Change(Terms):
    type: Literal["terms"]

    def request(self) -> requests.Request:
        return requests.Change(self.rules, self.seconds)


class Join(Strict):
    type: Literal["join"]
    plays: bool = True

    def request(self) -> requests.Request:
        return requests.Join(self.plays)


class Lock(Strict):
    type: Literal["lock"]
    locked: bool = True

    def request(self) -> requests.Request:
        return requests.Lock(self.locked)


class Remove(Strict):
    type: Literal["remove"]
    seat: int
    removed: bool = True

    def request(self) -> requests.Request:
        return requests.Remove(self.seat, self.removed)


FromClient = Change | Join | Lock | Remove


class Own(BaseModel):
    seat: int
    plays: bool
    in_round: bool
    removed: bool
    offers: bool
    finished: bool
    tries: int
    board: str
    score: int
    number: int

    @staticmethod
    def of(index: int, seat: Seat) -> "Own":
        return Own(
            seat=index,
            plays=seat.plays,
            in_round=seat.in_round,
            removed=seat.removed,
            offers=seat.offers,
            finished=seat.finished_at is not None,
            tries=seat.tries,
            board=str(seat.board),
            score=seat.score,
            number=seat.number,
        )


class NextRound(BaseModel):
    rules: SentRules
    seconds: int | None


class Room(BaseModel):
    """The room, and one visitor's place in it."""

    type: Literal["room"] = "room"
    rules: SentRules
    seconds: int | None
    next: NextRound
    round: int
    now: float
    starts_at: float | None
    deadline: float | None
    ended: Reason | None
    locked: bool
    closed: bool
    you: Own | None
    start: str
    turns: tuple[Turn, ...] = ()
    refused: requests.Why | None

    @staticmethod
    def text_of(match: Match, player: str, now: float, refusal: requests.Why | None) -> str:
        seat = match.seat_of(player)
        room = Room(
            rules=match.rules,
            seconds=match.seconds,
            next=NextRound(**match.next_terms._asdict()),
            round=match.round,
            now=now,
            starts_at=match.starts_at,
            deadline=match.deadline if match.in_play else None,
            ended=match.result.reason if match.result else None,
            locked=match.locked,
            closed=match.closed_at is not None,
            you=None if seat is None else Own.of(seat, match.seats[seat]),
            start=str(match.start),
            refused=refusal,
        )
        return match.turns_of(player).put_into(room.model_dump_json())


def what_concerns(match: Match, player: str) -> object:
    """It differs whenever that player needs a new `Room`: after all but their own moves."""
    index = match.seat_of(player)
    seat = None if index is None else match.seats[index]
    own = seat and (seat.plays, seat.removed, seat.offers, seat.finished_at, seat.tries)
    return match.round, match.result, match.next_terms, match.locked, match.closed_at, own


class Member(BaseModel):
    seat: int
    name: str | None
    here: bool
    plays: bool
    offers: bool
    removed: bool


class Members(BaseModel):
    """All of them at first, and later those who have changed."""

    type: Literal["members"] = "members"
    members: list[Member]


class Standings(BaseModel):
    """Its lines are lists, since every phone is sent all of them twice a second."""

    type: Literal["standings"] = "standings"
    round: int
    final: bool
    places: list[tuple[int, int, int, int, float | None]]
    """Rank, seat, score, top tile, and the seconds taken to make the winning tile."""
    boards: list[str]
    """Those of the first places."""
    tally: list[tuple[int, int, int, int]]
    """Rank, seat, points and wins, once the round is over."""

    @staticmethod
    def of(match: Match) -> "Standings":
        places = standings.ranked(match, match.outcomes())
        return Standings(
            round=match.round,
            final=match.result is not None,
            places=[
                (rank, it.seat, it.score, it.top_tile, it.seconds and round(it.seconds, 2))
                for rank, it in places
            ],
            boards=[str(match.seats[place.outcome.seat].board) for place in places[:LEADERS]],
            tally=list(standings.tally(match)) if match.result else [],
        )
