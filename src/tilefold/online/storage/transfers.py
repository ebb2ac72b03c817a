"""Links that sign one other device in, for ten minutes. Only a hash of the code is stored."""

import secrets
from typing import Any, Literal

import sqlalchemy as sa

from tilefold.online.errors import NotFoundError
from tilefold.online.players import hash_of
from tilefold.online.storage import players
from tilefold.online.storage.database import lock_for_writing
from tilefold.online.storage.tables import transfers

SECONDS = 600
State = Literal["open", "used"]


def offer(connection: sa.Connection, player: str, now: float) -> str:
    """A new code, in place of any earlier one of this player's."""
    code = secrets.token_hex(16)
    lock_for_writing(connection)
    players.note_visit(connection, player, now)
    connection.execute(transfers.delete().where(transfers.c.player == player))
    row = {"player": player, "digest": hash_of(code), "expires": now + SECONDS}
    connection.execute(transfers.insert(), row)
    return code


def withdraw(connection: sa.Connection, player: str) -> bool:
    """False if it is too late: the code has been used."""
    lock_for_writing(connection)
    own = transfers.c.player == player
    connection.execute(transfers.delete().where(own, transfers.c.claimed_by.is_(None)))
    return connection.execute(transfers.select().where(own)).first() is None


def state_of(connection: sa.Connection, player: str, now: float) -> State | None:
    own = transfers.select().where(transfers.c.player == player, transfers.c.expires > now)
    row = connection.execute(own).first()
    return None if not row else "used" if row.claimed_by else "open"


def owner_of(connection: sa.Connection, code: str, asker_token: str, now: float) -> str:
    return str(_find(connection, code, asker_token, now).player)


def claim(connection: sa.Connection, code: str, asker_token: str, label: str, now: float) -> str:
    """The device's own token. The code then works only for this asker, whose answer may be lost."""
    lock_for_writing(connection)
    row = _find(connection, code, asker_token, now)
    if players.player_of(connection, asker_token) == row.player:
        return asker_token
    token = players.token_for(asker_token, code)
    players.add_device(connection, row.player, token, label, now)
    using = transfers.update().where(transfers.c.player == row.player)
    connection.execute(using.values(claimed_by=hash_of(asker_token)))
    return token


def _find(connection: sa.Connection, code: str, token: str, now: float) -> sa.Row[*tuple[Any, ...]]:
    live = transfers.select().where(transfers.c.digest == hash_of(code), transfers.c.expires > now)
    row = connection.execute(live).first()
    is_taken = row and row.claimed_by not in (None, hash_of(token))
    if not row or (is_taken and players.player_of(connection, token) != row.player):
        raise NotFoundError("That link has been used or withdrawn, or has expired.")
    return row
