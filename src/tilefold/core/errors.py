"""What bad input raises. Each message is one sentence that names the cause."""

import reprlib


class TilefoldError(ValueError):
    """Input that Tilefold cannot use."""


class MalformedError(TilefoldError):
    """Text or a value that is not what it should be: a board, a rule, a move name, a file."""


class IllegalTurnError(TilefoldError):
    """A well-formed turn that the rules do not allow."""


def quoted(value: object) -> str:
    """Show bad input in a message, shortened so that the message stays one line."""
    return reprlib.repr(value)
