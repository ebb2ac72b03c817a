"""This process's copy of a match, kept in step with its journal.

No process owns a match. Each decides on what it has read, and the journal's key lets only one of
them add the next row; the other catches up and decides again. So any process can die at any time.
"""

import logging
from collections.abc import Callable, Sequence
from functools import partial, reduce

from tilefold.online.draft import Draft
from tilefold.online.events import Event, decode, worth_storing
from tilefold.online.loading import MatchLoader
from tilefold.online.match import Match
from tilefold.online.storage.checkpoints import Loaded
from tilefold.online.storage.database import Database
from tilefold.online.storage.journal import (
    Addition,
    Journal,
    TrimmedError,
    addition_of,
    read_batches,
)
from tilefold.online.storage.notifications import JournalRow

log = logging.getLogger("tilefold")

# A move delays a ranked game's expiry, but that is written at most once in this many seconds.
_DELAY_EXPIRY_EVERY = 3600

Decide = Callable[[Match], Draft]
"""It changes nothing, so it can be called again, and in another thread."""


class StoredMatch:
    def __init__(
        self,
        match_id: str,
        database: Database,
        journal: Journal,
        loader: MatchLoader,
        on_events: Callable[[Match, Match, list[Event]], None],
    ) -> None:
        """`on_events` is given the match before and after each change, once that is stored."""
        self.match: Match | None = None
        self.is_behind = True
        """The journal may have rows that have been neither read nor heard of."""
        self._id = match_id
        self._database = database
        self._journal = journal
        self._loader = loader
        self._on_events = on_events
        self._serial = 0
        self._expiry = 0.0
        self._heard: list[JournalRow] = []

    def hear(self, row: JournalRow | None) -> None:
        """Another process has added a row; None if some may have been missed."""
        if row and row.batch:
            self._heard.append(row)
        else:
            self.is_behind = True

    async def catch_up(self, has_audience: bool) -> bool:
        """True if the match had to be loaded afresh, so that `on_events` was not called."""
        for row in self._heard:
            if self.match and row.serial == self._serial + 1:
                self._advance(self.match, row.serial, decode(row.batch))
            self.is_behind |= row.serial > self._serial
        self._heard.clear()
        if not self.is_behind:
            return False
        self.is_behind = False
        if self.match and has_audience and await self._read_new_rows(self.match):
            return False
        self.keep_in_cache()
        self.match, self._serial = await self._loader.load(self._id) or (None, 0)
        return True

    async def commit(self, match: Match, decide: Decide, now: float) -> Draft | None:
        """Decides and stores the next row. None if another process added that row first."""
        draft = decide(match)
        if worth_storing(draft.events):
            stored = await self._store(match, draft, decide, self._new_expiry(match, now))
            # The other process's row has usually been heard of by now, which saves a read.
            if not stored and not any(row.serial == self._serial + 1 for row in self._heard):
                self.is_behind = True
            return stored
        if draft.events:
            self._advance(match, self._serial, draft.events, draft.match)
        return draft

    def keep_in_cache(self) -> None:
        if self.match:
            self._loader.keep(self._id, Loaded(self.match, self._serial))

    async def _read_new_rows(self, match: Match) -> bool:
        """False if a checkpoint has replaced them."""
        reading = partial(read_batches, match=self._id, after=self._serial)
        try:
            batches = await self._database.read(reading)
        except TrimmedError:
            return False
        if batches is None:
            self.match, self._serial = None, 0
        elif batches:
            self._advance(match, self._serial + len(batches), _events_in(batches))
        return True

    async def _store(
        self, match: Match, draft: Draft, decide: Decide, expiry: float | None
    ) -> Draft | None:
        serial, base = self._serial, match
        missed: list[Event] = []

        def addition() -> Addition:
            return addition_of(self._id, serial + 1, base, draft.events, draft.match, expiry)

        def revise(batches: Sequence[str]) -> Addition | None:
            nonlocal serial, missed, base, draft
            serial, missed = self._serial + len(batches), _events_in(batches)
            base = reduce(Match.after, missed, match)
            draft = decide(base)
            return addition() if worth_storing(draft.events) else None

        has_many_writers = match.policy.has_host and self._database.is_shared
        if not await self._journal.append(addition(), revise if has_many_writers else None):
            return None
        self._expiry = expiry or self._expiry
        serial += bool(worth_storing(draft.events))
        self._advance(match, serial, missed + draft.events, draft.match)
        after = draft.match
        if (after.round, after.result) != (base.round, base.result):
            change = f"ended ({after.result.reason})" if after.result else "began"
            log.info("Round %d of %s %s %s.", after.round, after.kind, self._id, change)
        return draft

    def _new_expiry(self, match: Match, now: float) -> float | None:
        expiry = match.policy.idles_until(now)
        is_stale = expiry and expiry > self._expiry + _DELAY_EXPIRY_EVERY
        return expiry if is_stale else None

    def _advance(
        self, before: Match, serial: int, events: list[Event], after: Match | None = None
    ) -> None:
        self.match, self._serial = after or reduce(Match.after, events, before), serial
        self._on_events(before, self.match, events)


def _events_in(batches: Sequence[str]) -> list[Event]:
    return [event for batch in batches for event in decode(batch)]
