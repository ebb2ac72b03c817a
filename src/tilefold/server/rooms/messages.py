"""What the server says only in a room, and to whom. docs/api.md describes the conversation."""

import hmac
from typing import Literal, NamedTuple

from pydantic import BaseModel

from tilefold.core.board import empty_board
from tilefold.core.record import Turn
from tilefold.online import hosting, joining, requests
from tilefold.online.events import Reason
from tilefold.online.match import Match
from tilefold.online.policy import DAY
from tilefold.online.seat import HOST, Seat
from tilefold.online.storage.rooms import expiry
from tilefold.server.messages import SentRules

LEADERS = 6

Role = Literal["host", "guest", "projector"]


class Viewer(NamedTuple):
    player: str
    projector_key: str = ""

    def role_in(self, match: Match) -> Role | None:
        """Whoever has none is told of no name, score or board."""
        if match.has_member(self.player):
            return "host" if match.seat_of(self.player) == HOST else "guest"
        key = match.room.projector_key
        is_projector = key and hmac.compare_digest(key.encode(), self.projector_key.encode())
        return "projector" if is_projector else None

    def state_change_key(self, match: Match) -> object:
        """It differs whenever they need a new `RoomMessage`: after all but their own moves."""
        room, index, role = match.room, match.seat_of(self.player), self.role_in(match)
        seat = None if index is None else match.seats[index]
        own = seat and (seat.name, seat.plays, seat.removed, seat.offers, seat.finished_at)
        return (
            (match.round, match.result, match.next_terms, (match.deadline or 0) // DAY),
            (room.title, room.locked, room.closed_at, room.first_round),
            (role, index, own, seat and (seat.tries, seat.in_round), room.claim_of(self.player)),
            # The names decide which seat each request would get.
            role == "host" and (room.projector_key, room.claims and Hosting.of(match)),
        )


class Own(BaseModel):
    seat: int
    name: str | None
    may_rename: bool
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
        same = {name: getattr(seat, name) for name in Own.model_fields if hasattr(seat, name)}
        finished = seat.finished_at is not None
        return Own(**{**same, "board": str(seat.board)}, seat=index, finished=finished)


class NextRound(BaseModel):
    rules: SentRules
    seconds: int | None


class SeatRequest(BaseModel):
    claim: int
    name: str
    seat: int | None


class Hosting(BaseModel):
    projector: str
    claims: list[SeatRequest]

    @staticmethod
    def of(match: Match) -> "Hosting":
        seats = joining.seats_by_name(match) if match.room.claims else {}
        claims = [
            SeatRequest(claim=it.number, name=it.name, seat=seats.get(joining.name_key(it.name)))
            for it in match.room.claims
        ]
        return Hosting(projector=match.room.projector_key, claims=claims)


class RoomMessage(BaseModel):
    """The room, and one visitor's place in it."""

    type: Literal["room"] = "room"
    title: str
    rules: SentRules
    seconds: int | None
    tries: int | None
    next: NextRound
    round: int
    term: int
    first_round: int
    now: float
    starts_at: float | None
    deadline: float | None
    ended: Reason | None
    votes_until: float | None
    locked: bool
    closed: bool
    expires: float
    role: Role | None
    you: Own | None
    claim: str | None
    host: Hosting | None
    start: str
    turns: tuple[Turn, ...] = ()
    turns_left_out: int = 0
    refused: requests.Why | None

    @staticmethod
    def of(match: Match, viewer: Viewer, now: float, refusal: requests.Why | None) -> "RoomMessage":
        """Without the turns, which are put into its text."""
        room, seat, role = match.room, match.seat_of(viewer.player), viewer.role_in(match)
        claim = room.claim_of(viewer.player)
        return RoomMessage(
            title=room.title,
            rules=match.rules,
            seconds=match.seconds,
            tries=match.tries,
            next=NextRound(**match.next_terms._asdict()),
            round=match.round,
            term=len(room.past_terms) + 1,
            first_round=room.first_round,
            now=now,
            starts_at=match.starts_at,
            deadline=match.deadline if match.in_play else None,
            ended=match.result.reason if match.result else None,
            votes_until=hosting.votes_until(match),
            locked=room.locked,
            closed=room.closed_at is not None,
            expires=expiry(room.closed_at, match.deadline, match.in_play),
            role=role,
            you=None if seat is None else Own.of(seat, match.seats[seat]),
            claim=claim.name if claim else None,
            host=Hosting.of(match) if role == "host" else None,
            start=str(match.start if role or seat else empty_board(match.rules.shape)),
            refused=refusal,
        )


class Member(BaseModel):
    seat: int
    name: str | None
    here: bool
    plays: bool
    offers: bool
    removed: bool
    erased: bool

    def for_guests(self) -> "Member":
        return self.model_copy(update={"name": None, "here": False}) if self.removed else self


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
    """Rank, seat, points and wins, unless a round against the clock is under way."""

    @staticmethod
    def of(match: Match) -> "Standings":
        is_live = match.in_play and not match.tries
        outcomes = match.outcomes() if is_live else match.latest_round().outcomes
        places = [it for it in match.places(outcomes) if not match.seats[it.seat].erased]
        # The tiles of an open round are still to come for some.
        shown = [] if match.in_play and match.tries else places[:LEADERS]
        return Standings(
            round=match.round,
            final=match.result is not None,
            places=[place[:5] for place in places],
            boards=[str(match.seats[place.seat].board) for place in shown],
            tally=[] if is_live else list(match.tally()),
        )
