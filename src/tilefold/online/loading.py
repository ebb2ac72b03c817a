"""From a journal to its match. A long one takes seconds to replay, and must hold nobody up."""

import asyncio
import time
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from tilefold.online.events import decode
from tilefold.online.match import Match, Seat
from tilefold.online.storage.database import Database
from tilefold.online.storage.journal import read_batches

_FIRST_ROWS = 20
_ROWS = 400
_SECONDS_AT_A_TIME = 0.002
# About 30 MB. A match counts for its turns, and its other parts for as many as would fill them.
_KEPT_TURNS = 2_000_000
_TURNS_FOR_A_MATCH = 40
_TURNS_FOR_A_SEAT = 40
_TURNS_FOR_AN_OUTCOME = 10


class Loaded(NamedTuple):
    match: Match
    serial: int
    """Of the last row that it includes."""


class MatchLoader:
    """Remembers the latest matches, so that coming back to one reads only what is new."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._kept: LRUCache[str, Loaded] = LRUCache(_KEPT_TURNS, getsizeof=_size)
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        # Long journals take this in turn, some rows at a time, so that many cost as much as one.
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
        match, serial = loaded or (None, 0)
        batches = await self._database.read(
            partial(read_batches, match=match_id, after=serial, most=rows)
        )
        if batches is None:
            return None, False
        pause_at = time.monotonic() + _SECONDS_AT_A_TIME
        for event in (event for batch in batches for event in decode(batch)):
            match = match.after(event) if match else Match.of([event])
            if time.monotonic() > pause_at:
                # A real sleep, since it also lets the database's threads have the interpreter.
                await asyncio.sleep(0.001)
                pause_at = time.monotonic() + _SECONDS_AT_A_TIME
        return Loaded(match, serial + len(batches)) if match else None, len(batches) == rows


def _size(loaded: Loaded) -> int:
    match = loaded.match
    outcomes = sum(map(len, match.history))
    return _TURNS_FOR_A_MATCH + sum(map(_turns_in, match.seats)) + _TURNS_FOR_AN_OUTCOME * outcomes


def _turns_in(seat: Seat) -> int:
    return (
        _TURNS_FOR_A_SEAT + seat.turns.length + (seat.earlier.turns.length if seat.earlier else 0)
    )
