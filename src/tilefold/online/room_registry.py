"""This process's rooms, and the sweep that ends and clears away what has been abandoned."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable

from tilefold.online.room import Room
from tilefold.online.storage import matches
from tilefold.online.storage.database import Database, DatabaseAwayError
from tilefold.online.storage.journal import Journal
from tilefold.online.storage.notifications import JournalRow, Notifications

_SWEEP_EVERY = 60


class RoomRegistry:
    def __init__(self, database: Database, clock: Callable[[], float] = time.time) -> None:
        self.database = database
        self.clock = clock
        self._notifications = Notifications(database)
        self._journal = Journal(database, self._notifications)
        self._rooms: dict[str, Room] = {}

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._notifications.listen(self._hear)
        sweeping = asyncio.create_task(self._keep_sweeping())
        try:
            yield
        finally:
            sweeping.cancel()
            self._notifications.stop()
            # Moves that have been received are stored before the process ends.
            await asyncio.gather(*(room.wake() for room in self._rooms.values()))
            self.database.close()

    def room(self, match_id: str) -> Room:
        if match_id not in self._rooms:

            def forget() -> None:
                if self._rooms.get(match_id) is room:
                    del self._rooms[match_id]

            room = Room(match_id, self.database, self._journal, self.clock, forget)
            self._rooms[match_id] = room
        return self._rooms[match_id]

    async def sweep(self) -> bool:
        """True if there was anything to do."""
        now = self.clock()
        overdue = await self.database.read(lambda connection: matches.overdue(connection, now))
        await asyncio.gather(*(asyncio.shield(self.room(match).wake()) for match in overdue))
        old = await self.database.write(
            lambda connection: matches.delete_old_races(connection, now)
        )
        return bool(overdue or old)

    async def _keep_sweeping(self) -> None:
        busy = True
        while True:
            await asyncio.sleep(2 if busy else _SWEEP_EVERY)
            busy = False
            with contextlib.suppress(DatabaseAwayError):
                busy = await self.sweep()

    def _hear(self, rows: list[JournalRow] | None) -> None:
        if rows is None:
            for room in self._rooms.values():
                room.hear(None)
        for row in rows or []:
            if row.match in self._rooms:
                self._rooms[row.match].hear(row)
