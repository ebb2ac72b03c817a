"""Players whom the operator has shut out of online play."""

from collections.abc import Collection

import sqlalchemy as sa

from tilefold.core.errors import TilefoldError
from tilefold.online.storage.database import upsert
from tilefold.online.storage.tables import bans


class BannedError(TilefoldError):
    pass


def banned_among(connection: sa.Connection, players: Collection[str]) -> set[str]:
    return set(connection.scalars(sa.select(bans.c.player).where(bans.c.player.in_(players))))


def is_banned(connection: sa.Connection, player: str) -> bool:
    return bool(banned_among(connection, [player]))


def refuse_if_banned(connection: sa.Connection, player: str) -> None:
    if is_banned(connection, player):
        raise BannedError("This server's operator has banned you from online play.")


def add(connection: sa.Connection, player: str, nickname: str) -> None:
    """The nickname is kept for the operator alone, to find the ban by."""
    banning = upsert(connection, bans).values(player=player, nickname=nickname)
    connection.execute(banning.on_conflict_do_nothing())


def lift(connection: sa.Connection, player: str) -> None:
    connection.execute(bans.delete().where(bans.c.player == player))
