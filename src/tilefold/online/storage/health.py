"""Whether the database takes writes. One that is locked, read-only or full still answers reads."""

import asyncio
import secrets

import sqlalchemy as sa

from tilefold.online.storage.database import Database, DatabaseAwayError, lock_for_writing
from tilefold.online.storage.tables import events, metadata

ANSWER_WITHIN = 4.0
_WAIT_FOR_OTHER_CALLERS = 0.02


class WriteCheck:
    """Callers at the same time share one trial, so that a flood of them cannot hold up moves."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._trial: asyncio.Task[bool] | None = None

    async def passes(self) -> bool:
        if not self._trial or self._trial.done():
            self._trial = asyncio.create_task(self._try())
        done, _ = await asyncio.wait([self._trial], timeout=ANSWER_WITHIN)
        return any(trial.result() for trial in done)

    async def _try(self) -> bool:
        await asyncio.sleep(_WAIT_FOR_OTHER_CALLERS)
        try:
            await self._database.write(_write_and_roll_back)
        except DatabaseAwayError:
            return False
        return True


def _write_and_roll_back(connection: sa.Connection) -> None:
    if connection.dialect.name == "postgresql":
        # Moves wait behind this trial, and they may not need the table that is locked.
        connection.exec_driver_sql("SET LOCAL lock_timeout = '1s'")
    lock_for_writing(connection)
    for table in metadata.sorted_tables:
        connection.execute(table.delete().where(sa.false()))
    name = f"health-{secrets.token_hex(4)}"
    connection.execute(events.insert(), {"match": name, "serial": 0, "batch": "[]"})
    connection.execute(events.delete().where(events.c.match == name))
