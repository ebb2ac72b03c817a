"""Why online play refuses a request that is well formed."""

from tilefold.core.errors import TilefoldError

BANNED = "This server's operator has banned you from online play."


class BannedError(TilefoldError):
    """The operator has banned this player."""


class NotFoundError(TilefoldError):
    """There is no such game, room, entry or link, or it is not the asker's."""


class TooManyMatchesError(TilefoldError):
    """An address, or the whole server, has as many open matches as it may."""
