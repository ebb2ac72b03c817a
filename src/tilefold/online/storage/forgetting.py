"""Forgetting players: all of one who asks, and whatever nobody can reach any more."""

from datetime import timedelta

import sqlalchemy as sa

from tilefold.online.players import hash_of
from tilefold.online.referee import day_of
from tilefold.online.storage import bans, copies, rankings, removal, tables
from tilefold.online.storage.database import lock_for_writing
from tilefold.online.storage.players import ids_of, sign_out_where
from tilefold.online.storage.tables import devices, former_ids, matches, players, transfers

DAY = 86400
# A browser keeps a cookie for 400 days at most. After that, a token is only where the games are.
KEEP_ABSENT_PLAYERS = 400 * DAY
KEEP_UNPOSTED = 365 * DAY
_PLAYERS_AT_A_TIME = 20


def forget_player(
    connection: sa.Connection, player: str, token: str, now: float
) -> tuple[int, list[str]]:
    """Gives the number of entries, and the matches marked. The asking device stays signed in."""
    entries = rankings.remove_player(connection, player)
    ids = connection.scalars(ids_of(player)).all()
    marked = [match for one in ids for match in removal.mark_games_of(connection, one)]
    connection.execute(former_ids.delete().where(former_ids.c.player == player))
    copies.delete(connection, player)
    connection.execute(tables.pairings.delete().where(tables.pairings.c.player == player))
    is_own = devices.c.player == player
    sign_out_where(connection, sa.and_(is_own, devices.c.token_hash != hash_of(token)), now)
    own = players.c.id == player
    last_daily = connection.scalar(sa.select(players.c.last_daily).where(own))
    if last_daily == day_of(now) or bans.is_banned(connection, player):
        # Only that fact stays. They count as long absent, so it goes when it has stopped mattering.
        connection.execute(players.update().where(own).values(code_hash=None, seen=0))
        connection.execute(devices.update().where(is_own).values(label="", seen=0))
    else:
        _delete_player(connection, player)
    return entries, marked


def expire_games(connection: sa.Connection, now: float) -> list[str]:
    """Marks some daily and ranked games that were never posted, and gives them."""
    today = day_of(now)
    unposted = (matches.c.kind.in_(("daily", "ranked")), matches.c.posted == sa.false())
    # A day's grace, in which its result can still be shown.
    scoreless = (matches.c.score == 0, matches.c.ended < now - DAY)
    # A streak is counted from the daily games, however old.
    in_streak = sa.exists().where(
        players.c.id == matches.c.owner,
        players.c.last_daily >= today - timedelta(1),
        matches.c.kind == "daily",
    )
    old = (matches.c.ended < now - KEEP_UNPOSTED, ~in_streak)
    return [
        match
        for which in (scoreless, old)
        for match in removal.mark_some(connection, *unposted, *which)
    ]


def expire_details(connection: sa.Connection, now: float) -> None:
    """Links, waits, signed-out devices, addresses and daily secrets that have had their time."""
    lock_for_writing(connection)
    yesterday = day_of(now) - timedelta(1)
    long_gone = (devices.c.player.is_(None), devices.c.seen < now - KEEP_ABSENT_PLAYERS)
    old_address = (matches.c.address > "", matches.c.day < yesterday)
    connection.execute(transfers.delete().where(transfers.c.expires <= now))
    connection.execute(tables.pairings.delete().where(tables.pairings.c.expires <= now))
    connection.execute(devices.delete().where(*long_gone))
    connection.execute(matches.update().where(*old_address).values(address=None))
    connection.execute(tables.days.delete().where(tables.days.c.day < yesterday))


def absent_players(connection: sa.Connection, now: float) -> list[str]:
    """Some who have long been away, have no sign-in code, and have something to expire."""
    worth_it = sa.or_(players.c.copy_bytes > 0, ~_is_needed(now))
    absent = sa.select(players.c.id).where(_is_absent(now), worth_it)
    return list(connection.scalars(absent.limit(_PLAYERS_AT_A_TIME)))


def expire_player(connection: sa.Connection, player: str, now: float) -> None:
    lock_for_writing(connection)
    # Asked again, since they may just have come back.
    still = sa.select(_is_needed(now)).where(players.c.id == player, _is_absent(now))
    if found := connection.execute(still.with_for_update(of=players)).first():
        copies.delete(connection, player)
        if not found[0]:
            _delete_player(connection, player)


def _is_absent(now: float) -> sa.ColumnElement[bool]:
    return sa.and_(players.c.seen < now - KEEP_ABSENT_PLAYERS, players.c.code_hash.is_(None))


def _is_needed(now: float) -> sa.ColumnElement[bool]:
    """For a match that is still kept, as a posted one is, for a ban, or for today's daily game."""
    held = (
        sa.exists().where(table.c.player == players.c.id).correlate(players)
        for table in (tables.participants, tables.bans)
    )
    held_formerly = sa.exists().where(
        former_ids.c.player == players.c.id, tables.participants.c.player == former_ids.c.id
    )
    tried_today = sa.and_(players.c.last_daily.is_not(None), players.c.last_daily >= day_of(now))
    return sa.or_(*held, held_formerly.correlate(players), tried_today)


def _delete_player(connection: sa.Connection, player: str) -> None:
    for table in (devices, former_ids):
        connection.execute(table.delete().where(table.c.player == player))
    connection.execute(players.delete().where(players.c.id == player))
