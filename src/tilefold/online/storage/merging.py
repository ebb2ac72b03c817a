"""Making one player of two. No journal is rewritten, so no finished result can change."""

from typing import Any

import sqlalchemy as sa

from tilefold.online.storage import bans, copies, rankings, tables
from tilefold.online.storage.database import lock_for_writing
from tilefold.online.storage.players import note_visit, sign_out_where
from tilefold.online.storage.tables import devices, former_ids, matches, participants, players


def merge_players(
    connection: sa.Connection, player: str, other: str, keep_devices: bool, now: float
) -> None:
    """`player` gets all that `other` has but the copy, which only the page can merge.

    Unless `keep_devices`, whoever could sign in as `other` cannot sign in as `player`.
    """
    lock_for_writing(connection)
    # A guest of a room or race may have nothing but their seat.
    has_seat, has_row, has_ban = (
        connection.scalar(sa.select(sa.exists().where(column == other)))
        for column in (participants.c.player, players.c.id, tables.bans.c.player)
    )
    if other == player or not (has_seat or has_row or has_ban):
        return
    ours, theirs = (_stored_row(connection, one, now) for one in (player, other))

    connection.execute(
        former_ids.update().where(former_ids.c.player == other).values(player=player)
    )
    # Journals go on naming it, and so does a computer that was handed over with its code.
    if has_seat or theirs.code_hash:
        connection.execute(former_ids.insert().values(id=other, player=player))
    _move_matches(connection, player, other)
    rankings.move_entries(connection, player, other)
    copies.delete(connection, other)
    is_theirs = devices.c.player == other
    if keep_devices:
        connection.execute(devices.update().where(is_theirs).values(player=player))
    else:
        sign_out_where(connection, is_theirs, now)
    for table in (tables.transfers, tables.pairings):
        connection.execute(table.delete().where(table.c.player == other))
    connection.execute(players.delete().where(players.c.id == other))

    merged = {
        "nickname": ours.nickname or theirs.nickname,
        "code_hash": ours.code_hash or (theirs.code_hash if keep_devices else None),
        "last_daily": max(filter(None, (ours.last_daily, theirs.last_daily)), default=None),
    }
    connection.execute(players.update().where(players.c.id == player).values(merged))
    bans.move(connection, player, other)
    if bans.is_banned(connection, player):
        rankings.remove_player(connection, player)


def _stored_row(connection: sa.Connection, player: str, now: float) -> sa.Row[*tuple[Any, ...]]:
    note_visit(connection, player, now)
    return connection.execute(players.select().where(players.c.id == player)).one()


def _move_matches(connection: sa.Connection, player: str, other: str) -> None:
    """Nobody gains a second try at a daily game: that one is left with no owner to post it."""
    is_daily, theirs = matches.c.kind == "daily", matches.update().where(matches.c.owner == other)
    played = sa.select(matches.c.day).where(matches.c.owner == player, is_daily).correlate(None)
    latest = sa.select(players.c.last_daily).where(players.c.id == player)
    is_second_try = matches.c.day.in_(played.union(latest))
    connection.execute(theirs.where(is_daily, ~matches.c.posted, is_second_try).values(owner=""))
    connection.execute(theirs.values(owner=player))
