"""Loads a match from its journal. A long one takes seconds, and must not block other matches."""

import asyncio
from collections.abc import Sequence
from functools import partial
from weakref import WeakValueDictionary

import sqlalchemy as sa
from cachetools import LRUCache

from tilefold.online.events import decode
from tilefold.online.match import Match
from tilefold.online.pauses import Pauses
from tilefold.online.seat import Seat
from tilefold.online.storage import checkpoints
from tilefold.online.storage.checkpoints import Loaded
from tilefold.online.storage.database import Database
from tilefold.online.storage.journal import TrimmedError, read_batches

_FIRST_ROWS = 20
_ROWS = 400
# The cache's size in turns, about 30 MB. A match and a seat each take the memory of 40 turns.
_KEPT_TURNS = 2_000_000
_TURNS_FOR_A_MATCH = 40
_TURNS_FOR_A_SEAT = 40


class MatchLoader:
    """Remembers the latest matches, so that coming back to one reads only what is new."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._kept: LRUCache[str, Loaded] = LRUCache(_KEPT_TURNS, getsizeof=_size)
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        # Long journals share this lock, some rows at a time, so many cost the loop as much as one.
        self._long_replay = asyncio.Lock()

    async def load(self, match_id: str) -> Loaded | None:
        """None if there is no such match."""
        async with self._loading.setdefault(match_id, asyncio.Lock()):
            kept = self._kept.pop(match_id, None)
            loaded, has_more = await self._extend(match_id, kept, _FIRST_ROWS)
            while has_more:
                async with self._long_replay:
                    loaded, has_more = await self._extend(match_id, loaded, _ROWS)
            if loaded:
                self.keep(match_id, loaded)
            return loaded

    def keep(self, match_id: str, loaded: Loaded) -> None:
        self._kept.pop(match_id, None)
        if _size(loaded) <= self._kept.maxsize:
            self._kept[match_id] = loaded

    async def _extend(
        self, match_id: str, loaded: Loaded | None, rows: int
    ) -> tuple[Loaded | None, bool]:
        """The match after so many more rows, and whether others may follow."""
        loaded, batches = await self._database.read(
            partial(_read_next_rows, match_id, loaded, rows)
        )
        if batches is None:
            return None, False
        match, serial = loaded or (None, 0)
        pauses = Pauses()
        for event in (event for batch in batches for event in decode(batch)):
            match = match.after(event) if match else Match.of([event])
            await pauses.take_if_due()
        return Loaded(match, serial + len(batches)) if match else None, len(batches) == rows


def _read_next_rows(
    match_id: str, loaded: Loaded | None, rows: int, connection: sa.Connection
) -> tuple[Loaded | None, Sequence[str] | None]:
    """What to go on from, which may be a later checkpoint, and the rows that follow it."""
    latest = checkpoints.load(connection, match_id, loaded.serial if loaded else 0) or loaded
    try:
        return latest, read_batches(connection, match_id, latest.serial if latest else 0, rows)
    except TrimmedError:
        # Another checkpoint has been saved meanwhile.
        return _read_next_rows(match_id, latest, rows, connection)


def _size(loaded: Loaded) -> int:
    match = loaded.match
    unsaved = sum(game.length for played in match.room.unsaved for game in played.games.values())
    return _TURNS_FOR_A_MATCH + sum(map(_turns_in, match.seats)) + unsaved


def _turns_in(seat: Seat) -> int:
    return (
        _TURNS_FOR_A_SEAT + seat.turns.length + (seat.earlier.turns.length if seat.earlier else 0)
    )
