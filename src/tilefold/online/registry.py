"""This process's live matches, and the sweep that ends and clears away what has been abandoned."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable
from functools import partial

import sqlalchemy as sa

from tilefold.online.live_match import LiveMatch
from tilefold.online.loading import MatchLoader
from tilefold.online.presence import Presence
from tilefold.online.storage import matches, rankings, removal
from tilefold.online.storage.database import Database, DatabaseAwayError
from tilefold.online.storage.health import WriteCheck
from tilefold.online.storage.journal import Journal
from tilefold.online.storage.notifications import JournalRow, Notifications

_SWEEP_EVERY = 60


class MatchRegistry:
    def __init__(self, database: Database, clock: Callable[[], float] = time.time) -> None:
        self.database = database
        self.clock = clock
        self.loader = MatchLoader(database)
        self._write_check = WriteCheck(database)
        self._notifications = Notifications(database)
        self._journal = Journal(database, self._notifications)
        self._presence = Presence(self._notifications, self._hear_of_presence)
        self._live: dict[str, LiveMatch] = {}

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._notifications.listen(self._hear, self._presence.hear)
        telling = asyncio.create_task(self._presence.keep_telling())
        sweeping = asyncio.create_task(self._keep_sweeping())
        try:
            yield
        finally:
            sweeping.cancel()
            telling.cancel()
            self._notifications.stop()
            # Moves that have been received are stored before the process ends.
            await asyncio.gather(*(live.wake() for live in self._live.values()))
            self.database.close()

    def live(self, match_id: str) -> LiveMatch:
        if match_id not in self._live:

            def forget() -> None:
                if self._live.get(match_id) is live:
                    del self._live[match_id]

            live = LiveMatch(
                match_id,
                self.database,
                self._journal,
                self.loader,
                self._presence,
                self.clock,
                forget,
            )
            self._live[match_id] = live
        return self._live[match_id]

    async def is_healthy(self) -> bool:
        """Whether moves can be stored, and other processes' moves heard."""
        return await self._write_check.passes() and not self._notifications.is_cut_off

    async def remove_player(self, player: str) -> int:
        """Delete their entries, nickname and games; returns how many entries there were."""

        def remove(connection: sa.Connection) -> tuple[int, list[str]]:
            entries = rankings.remove_player(connection, player)
            return entries, removal.mark_games_of(connection, player)

        entries, games = await self.database.write(remove)
        await self._delete_marked(games)
        return entries

    async def sweep(self) -> bool:
        """True if there was anything to do."""
        now = self.clock()
        overdue = await self.database.read(partial(matches.overdue, now=now))
        idle = [match for match, mode in overdue.items() if mode in matches.RANKED_MODES]
        ending = (self.live(m).abandon() if m in idle else self.live(m).wake() for m in overdue)
        await asyncio.gather(*map(asyncio.shield, ending))
        marked = await self.database.write(
            lambda db: removal.mark_scoreless(db, idle) + removal.mark_old_races(db, now)
        )
        await self._delete_marked(marked)
        return bool(overdue or marked)

    async def _delete_marked(self, just_marked: list[str]) -> None:
        for match in self._live.keys() & just_marked:
            self._live[match].hear(None)
        while await self.database.write(removal.delete_some_marked):
            pass

    async def _keep_sweeping(self) -> None:
        busy = True
        while True:
            await asyncio.sleep(2 if busy else _SWEEP_EVERY)
            busy = False
            with contextlib.suppress(DatabaseAwayError):
                busy = await self.sweep()

    def _hear_of_presence(self, match_id: str) -> None:
        if match_id in self._live:
            self._live[match_id].note_presence()

    def _hear(self, rows: list[JournalRow] | None) -> None:
        if rows is None:
            self._presence.tell_all()
            for live in self._live.values():
                live.hear(None)
        for row in rows or []:
            if row.match in self._live:
                self._live[row.match].hear(row)
