"""Each match's events, in order. Many matches' additions share one commit."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from types import UnionType
from typing import NamedTuple

import sqlalchemy as sa

from tilefold.online.events import (
    Checkpointed,
    Ended,
    Event,
    Named,
    Removed,
    RoomEvent,
    Seating,
    Started,
    encode,
    worth_storing,
)
from tilefold.online.match import Match
from tilefold.online.storage import checkpoints
from tilefold.online.storage.database import Database, upsert
from tilefold.online.storage.notifications import JournalRow, Notifications
from tilefold.online.storage.participants import BySeat, changed_participants, set_participants
from tilefold.online.storage.rooms import note_room
from tilefold.online.storage.tables import events, matches

_PAUSE_BETWEEN_COMMITS = 0.005
_WAIT_FOR_TURN = sa.text("SELECT pg_advisory_xact_lock(2048, hashtext(:match))")
_ROWS_AFTER = (
    sa.select(events.c.serial, events.c.batch)
    .where(events.c.match == sa.bindparam("match"), events.c.serial > sa.bindparam("after"))
    .order_by(events.c.serial)
)
_CHANGES_OUTCOME = Started | Ended | RoomEvent
_CHANGES_PARTICIPANTS = Seating | Named | Removed | RoomEvent


class TrimmedError(Exception):
    """The rows that were asked for have been replaced by a checkpoint."""


class Addition(NamedTuple):
    """A row, and what changes in other tables along with it."""

    row: JournalRow
    outcome: Match | None
    """The match afterwards, when something that is looked up about it has changed."""
    due: float | None
    """A new time for the sweep to look at the match."""
    participants: BySeat | None = None
    checkpoint: Match | None = None


def addition_of(
    match_id: str,
    serial: int,
    before: Match,
    happened: list[Event],
    after: Match,
    due: float | None,
) -> Addition:
    def has(kinds: type | UnionType) -> bool:
        return any(isinstance(event, kinds) for event in happened)

    return Addition(
        JournalRow(match_id, serial, encode(worth_storing(happened))),
        after if has(_CHANGES_OUTCOME) else None,
        due,
        changed_participants(before, after) if has(_CHANGES_PARTICIPANTS) else None,
        before if has(Checkpointed) else None,
    )


Revise = Callable[[Sequence[str]], Addition | None]
"""Given the rows that another process has added meanwhile, gives what to add after them."""


class _Waiting(NamedTuple):
    addition: Addition
    revise: Revise | None
    stored: "asyncio.Future[bool]"


def read_batches(
    connection: sa.Connection, match: str, after: int, most: int | None = None
) -> Sequence[str] | None:
    """The encoded events of the rows that follow a serial; None if there is no such match."""
    rows = connection.execute(_ROWS_AFTER.limit(most), {"match": match, "after": after}).all()
    # Asked last: a match that is still here had lost none of its rows when they were read.
    if not connection.scalar(sa.select(_exists(match))):
        return None
    if rows and rows[0].serial != after + 1:
        raise TrimmedError
    return [row.batch for row in rows]


def _exists(match: str | sa.ColumnElement[str]) -> sa.Exists:
    return sa.exists().where(matches.c.id == match, ~matches.c.removed)


class Journal:
    def __init__(self, database: Database, notifications: Notifications) -> None:
        self._database = database
        self._notifications = notifications
        self._add_rows = _row_adder(database)
        self._waiting: list[_Waiting] = []
        self._writing: asyncio.Task[None] | None = None

    def append(self, addition: Addition, revise: Revise | None = None) -> "asyncio.Future[bool]":
        """True once it is stored; False if that serial is taken, or the match is gone.

        In a busy room another process could always write first. With `revise`, it takes a lock.
        """
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append(_Waiting(addition, revise, stored))
        if not self._writing or self._writing.done():
            self._writing = asyncio.create_task(self._write())
        return stored

    async def _write(self) -> None:
        while waiting := self._waiting:
            self._waiting = []
            try:
                taken = await self._database.write(partial(self._store, waiting))
            except Exception as error:
                for item in waiting:
                    item.stored.set_exception(error)
            else:
                for item in waiting:
                    item.stored.set_result(item.addition.row.match in taken)
            # A commit costs as much as a dozen moves, so under load it waits briefly for more rows.
            await asyncio.sleep(_PAUSE_BETWEEN_COMMITS)

    def _store(self, waiting: list[_Waiting], connection: sa.Connection) -> set[str]:
        additions, needless = [], set()
        # Locks and rows are taken in one order, so that two processes cannot wait for each other.
        for addition, revise, _ in sorted(waiting, key=lambda item: item.addition.row.match):
            revised = _revise_under_lock(connection, addition, revise) if revise else addition
            if revised:
                additions.append(revised)
            else:
                needless.add(addition.row.match)
        return needless | self._insert(additions, connection)

    def _insert(self, additions: list[Addition], connection: sa.Connection) -> set[str]:
        rows = [addition.row for addition in additions]
        taken = self._add_rows(connection, rows)
        for row, outcome, due, participants, checkpoint in additions:
            if row.match not in taken:
                continue
            if participants:
                set_participants(connection, row.match, participants)
            if checkpoint:
                checkpoints.save(connection, row.match, checkpoint, row.serial)
            if outcome:
                _note_outcome(connection, row.match, outcome)
            elif due:
                connection.execute(_update(row.match).values(due=due))
        self._notifications.publish(connection, [row for row in rows if row.match in taken])
        return taken


def _revise_under_lock(
    connection: sa.Connection, addition: Addition, revise: Revise
) -> Addition | None:
    match, serial, _ = addition.row
    connection.execute(_WAIT_FOR_TURN, {"match": match})
    missed = connection.execute(_ROWS_AFTER, {"match": match, "after": serial - 1}).all()
    # After a gap it is left as it is, and is refused.
    can_follow = missed and missed[0].serial == serial
    return revise([row.batch for row in missed]) if can_follow else addition


def _row_adder(database: Database) -> Callable[[sa.Connection, list[JournalRow]], set[str]]:
    """Makes a function that adds rows, and gives the matches that have taken theirs."""
    # The rows travel as one JSON value, so one prepared statement serves any number of them.
    each = sa.func.json_array_elements if database.is_shared else sa.func.json_each
    rows = each(sa.bindparam("rows", type_=sa.JSON))
    row = rows.table_valued(sa.column("value", sa.JSON)).c.value
    match, serial, batch = row[0].as_string(), row[1].as_integer(), row[2].as_string()
    # Or a process that has fallen behind could fill a serial that a checkpoint has freed.
    follows = sa.exists().where(events.c.match == match, events.c.serial == serial - 1)
    wanted = sa.select(match, serial, batch).where(_exists(match), follows)
    insert = upsert(database, events).from_select(JournalRow._fields, wanted)
    insert = insert.on_conflict_do_nothing()
    returning = insert.returning(events.c.match)
    is_stored = sa.exists().where(events.c.match == match, events.c.serial == serial)
    new = sa.select(match).where(_exists(match), follows, ~is_stored)

    def add(connection: sa.Connection, rows: list[JournalRow]) -> set[str]:
        if connection.dialect.insert_returning:
            return set(connection.scalars(returning, {"rows": rows}).all())
        # SQLite before 3.35, as in `change_returning`.
        taken = set(connection.scalars(new, {"rows": rows}).all())
        connection.execute(insert, {"rows": rows})
        return taken

    return add


def _update(match_id: str) -> sa.Update:
    return matches.update().where(matches.c.id == match_id, ~matches.c.removed)


def _note_outcome(connection: sa.Connection, match_id: str, match: Match) -> None:
    if match.policy.has_host:
        note_room(connection, match_id, match)
        closing = {"ended": match.room.closed_at, "address": None, "code": None}
        changes = closing if match.room.closed_at else {}
        connection.execute(_update(match_id).values(due=match.deadline, **changes))
        return
    update = _update(match_id).values(due=match.deadline, ended=None)
    if match.result:
        seat = match.seats[0]
        update = update.values(
            ended=match.result.at, score=seat.score, top_tile=seat.board.top_tile, address=None
        )
    connection.execute(update)
