"""One-time codes that take a player's token to another device.

Neither the code nor the token is stored: only the code's hash, and the token encrypted by the code.
"""

import hashlib
import secrets
from typing import Any, Literal

import sqlalchemy as sa

from tilefold.online.errors import NotFoundError
from tilefold.online.players import player_of
from tilefold.online.storage.database import lock_for_writing
from tilefold.online.storage.tables import transfers

SECONDS = 600
State = Literal["open", "used"]


def offer(connection: sa.Connection, token: str, now: float) -> str:
    """A new code, in place of any earlier one of this player's."""
    code, player = secrets.token_hex(16), player_of(token)
    lock_for_writing(connection)
    ended = sa.or_(transfers.c.player == player, transfers.c.expires <= now)
    connection.execute(transfers.delete().where(ended))
    row = {"digest": _digest(code), "sealed_token": _cipher(code, token.encode()).hex()}
    connection.execute(transfers.insert().values(player=player, expires=now + SECONDS, **row))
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


def owner_of(connection: sa.Connection, code: str, asker: str, now: float) -> str:
    return str(_find(connection, code, asker, now).player)


def claim(connection: sa.Connection, code: str, asker: str, now: float) -> str:
    """The token. From now on the code works only for this asker, whose answer may get lost."""
    lock_for_writing(connection)
    row = _find(connection, code, asker, now)
    if asker != row.player:
        using = transfers.update().where(transfers.c.player == row.player)
        connection.execute(using.values(claimed_by=asker))
    return _cipher(code, bytes.fromhex(row.sealed_token)).decode()


def _find(connection: sa.Connection, code: str, asker: str, now: float) -> sa.Row[*tuple[Any, ...]]:
    live = transfers.select().where(transfers.c.digest == _digest(code), transfers.c.expires > now)
    row = connection.execute(live).first()
    if not row or (row.claimed_by and asker not in (row.claimed_by, row.player)):
        raise NotFoundError("That link has been used or withdrawn, or has expired.")
    return row


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()


def _cipher(code: str, data: bytes) -> bytes:
    """Encrypts and decrypts. A code is random and serves once, so it can be drawn out to a pad."""
    pad = hashlib.shake_256(code.encode()).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, pad, strict=True))
