"""Each player's one nickname, for rooms and leaderboards alike."""

from collections.abc import Collection

import sqlalchemy as sa

from tilefold.online.players import clean_nickname
from tilefold.online.storage.bans import refuse_if_banned
from tilefold.online.storage.database import lock_for_writing
from tilefold.online.storage.players import note_visit
from tilefold.online.storage.tables import players


def nicknames_of(connection: sa.Connection, ids: Collection[str]) -> dict[str, str]:
    """Those who have none are left out."""
    named = sa.select(players.c.id, players.c.nickname).where(players.c.id.in_(ids))
    return {row.id: row.nickname for row in connection.execute(named) if row.nickname}


def nickname_of(connection: sa.Connection, player: str) -> str | None:
    return nicknames_of(connection, [player]).get(player)


def set_nickname(connection: sa.Connection, player: str, text: str, now: float) -> str:
    """Returns the name as it is stored. Refuses a bad name, and a banned player."""
    nickname = clean_nickname(text)
    # Or a ban in another process could pass between the check and the write.
    lock_for_writing(connection)
    refuse_if_banned(connection, player)
    note_visit(connection, player, now)
    connection.execute(players.update().where(players.c.id == player).values(nickname=nickname))
    return nickname
