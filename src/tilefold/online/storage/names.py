"""Each player's one nickname, for the leaderboards. In a room, a name belongs to a seat."""

import sqlalchemy as sa

from tilefold.online.players import clean_nickname
from tilefold.online.storage.bans import refuse_if_banned
from tilefold.online.storage.database import lock_for_writing
from tilefold.online.storage.players import note_visit
from tilefold.online.storage.tables import players


def nickname_of(connection: sa.Connection, player: str) -> str | None:
    own = sa.select(players.c.nickname).where(players.c.id == player)
    return connection.scalar(own) or None


def set_nickname(connection: sa.Connection, player: str, text: str, now: float) -> str:
    """Returns the name as it is stored. Refuses a bad name, and a banned player."""
    nickname = clean_nickname(text)
    # Or a ban in another process could pass between the check and the write.
    lock_for_writing(connection)
    refuse_if_banned(connection, player)
    note_visit(connection, player, now)
    connection.execute(players.update().where(players.c.id == player).values(nickname=nickname))
    return nickname
