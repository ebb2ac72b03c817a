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


class Start(NamedTuple):
    round: int
    """The one before, so that asking twice starts only one."""


class Change(NamedTuple):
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


HostRequest = Start | Change | Stop | Lock | Remove
Request = Move | Resign | Rematch | Restart | Join | HostRequest
Why = Literal["out_of_step", "locked", "full", "removed", "closed", "nobody", "rounds"]


class OutOfStepError(Exception):
    """The request does not fit the match as it stands, so its sender must be told how it does."""

    def __init__(self, why: Why = "out_of_step") -> None:
        super().__init__(why)
        self.why: Why = why
