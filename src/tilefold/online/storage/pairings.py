"""Pairing players who will race anyone. The queue is a table, which all processes share."""

import sqlalchemy as sa

from tilefold.online.storage.bans import is_banned, refuse_if_banned
from tilefold.online.storage.database import lock_for_writing
from tilefold.online.storage.matches import open_paired_race
from tilefold.online.storage.tables import matches, pairings

# In seconds. A waiting player keeps asking, so one who has gone is soon not offered.
_WAITS_FOR = 2
_PAIRED_FOR = 10


def ask(connection: sa.Connection, player: str, address: str, now: float) -> str | None:
    """The player's race, or None while they wait. Asking again gives the same race."""
    lock_for_writing(connection)
    refuse_if_banned(connection, player)
    if match := leave(connection, player, now):
        return match
    other = connection.scalar(sa.select(pairings.c.player).where(pairings.c.match.is_(None)))
    if other is None or is_banned(connection, other):
        connection.execute(pairings.insert().values(player=player, expires=now + _WAITS_FOR))
        return None
    match = open_paired_race(connection, (other, player), address, now)
    paired = {"match": match, "expires": now + _PAIRED_FOR}
    connection.execute(pairings.update().where(pairings.c.player == other).values(paired))
    connection.execute(pairings.insert().values(player=player, **paired))
    return match


def leave(connection: sa.Connection, player: str, now: float) -> str | None:
    """Ends the wait, or gives the player's race if they have just been paired."""
    lock_for_writing(connection)
    own = pairings.c.player == player
    is_open = sa.exists().where(matches.c.id == pairings.c.match, matches.c.due.is_not(None))
    connection.execute(pairings.delete().where((pairings.c.expires <= now) | (own & ~is_open)))
    match: str | None = connection.scalar(sa.select(pairings.c.match).where(own))
    return match
