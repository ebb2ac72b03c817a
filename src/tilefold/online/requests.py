"""What a connection can ask of a match."""

from typing import Literal, NamedTuple

from tilefold.core.rules import Rules


class Move(NamedTuple):
    round: int
    number: int
    move: str
    expires: float | None = None
    """When it is no longer wanted: a key pressed at a frozen board must not be played later."""


class Resign(NamedTuple):
    round: int


class Rematch(NamedTuple):
    round: int


class Restart(NamedTuple):
    round: int


class Join(NamedTuple):
    """Become a member of a room, or change between playing and watching."""

    plays: bool
    name: str | None = None
    instead_of: int | None = None
    """The asker's seat, when someone else is at their device and wants one of their own."""
    may_claim: bool = False
    """If a guest who is away has that name, ask the host for their seat."""


class Claim(NamedTuple):
    """Ask the host for the seat with that name; with none, stop asking."""

    name: str | None


class Rename(NamedTuple):
    name: str
    seat: int | None = None
    """By default, the asker's own."""


class Start(NamedTuple):
    round: int
    """The one before, so that asking twice starts only one."""
    until: float | None = None
    """For a round that is open until then."""
    tries: int = 1


class SetTerms(NamedTuple):
    """The terms of the coming rounds."""

    rules: Rules
    seconds: int


class Stop(NamedTuple):
    round: int


class Lock(NamedTuple):
    locked: bool


class Remove(NamedTuple):
    seat: int
    removed: bool = True


class Answer(NamedTuple):
    claim: int
    granted: bool


class Title(NamedTuple):
    title: str


class NewTerm(NamedTuple):
    round: int


class NewProjectorLink(NamedTuple):
    pass


class Close(NamedTuple):
    pass


HostRequest = (
    Start | SetTerms | Stop | Lock | Remove | Answer | Title | NewTerm | NewProjectorLink | Close
)
Request = Move | Resign | Rematch | Restart | Join | Claim | Rename | HostRequest
Why = Literal[
    "out_of_step",
    "locked",
    "full",
    "removed",
    "closed",
    "nobody",
    "rounds",
    "terms",
    "date",
    "named",
]


class OutOfStepError(Exception):
    """The request does not fit the match as it stands, so its sender must be told how it does."""

    def __init__(self, why: Why = "out_of_step") -> None:
        super().__init__(why)
        self.why: Why = why
