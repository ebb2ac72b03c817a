"""Each player's one nickname, for rooms and leaderboards alike."""

from collections.abc import Collection

import sqlalchemy as sa

from tilefold.online.players import clean_nickname
from tilefold.online.storage.bans import refuse_if_banned
from tilefold.online.storage.database import lock_for_writing, upsert
from tilefold.online.storage.tables import nicknames


def nicknames_of(connection: sa.Connection, players: Collection[str]) -> dict[str, str]:
    """Those who have none are left out."""
    rows = connection.execute(nicknames.select().where(nicknames.c.player.in_(players)))
    return {row.player: row.nickname for row in rows}


def nickname_of(connection: sa.Connection, player: str) -> str | None:
    return nicknames_of(connection, [player]).get(player)


def set_nickname(connection: sa.Connection, player: str, text: str) -> str:
    """Returns the name as it is stored. Refuses a bad name, and a banned player."""
    nickname = clean_nickname(text)
    # Or a ban in another process could pass between the check and the write.
    lock_for_writing(connection)
    refuse_if_banned(connection, player)
    naming = upsert(connection, nicknames).values(player=player, nickname=nickname)
    connection.execute(
        naming.on_conflict_do_update(index_elements=["player"], set_={"nickname": nickname})
    )
    return nickname
