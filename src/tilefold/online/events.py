"""What can happen in a match. A match is its events, and they are stored as they are here."""

import json
from collections.abc import Iterable
from typing import Literal, NamedTuple

Kind = Literal["race", "daily", "ranked"]
Reason = Literal["goal", "clock", "stuck", "resigned", "abandoned", "limit"]


class Opened(NamedTuple):
    kind: Kind
    size: str
    goal: int | str
    four_chance: float
    seconds: int | None
    """A race's clock."""
    deadline: float | None
    """When a race that nobody has joined is given up."""


class Joined(NamedTuple):
    player: str


class Started(NamedTuple):
    """A round begins: the first, or a rematch."""

    board: str
    secrets: list[str]
    starts_at: float
    deadline: float | None


class Moved(NamedTuple):
    """A move that slid nothing has no tile, but it still takes a number."""

    seat: int
    move: str
    cell: int | None
    value: int | None


class Ended(NamedTuple):
    winner: int | None
    reason: Reason
    at: float


class Offered(NamedTuple):
    """A player wants a rematch."""

    seat: int


Event = Opened | Joined | Started | Moved | Ended | Offered
_BY_NAME = {kind.__name__: kind for kind in (Opened, Joined, Started, Moved, Ended, Offered)}


def encode(events: Iterable[Event]) -> str:
    return json.dumps([(type(event).__name__, *event) for event in events], separators=(",", ":"))


def decode(text: str) -> list[Event]:
    return [_BY_NAME[name](*fields) for name, *fields in json.loads(text)]
