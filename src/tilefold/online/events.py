"""What can happen in a match. A match is its events, and they are stored as they are here.

Stored journals must stay readable: add events, or fields with a default, or else let `_decoded`
read the older form.
"""

import json
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple, get_args

from tilefold.core.rules import Rules, rules_fields

Kind = Literal["race", "paired", "room", "daily", "ranked"]
Reason = Literal["goal", "clock", "stuck", "resigned", "abandoned", "limit", "stopped"]


class Opened(NamedTuple):
    kind: Kind
    rules: Rules
    seconds: int | None
    """A round's clock."""
    deadline: float | None
    """When it is given up if no round has begun."""


class Joined(NamedTuple):
    player: str


class Replaced(NamedTuple):
    """A race's guest left before it began, and another takes their seat."""

    player: str


class Started(NamedTuple):
    """A round begins: the first, or a rematch."""

    board: str
    secrets: list[str]
    """One for each seat; empty for whoever sits this round out."""
    starts_at: float
    deadline: float | None
    tries: int | None = None
    """How many each player has, in a round that is open until its deadline."""
    open_deal: str = ""
    """Such a round's secret, for whoever joins it late."""


class Moved(NamedTuple):
    """A move that slid nothing has no tile, and is told but not stored. It takes a number."""

    seat: int
    move: str
    cell: int | None
    value: int | None
    number: int | None = None
    """Older journals have none, since they stored every move."""
    at: int | None = None
    """Milliseconds since the start, in a game that can be posted and so raced."""


class Ended(NamedTuple):
    winner: int | None
    reason: Reason
    at: float


class Offered(NamedTuple):
    """A player wants another round."""

    seat: int


class Finished(NamedTuple):
    """A player has made the winning tile."""

    seat: int
    at: float


class Restarted(NamedTuple):
    """A stuck player in a room begins the same deal again."""

    seat: int


class Chose(NamedTuple):
    """A member of a room will play the coming rounds, or only watch."""

    seat: int
    plays: bool


class Removed(NamedTuple):
    """Put out of a room, or let back in."""

    seat: int
    removed: bool


class Erased(NamedTuple):
    """The seat's player has deleted everything. A rival still sees where that board stood."""

    seat: int
    board: str
    score: int


class Locked(NamedTuple):
    locked: bool


class Changed(NamedTuple):
    """The terms of a room's coming rounds."""

    rules: Rules
    seconds: int


class Closed(NamedTuple):
    """A room takes no more members or rounds: its host has closed it, or it has lain idle."""

    at: float


class Named(NamedTuple):
    seat: int
    name: str
    by_host: bool = False


class Claimed(NamedTuple):
    """A player asks a room's host for the seat with that name."""

    number: int
    player: str
    name: str


class Unclaimed(NamedTuple):
    """That request has been answered, erased or withdrawn."""

    number: int
    withdrawn: bool = False


class Seated(NamedTuple):
    """A player in a room plays from this seat, which was there before."""

    seat: int
    player: str


class Titled(NamedTuple):
    title: str


class ProjectorLinked(NamedTuple):
    """It replaces any earlier key."""

    key: str


class Visited(NamedTuple):
    """A room's host is there."""

    at: float


class OffersDropped(NamedTuple):
    """A room's host is back, so votes for another round no longer count."""


class TermBegan(NamedTuple):
    """A room's points start again from nothing."""


class Checkpointed(NamedTuple):
    """A room's state is saved. It has a row of the journal to itself."""


SeatEvent = Offered | Finished | Restarted | Chose | Removed | Named
RoomEvent = Titled | Locked | Closed | Visited | ProjectorLinked | Claimed | Unclaimed
Seating = Joined | Replaced | Seated | Erased
RoundEvent = Started | Ended | Changed | OffersDropped | TermBegan
Event = Opened | Moved | Checkpointed | Seating | RoundEvent | SeatEvent | RoomEvent
_BY_NAME = {kind.__name__: kind for kind in get_args(Event)}
_COMPACT = json.JSONEncoder(separators=(",", ":"), default=rules_fields)


def worth_storing(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if not isinstance(event, Moved) or event.cell is not None]


def nobody_in(seat: int) -> str:
    """The placeholder id for the player of an erased seat."""
    return f"erased-{seat}"


def without_seat(events: Iterable[Event], seat: int, player: str) -> Iterator[Event]:
    """The events with no trace of who had that seat, or of how they played."""
    for event in events:
        if isinstance(event, Joined | Replaced) and event.player == player:
            yield type(event)(nobody_in(seat))
        elif not (isinstance(event, Moved | Finished | Named) and event.seat == seat):
            yield event


def encode(events: Iterable[Event]) -> str:
    return _COMPACT.encode([(type(event).__name__, *event) for event in events])


def decode(text: str) -> list[Event]:
    return [_decoded(event) for event in json.loads(text)]


def _decoded(stored: list[Any]) -> Event:
    match stored:
        case ["Opened", kind, dict(rules), seconds, deadline]:
            return Opened(kind, Rules(**rules), seconds, deadline)
        case ["Changed", dict(rules), seconds]:
            return Changed(Rules(**rules), seconds)
        # Version 1 of the journal spelled the rules out.
        case ["Opened", kind, size, goal, four_chance, seconds, deadline]:
            return Opened(kind, Rules(size, goal, four_chance), seconds, deadline)
        case ["Changed", size, goal, seconds]:
            return Changed(Rules(size, goal), seconds)
    event: Event = _BY_NAME[stored[0]](*stored[1:])
    return event
