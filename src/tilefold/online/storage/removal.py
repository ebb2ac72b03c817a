"""Deleting matches, and a player's part in those that others still have.

Each is marked at once, and its journal then goes a few rows at a time, since a long journal in one
transaction would hold up every move. Marks outlast a restart.
"""

import sqlalchemy as sa

from tilefold.online.events import decode, encode, without_seat
from tilefold.online.policy import POLICIES
from tilefold.online.storage.database import change_returning, lock_for_writing, upsert
from tilefold.online.storage.participants import BEING_ERASED
from tilefold.online.storage.tables import (
    checkpoints,
    events,
    matches,
    participants,
    room_games,
    room_rounds,
    rooms,
)

_MATCHES_AT_A_TIME = 200
_ROWS_AT_A_TIME = 2000
_ROWS_TO_ERASE_AT_A_TIME = 200


def mark_old(connection: sa.Connection, now: float) -> list[str]:
    """Some that have been kept for as long as their policy says."""
    old = (
        (matches.c.kind == kind, ~matches.c.posted, matches.c.ended < now - policy.kept)
        for kind, policy in POLICIES.items()
        if policy.kept
    )
    return [match for which in old for match in mark_some(connection, *which)]


def mark_some(connection: sa.Connection, *which: sa.ColumnElement[bool]) -> list[str]:
    some = sa.select(matches.c.id).where(*which, ~matches.c.removed).limit(_MATCHES_AT_A_TIME)
    return _mark(connection, matches.c.id.in_(some.correlate(None)), *which)


def mark_scoreless(connection: sa.Connection, ranked_games: list[str]) -> list[str]:
    """Those of them that have ended with nothing to post."""
    return _mark(connection, matches.c.id.in_(ranked_games), matches.c.score == 0)


def mark_games_of(connection: sa.Connection, player: str) -> list[str]:
    """Marks the matches that are only theirs, and gives those. In others, it marks their seat."""
    own = sa.select(participants.c.match).where(participants.c.player == player)
    others = sa.exists().where(
        participants.c.match == matches.c.id, participants.c.player.not_in((player, BEING_ERASED))
    )
    marked = _mark(connection, matches.c.id.in_(own), ~others)
    connection.execute(matches.update().where(matches.c.owner == player).values(owner=""))
    is_own = participants.c.player == player
    is_marked = sa.exists().where(matches.c.id == participants.c.match, matches.c.removed)
    connection.execute(participants.delete().where(is_own, is_marked))
    seats = sa.select(*participants.c["match", "seat"], sa.literal(BEING_ERASED), sa.false())
    marking = upsert(connection, participants).from_select(
        ["match", "seat", "player", "is_current"], seats.where(is_own)
    )
    connection.execute(marking.on_conflict_do_nothing())
    connection.execute(participants.delete().where(is_own))
    return marked


def mark_room(connection: sa.Connection, room: str) -> list[str]:
    return _mark(connection, matches.c.id == room)


def _mark(connection: sa.Connection, *which: sa.ColumnElement[bool]) -> list[str]:
    lock_for_writing(connection)
    marks = {"removed": True, "owner": "", **dict.fromkeys(("address", "due", "code"))}
    marking = matches.update().where(*which).values(marks)
    return [row.id for row in change_returning(connection, marking, matches.c.id)]


def delete_some_marked(connection: sa.Connection) -> bool:
    """True while more may remain."""
    lock_for_writing(connection)
    marked = sa.select(matches.c.id).where(matches.c.removed == sa.true())
    match_ids = connection.scalars(marked.limit(_MATCHES_AT_A_TIME)).all()
    rows_left = _ROWS_AT_A_TIME
    for match_id in match_ids:
        own = events.c.match == match_id
        last = _last_serial(connection, match_id)
        connection.execute(events.delete().where(own, events.c.serial > last - rows_left))
        if last > rows_left or _delete_some_games(connection, match_id):
            break
        for table in (participants, rooms, checkpoints, room_rounds):
            connection.execute(table.delete().where(table.c.match == match_id))
        connection.execute(matches.delete().where(matches.c.id == match_id))
        # The statements themselves cost about as much as a hundred rows.
        rows_left = max(rows_left - last - 100, 0)
    return bool(match_ids)


def _delete_some_games(connection: sa.Connection, room: str) -> bool:
    """One seat's. False if there were none."""
    own = room_games.c.match == room
    seat = sa.select(sa.func.min(room_games.c.seat)).where(own).correlate(None).scalar_subquery()
    return bool(
        connection.execute(room_games.delete().where(own, room_games.c.seat == seat)).rowcount
    )


def marked_seats(connection: sa.Connection) -> list[tuple[str, int]]:
    marked = participants.select().where(participants.c.player == BEING_ERASED)
    return [(row.match, row.seat) for row in connection.execute(marked)]


def erase_some_of_seat(connection: sa.Connection, match_id: str, seat: int, player: str) -> bool:
    """Takes a marked seat's player and moves out of some rows. True while more remain.

    It works from the end, so that whoever reads the journal meanwhile finds a legal game.
    """
    lock_for_writing(connection)
    own = _mark_of(match_id, seat)
    marked = connection.execute(participants.select().where(*own)).first()
    if not marked:
        return False
    end = marked.erased_from or _last_serial(connection, match_id) + 1
    start = end - _ROWS_TO_ERASE_AT_A_TIME
    in_match = events.c.match == match_id
    rows = events.select().where(in_match, events.c.serial >= start, events.c.serial < end)
    changes = [
        {"at": row.serial, "batch": batch}
        for row in connection.execute(rows)
        if (batch := encode(without_seat(decode(row.batch), seat, player))) != row.batch
    ]
    if changes:
        at = events.c.serial == sa.bindparam("at")
        connection.execute(events.update().where(in_match, at), changes)
    rest = participants.update().values(erased_from=start) if start > 1 else participants.delete()
    connection.execute(rest.where(*own))
    return start > 1


def unmark_seat(connection: sa.Connection, match_id: str, seat: int) -> None:
    connection.execute(participants.delete().where(*_mark_of(match_id, seat)))


def _mark_of(match_id: str, seat: int) -> list[sa.ColumnElement[bool]]:
    key = participants.c
    return [key.match == match_id, key.seat == seat, key.player == BEING_ERASED]


def _last_serial(connection: sa.Connection, match_id: str) -> int:
    last = sa.select(sa.func.max(events.c.serial)).where(events.c.match == match_id)
    return connection.scalar(last) or 0
