"""What is said over a match's WebSocket. docs/api.md describes the conversation."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, PlainSerializer

from tilefold.core.record import Turn
from tilefold.core.rules import Rules, rules_fields
from tilefold.online import events, requests
from tilefold.online.events import Kind, Reason
from tilefold.online.match import Match
from tilefold.online.players import TOKEN

SentRules = Annotated[Rules, PlainSerializer(rules_fields)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class KnownTurns(Strict):
    """The start of the client's own game, which need not be sent to it again."""

    count: int
    crc32: int


class Hello(Strict):
    type: Literal["hello"]
    token: str = Field(pattern=TOKEN)
    presence: bool = False
    passive: bool = False
    projector: str = Field("", pattern=r"^\w{0,64}$")
    known_turns: KnownTurns | None = None


class MoveMessage(Strict):
    type: Literal["move"]
    round: int
    number: int = Field(ge=1)
    move: str = Field(max_length=10)
    expires: float | None = None

    def request(self) -> requests.Request:
        return requests.Move(self.round, self.number, self.move, self.expires)


_ROUND_REQUESTS: dict[str, Callable[[int], requests.Request]] = {
    "resign": requests.Resign,
    "rematch": requests.Rematch,
    "restart": requests.Restart,
    "stop": requests.Stop,
    "new_term": requests.NewTerm,
}


class RoundRequest(Strict):
    type: Literal["resign", "rematch", "restart", "stop", "new_term"]
    round: int

    def request(self) -> requests.Request:
        return _ROUND_REQUESTS[self.type](self.round)


class Ping(Strict):
    type: Literal["ping"]


FromClient = Hello | MoveMessage | RoundRequest | Ping


class MovedMessage(BaseModel):
    """To the mover, this is the acknowledgement. With no tile, the move slid nothing."""

    type: Literal["moved"] = "moved"
    seat: int
    number: int
    move: str
    cell: int | None
    value: int | None


@lru_cache(maxsize=1)
def moved_text(number: int, moved: events.Moved) -> str:
    """Written once for all who are told of the move."""
    seat, move, cell, value, *_ = moved
    return MovedMessage(
        seat=seat, number=number, move=move, cell=cell, value=value
    ).model_dump_json()


class Pong(BaseModel):
    type: Literal["pong"] = "pong"
    now: float


class PresenceMessage(BaseModel):
    type: Literal["presence"] = "presence"
    away: list[int]


class Error(BaseModel):
    type: Literal["error"] = "error"
    code: str
    detail: str


class SeatState(BaseModel):
    board: str
    score: int
    number: int
    wins: int
    offers: bool
    name: str | None


class SentResult(BaseModel):
    winner: int | None
    reason: Reason


class State(BaseModel):
    type: Literal["state"] = "state"
    kind: Kind
    rules: SentRules
    seconds: int | None
    round: int
    now: float
    starts_at: float | None
    deadline: float | None
    result: SentResult | None
    seats: list[SeatState]
    you: int | None
    start: str
    turns: tuple[Turn, ...] = ()
    turns_left_out: int = 0
    refused: bool

    @staticmethod
    def of(match: Match, player: str, now: float, refused: bool) -> "State":
        """Without the turns, which are put into its text."""
        return State(
            kind=match.kind,
            rules=match.rules,
            seconds=match.seconds,
            round=match.round,
            now=now,
            starts_at=match.starts_at,
            deadline=match.deadline,
            result=match.result
            and SentResult(winner=match.result.winner, reason=match.result.reason),
            seats=[
                SeatState(
                    board=str(seat.board),
                    score=seat.score,
                    number=seat.number,
                    wins=seat.wins,
                    offers=seat.offers,
                    name=seat.name,
                )
                for seat in match.seats
            ],
            you=match.seat_of(player),
            start=str(match.start),
            refused=refused,
        )
