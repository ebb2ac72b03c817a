"""Each match's events, in order. Many matches' additions share one commit."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import sqlalchemy as sa

from tilefold.online.match import Match
from tilefold.online.storage.database import Database, upsert
from tilefold.online.storage.notifications import JournalRow, Notifications
from tilefold.online.storage.tables import events, matches, participants

_PAUSE_BETWEEN_COMMITS = 0.005
_WAIT_FOR_TURN = sa.text("SELECT pg_advisory_xact_lock(2048, hashtext(:match))")
_ROWS_FROM = (
    sa.select(events.c.batch)
    .where(events.c.match == sa.bindparam("match"), events.c.serial >= sa.bindparam("serial"))
    .order_by(events.c.serial)
)


class Addition(NamedTuple):
    row: JournalRow
    outcome: Match | None
    """The match afterwards, when a round has begun or ended, or a room has closed."""
    due: float | None
    """A new time for the sweep to look at the match."""
    seated: Mapping[int, str] = {}
    """The players who join in this row, by seat."""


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
    query = sa.select(events.c.batch).where(events.c.match == match, events.c.serial > after)
    if most:
        query = query.where(events.c.serial <= after + most)
    batches = connection.scalars(query.order_by(events.c.serial)).all()
    # Asked last: a match that is still here had lost none of its rows when they were read.
    return batches if connection.scalar(sa.select(_exists(match))) else None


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

        In a busy room one process could lose every time. With `revise` it waits for its turn.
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
            # A commit costs as much as a dozen moves, so under load it pays to let them gather.
            await asyncio.sleep(_PAUSE_BETWEEN_COMMITS)

    def _store(self, waiting: list[_Waiting], connection: sa.Connection) -> set[str]:
        additions, needless = [], set()
        # Locks and rows are taken in one order, so that two processes cannot wait for each other.
        for addition, revise, _ in sorted(waiting, key=lambda item: item.addition.row.match):
            revised = _in_its_turn(connection, addition, revise) if revise else addition
            if revised:
                additions.append(revised)
            else:
                needless.add(addition.row.match)
        return needless | self._insert(additions, connection)

    def _insert(self, additions: list[Addition], connection: sa.Connection) -> set[str]:
        rows = [addition.row for addition in additions]
        taken = self._add_rows(connection, rows)
        for row, outcome, due, seated in additions:
            if seated and row.match in taken:
                add_participants(connection, row.match, seated)
            if outcome and row.match in taken:
                _note_outcome(connection, row.match, outcome)
            elif due and row.match in taken:
                connection.execute(_update(row.match).values(due=due))
        self._notifications.publish(connection, [row for row in rows if row.match in taken])
        return taken


def add_participants(connection: sa.Connection, match: str, seated: Mapping[int, str]) -> None:
    adding = upsert(connection, participants)
    replacing = {"player": adding.excluded.player, "erased_from": None}
    connection.execute(
        adding.on_conflict_do_update(index_elements=["match", "seat"], set_=replacing),
        [{"match": match, "seat": seat, "player": player} for seat, player in seated.items()],
    )


def _in_its_turn(connection: sa.Connection, addition: Addition, revise: Revise) -> Addition | None:
    match, serial, _ = addition.row
    connection.execute(_WAIT_FOR_TURN, {"match": match})
    missed = connection.scalars(_ROWS_FROM, {"match": match, "serial": serial}).all()
    return revise(missed) if missed else addition


def _row_adder(database: Database) -> Callable[[sa.Connection, list[JournalRow]], set[str]]:
    """Makes a function that adds rows, and gives the matches that have taken theirs."""
    # The rows travel as one JSON value, so one prepared statement serves any number of them.
    each = sa.func.json_array_elements if database.is_shared else sa.func.json_each
    rows = each(sa.bindparam("rows", type_=sa.JSON))
    row = rows.table_valued(sa.column("value", sa.JSON)).c.value
    match, serial, batch = row[0].as_string(), row[1].as_integer(), row[2].as_string()
    wanted = sa.select(match, serial, batch).where(_exists(match))
    insert = upsert(database, events).from_select(JournalRow._fields, wanted)
    insert = insert.on_conflict_do_nothing()
    returning = insert.returning(events.c.match)
    is_stored = sa.exists().where(events.c.match == match, events.c.serial == serial)
    new = sa.select(match).where(_exists(match), ~is_stored)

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
        closing = {"ended": match.closed_at, "address": None, "code": None}
        changes = closing if match.closed_at else {}
        connection.execute(_update(match_id).values(due=match.deadline, **changes))
        return
    update = _update(match_id).values(due=match.deadline, ended=None)
    if match.result:
        seat = match.seats[0]
        update = update.values(
            ended=match.result.at, score=seat.score, top_tile=seat.board.top_tile, address=None
        )
    connection.execute(update)
