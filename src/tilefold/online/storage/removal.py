"""Deleting matches. One is marked at once, and its journal then goes a few rows at a time.

A long journal in one transaction would hold up every move. Marks outlast a restart.
"""

import sqlalchemy as sa

from tilefold.online.storage.database import change_returning, lock_for_writing
from tilefold.online.storage.tables import REMOVED, events, matches

KEEP_RACES = 7 * 86400
_MATCHES_AT_A_TIME = 200
_ROWS_AT_A_TIME = 2000


def mark_old_races(connection: sa.Connection, now: float) -> list[str]:
    old = sa.select(matches.c.id).where(
        matches.c.mode.in_(("race", "room")), matches.c.ended < now - KEEP_RACES
    )
    return _mark(connection, matches.c.id.in_(old.limit(_MATCHES_AT_A_TIME).correlate(None)))


def mark_scoreless(connection: sa.Connection, ranked_games: list[str]) -> list[str]:
    """Those of them that have ended with nothing to post."""
    return _mark(connection, matches.c.id.in_(ranked_games), matches.c.score == 0)


def mark_games_of(connection: sa.Connection, player: str) -> list[str]:
    """All but a race under way or an open room, where others play on; those go with old races."""
    own = sa.or_(matches.c.owner == player, matches.c.guest == player)
    alone = sa.and_(matches.c.guest.is_(None), matches.c.mode != "room")
    return _mark(connection, own, sa.or_(alone, matches.c.ended.is_not(None)))


def _mark(connection: sa.Connection, *which: sa.ColumnElement[bool]) -> list[str]:
    lock_for_writing(connection)
    marks = {"mode": REMOVED, "owner": "", **dict.fromkeys(("guest", "address", "due", "code"))}
    marking = matches.update().where(*which).values(marks)
    return [row.id for row in change_returning(connection, marking, matches.c.id)]


def delete_some_marked(connection: sa.Connection) -> bool:
    """True while more may remain."""
    lock_for_writing(connection)
    marked = sa.select(matches.c.id).where(matches.c.mode == REMOVED)
    match_ids = connection.scalars(marked.limit(_MATCHES_AT_A_TIME)).all()
    rows_left = _ROWS_AT_A_TIME
    for match_id in match_ids:
        own = events.c.match == match_id
        last = connection.scalar(sa.select(sa.func.max(events.c.serial)).where(own)) or 0
        connection.execute(events.delete().where(own, events.c.serial > last - rows_left))
        if last > rows_left:
            break
        connection.execute(matches.delete().where(matches.c.id == match_id))
        # The statements themselves cost about as much as a hundred rows.
        rows_left = max(rows_left - last - 100, 0)
    return bool(match_ids)
