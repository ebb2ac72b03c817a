"""This process's live matches, and the sweep that ends and clears away what has been abandoned."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable
from functools import partial

from tilefold.online.live_match import LiveMatch
from tilefold.online.loading import MatchLoader
from tilefold.online.match import Match
from tilefold.online.policy import POLICIES
from tilefold.online.presence import Presence
from tilefold.online.storage import checkpoints, forgetting, matches, participants, removal
from tilefold.online.storage.arrivals import Arrivals
from tilefold.online.storage.database import Database, DatabaseAwayError
from tilefold.online.storage.health import WriteCheck
from tilefold.online.storage.journal import Journal
from tilefold.online.storage.notifications import JournalRow, Notifications

_SWEEP_EVERY = 60
_EXPIRE_EVERY = 3600


class MatchRegistry:
    def __init__(self, database: Database, clock: Callable[[], float] = time.time) -> None:
        self.database = database
        self.clock = clock
        self.loader = MatchLoader(database)
        self.arrivals = Arrivals(database)
        self._write_check = WriteCheck(database)
        self._notifications = Notifications(database)
        self._journal = Journal(database, self._notifications)
        self._presence = Presence(self._notifications, self._hear_of_presence)
        self._live: dict[str, LiveMatch] = {}
        self._expire_at = 0.0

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

    async def seat_of(self, match_id: str, match: Match, player: str) -> int | None:
        """Also where the seat is that of a player who has been merged into this one."""
        reading = partial(participants.id_in_match, player=player, match=match_id)
        return match.seat_of(await self.database.read(reading))

    async def is_healthy(self) -> bool:
        """Whether moves can be stored, and other processes' moves heard."""
        return await self._write_check.passes() and not self._notifications.is_cut_off

    async def forget_player(self, player: str, token: str) -> int:
        """Delete everything of theirs; returns how many entries there were."""
        entries, games = await self.database.write(
            partial(forgetting.forget_player, player=player, token=token, now=self.clock())
        )
        await self._delete_marked(games)
        return entries

    async def delete_room(self, room: str) -> None:
        await self._delete_marked(await self.database.write(partial(removal.mark_room, room=room)))

    async def sweep(self) -> bool:
        """True if there was anything to do."""
        now = self.clock()
        overdue = await self.database.read(partial(matches.overdue, now=now))
        idle = [match for match, kind in overdue.items() if POLICIES[kind].idles]
        ending = (self.live(m).abandon() if m in idle else self.live(m).wake() for m in overdue)
        await asyncio.gather(*map(asyncio.shield, ending))
        marked = await self.database.write(
            lambda db: removal.mark_scoreless(db, idle) + removal.mark_old(db, now)
        )
        await self._delete_marked(marked)
        await self._trim_journals()
        return await self._expire(now) or bool(overdue or marked)

    async def _expire(self, now: float) -> bool:
        """Once an hour, and then for as long as there is more."""
        if now < self._expire_at:
            return False
        await self.database.write(partial(forgetting.expire_details, now=now))
        marked = await self.database.write(partial(forgetting.expire_games, now=now))
        await self._delete_marked(marked)
        absent = await self.database.read(partial(forgetting.absent_players, now=now))
        for player in absent:
            await self.database.write(partial(forgetting.expire_player, player=player, now=now))
        if not marked and not absent:
            self._expire_at = now + _EXPIRE_EVERY
        return bool(marked or absent)

    async def _delete_marked(self, just_marked: list[str]) -> None:
        for match in self._live.keys() & just_marked:
            self._live[match].hear(None)
        while await self.database.write(removal.delete_some_marked):
            pass
        for match, seat in await self.database.read(removal.marked_seats):
            await self._erase(match, seat)

    async def _erase(self, match_id: str, seat: int) -> None:
        # First in the match itself, so that no more of the seat's moves are stored.
        match = await self.live(match_id).erase(seat)
        if match and match.policy.has_checkpoints:
            await self._trim_journals()
            await self.database.write(lambda db: removal.unmark_seat(db, match_id, seat))
        elif match:
            details = (match_id, seat, match.seats[seat].player)
            while await self.database.write(lambda db: removal.erase_some_of_seat(db, *details)):
                pass

    async def _trim_journals(self) -> None:
        while await self.database.write(checkpoints.trim_some):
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
