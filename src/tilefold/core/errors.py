"""What bad input raises. Each message is one sentence that names the cause."""

import reprlib
from typing import Literal

Cause = Literal[
    "foreign", "cut", "damaged", "newer", "long", "move", "cell", "tile", "power-up", "jump"
]


class TilefoldError(ValueError):
    """Input that Tilefold cannot use. `cause` and `turn` let the page say so in any language."""

    def __init__(self, message: str, cause: Cause = "damaged", turn: int | None = None) -> None:
        super().__init__(message)
        self.cause = cause
        self.turn = turn


class MalformedError(TilefoldError):
    """Text or a value that is not what it should be: a board, a rule, a move name, a file."""


class IllegalTurnError(TilefoldError):
    """A well-formed turn that the rules do not allow."""


def quoted(value: object) -> str:
    """Show bad input in a message, shortened so that the message stays one line."""
    return reprlib.repr(value)
