"""Why online play refuses a request that is well formed."""

from tilefold.core.errors import TilefoldError

BANNED = "This server's operator has banned you from online play."
SIGNED_OUT = "This device has been signed out."


class BannedError(TilefoldError):
    """The operator has banned this player."""


class NotFoundError(TilefoldError):
    """There is no such game, room, entry or link, or it is not the asker's."""


class SignedOutError(TilefoldError):
    """The token's device has been signed out."""

    def __init__(self) -> None:
        super().__init__(SIGNED_OUT)


class CopyOffError(TilefoldError):
    """The player has chosen to have no copy on the server."""


class DailyUsedError(TilefoldError):
    """Today's daily game has been played, and then deleted."""


class TooManyMatchesError(TilefoldError):
    """An address, or the whole server, has as many open matches as it may."""
