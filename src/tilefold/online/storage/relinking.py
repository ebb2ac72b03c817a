"""Linking a player's devices again after the server has been emptied.

Each device remembers the ids of all of them. Those that bring the same list become one player, so
a device that was signed out finds none that had heard of that. Until a listed device is back, it
has a row that no token matches, which lets the player see it and sign it out.

One that had not heard of a sign-out still lists that device. So the device that signed it out
repeats that when it comes back.
"""

import sqlalchemy as sa

from tilefold.core.errors import MalformedError
from tilefold.online.errors import SignedOutError
from tilefold.online.players import hash_of
from tilefold.online.storage.database import lock_for_writing, upsert
from tilefold.online.storage.merging import merge_players
from tilefold.online.storage.players import add_device, device_id, devices_of, player_of, sign_out
from tilefold.online.storage.tables import devices, players


def relink(
    connection: sa.Connection, token: str, ids: set[str], gone: set[str], label: str, now: float
) -> bool:
    """False, with nothing changed, if the server has not lost this player.

    `gone` has the ids of the devices that the asker has signed out.
    """
    lock_for_writing(connection)
    own_id, asker = device_id(hash_of(token)), player_of(connection, token)
    if own_id not in ids:
        raise MalformedError("The list of devices must have the asker's own.")
    is_kept = sa.or_(players.c.code_hash.is_not(None), players.c.copy_bytes > 0, players.c.copy_off)
    has_more = connection.scalar(sa.select(is_kept).where(players.c.id == asker))
    if has_more or len(devices_of(connection, asker, token)) > 1:
        return False
    if gone - ids:
        _sign_out_again(connection, own_id, gone - ids, now)

    # No token has a space, so none can have this hash.
    group = hash_of(" ".join(("devices", *sorted(ids))))
    is_awaited = devices.c.token_hash == own_id + group
    if not connection.scalar(sa.select(players.c.id).where(players.c.id == group)):
        if _has_signed_out_one_of(connection, ids):
            return False
        _await_devices(connection, group, ids, now)
    player = connection.scalar(sa.select(devices.c.player).where(is_awaited))
    if not player:
        raise SignedOutError
    connection.execute(devices.delete().where(is_awaited))
    # It may have chosen a name, or begun a match, before it noticed.
    merge_players(connection, player, asker, keep_devices=True, now=now)
    add_device(connection, player, token, label, now)
    return True


def _is_one_of(ids: set[str]) -> sa.ColumnElement[bool]:
    # A range, so that the index is used. Hashes are hexadecimal.
    return sa.or_(*(devices.c.token_hash.between(one, one + "g") for one in ids))


def _sign_out_again(connection: sa.Connection, own_id: str, gone: set[str], now: float) -> None:
    """Only from players that list the asker. The marks stop a later list from linking them."""
    listing = sa.select(devices.c.player).where(_is_one_of({own_id})).correlate(None)
    linked = devices.select().where(_is_one_of(gone), devices.c.player.in_(listing))
    found = {(row.player, device_id(row.token_hash)) for row in connection.execute(linked)}
    for player, device in found:
        sign_out(connection, player, device, now)
    marks = [{"token_hash": one, "seen": now} for one in gone]
    connection.execute(upsert(connection, devices).on_conflict_do_nothing(), marks)


def _has_signed_out_one_of(connection: sa.Connection, ids: set[str]) -> bool:
    """Then the list is out of date."""
    signed_out = sa.exists().where(_is_one_of(ids), devices.c.player.is_(None))
    return bool(connection.scalar(sa.select(signed_out)))


def _await_devices(connection: sa.Connection, group: str, ids: set[str], now: float) -> None:
    """Rows that are left from a player who has since been deleted or merged still hold."""
    rows = [{"token_hash": one + group, "player": group, "seen": now} for one in ids]
    left = devices.c.token_hash.in_(row["token_hash"] for row in rows)
    if not connection.scalar(sa.select(sa.exists().where(left))):
        connection.execute(players.insert().values(id=group, seen=now))
        connection.execute(devices.insert(), rows)
