"""One match while someone is connected to it.

No process owns a match. Each decides on what it has read, and the journal's key lets only one of
them add the next row; the other catches up and decides again. So any process can die at any time.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from functools import partial, reduce

from tilefold.core.errors import MalformedError
from tilefold.online import hosting, referee
from tilefold.online.audience import Audience, Visitor
from tilefold.online.draft import Asked, Draft
from tilefold.online.events import Checkpointed, Event, Moved, decode, worth_storing
from tilefold.online.loading import MatchLoader
from tilefold.online.match import Match
from tilefold.online.presence import Attendance, Presence
from tilefold.online.requests import OutOfStepError, Request
from tilefold.online.seat import HOST
from tilefold.online.storage.checkpoints import Loaded
from tilefold.online.storage.database import Database, DatabaseAwayError
from tilefold.online.storage.journal import (
    Addition,
    Journal,
    TrimmedError,
    addition_of,
    read_batches,
)
from tilefold.online.storage.notifications import JournalRow

log = logging.getLogger("tilefold")

# A ranked game's expiry is put off by a move, but not so often as to cost a write for each.
_PUT_OFF_EXPIRY_EVERY = 3600
# A host's arrival in another process is heard of within this time.
_WAIT_FOR_HOST = 0.3


class LiveMatch:
    def __init__(
        self,
        match_id: str,
        database: Database,
        journal: Journal,
        loader: MatchLoader,
        presence: Presence,
        clock: Callable[[], float],
        on_empty: Callable[[], object],
    ) -> None:
        self._id = match_id
        self._database = database
        self._journal = journal
        self._loader = loader
        self._presence = presence
        self._attendance = Attendance(presence, match_id, clock)
        self._clock = clock
        self._on_empty = on_empty
        self._match: Match | None = None
        self._serial = 0
        self._behind = True
        self._woken = False
        self._has_presence_news = False
        self._abandoning = False
        self._expiry = 0.0
        self._expelling: set[str] = set()
        self._erasing: set[int] = set()
        self._arriving: set[Visitor] = set()
        self._audience = Audience()
        self._inbox: list[Asked] = []
        self._heard: list[JournalRow] = []
        self._timer: asyncio.TimerHandle | None = None
        self._working: asyncio.Task[None] | None = None

    @property
    def match(self) -> Match | None:
        """As it is stored. None until it has been loaded."""
        return self._match

    def away(self) -> set[int]:
        return set(self._attendance.away_from(self._match)) if self._match else set()

    def enter(self, visitor: Visitor) -> None:
        self._arriving.add(visitor)
        if not visitor.is_passive:
            self._presence.arrive(self._id, visitor.player)
        # They may come from a process whose latest notification is still on its way.
        self._behind = True
        self.ask(visitor, None)

    def leave(self, visitor: Visitor) -> None:
        self._arriving.discard(visitor)
        self._audience.discard(visitor)
        if not visitor.is_passive:
            self._presence.leave(self._id, visitor.player)
        self.wake()

    def ask(self, visitor: Visitor, request: Request | None) -> None:
        self._inbox.append(Asked(visitor, request, self._clock()))
        self.wake()

    def note_presence(self) -> None:
        """Someone has come or gone, here or in another process."""
        self._has_presence_news = True
        self._attendance.note_change()
        self.wake()

    def expel(self, players: set[str]) -> None:
        self._expelling |= players
        for visitor in self._audience:
            if visitor.player in players:
                visitor.turn_away("banned")
        self.wake()

    async def erase(self, seat: int) -> Match | None:
        """Empties the seat, and gives the match then; None if that could not be stored."""
        self._erasing.add(seat)
        self._behind = True
        await asyncio.shield(self.wake())
        self._erasing.discard(seat)
        match = self._match
        is_done = match and not match.needs_checkpoint and not referee.erase(match, {seat}, 0)
        return match if is_done else None

    def hear(self, row: JournalRow | None) -> None:
        """Another process has added a row; None if some may have been missed."""
        if row and row.batch:
            self._heard.append(row)
        else:
            self._behind = True
        self.wake()

    def abandon(self) -> "asyncio.Task[None]":
        """End a ranked game that has lain idle, unless its player has just come back."""
        self._abandoning = True
        return self.wake()

    def wake(self) -> "asyncio.Task[None]":
        self._woken = True
        if not self._working or self._working.done():
            self._working = asyncio.create_task(self._work())
        return self._working

    async def _work(self) -> None:
        try:
            while await self._step() and (self._woken or self._inbox or self._behind):
                pass
        except Exception as error:
            if not isinstance(error, DatabaseAwayError):
                log.exception("Match %s failed.", self._id)
            self._close("database")
        if not self._audience and not self._arriving:
            self._set_timer(None)
            self._hand_to_loader()
            self._on_empty()

    async def _step(self) -> bool:
        """Catch up, and store and answer all that has been asked. False if there is no match."""
        self._woken = False
        for row in self._heard:
            if self._match and row.serial == self._serial + 1:
                self._advance(self._match, row.serial, decode(row.batch))
            self._behind |= row.serial > self._serial
        self._heard.clear()
        if self._behind:
            await self._catch_up()
        if not self._match:
            self._close("unknown")
            return False
        if self._may_have_missed_host(self._match):
            await asyncio.sleep(_WAIT_FOR_HOST)
        asked: list[Asked] = []
        if self._match.needs_checkpoint:
            self._woken = True
            decide: Callable[[Match], Draft] = self._checkpoint
        else:
            asked, self._inbox = self._inbox, []
            decide = self._decider(asked)
        draft = decide(self._match)
        stored: Draft | None = draft
        if worth_storing(draft.events):
            stored = await self._store(self._match, draft, decide)
        elif draft.events:
            self._advance(self._match, self._serial, draft.events, draft.match)
        if not stored:
            self._inbox[:0] = asked
            self._woken = True
            # The row that won has usually been heard of by now, which saves a read.
            self._behind |= not any(row.serial == self._serial + 1 for row in self._heard)
            return True
        for visitor, trouble in stored.answers:
            self._answer(stored.match, visitor, trouble)
        self._woken |= stored.match.needs_checkpoint
        if stored.match.policy.is_head_to_head and (self._has_presence_news or stored.answers):
            self._has_presence_news = False
            self._audience.tell_who_is_away(self.away())
        return True

    def _may_have_missed_host(self, match: Match) -> bool:
        is_invitation = match.policy.is_head_to_head and not match.round and not match.result
        is_wanted = self._database.is_shared and is_invitation and bool(self._arriving)
        return is_wanted and HOST in self.away()

    def _checkpoint(self, match: Match) -> Draft:
        draft = Draft(match, self._attendance.away_from)
        draft.take([Checkpointed()] if match.needs_checkpoint else [])
        return draft

    def _decider(self, asked: list[Asked]) -> Callable[[Match], Draft]:
        """What it gives changes nothing, so it can be used again, and in another thread."""
        now, abandoning, expelling = self._clock(), self._abandoning and not asked, self._expelling
        self._abandoning, self._expelling = False, set()
        erasing = frozenset(self._erasing)

        def decide(match: Match) -> Draft:
            draft = Draft(match, self._attendance.away_from)
            for item in asked:
                draft.consider(item, now)
            draft.take(referee.tick(draft.match, now))
            if abandoning:
                draft.take(referee.abandon(draft.match, now))
            if expelling:
                draft.take(hosting.expel(draft.match, expelling, now))
            if erasing:
                draft.take(referee.erase(draft.match, erasing, now))
            draft.follow_attendance(now)
            return draft

        return decide

    async def _store(
        self, match: Match, draft: Draft, decide: Callable[[Match], Draft]
    ) -> Draft | None:
        """Gives the draft that was stored and told; None if another process came first."""
        serial, expiry = self._serial, self._new_expiry(match)
        missed: list[Event] = []
        base = match

        def addition() -> Addition:
            return addition_of(self._id, serial + 1, base, draft.events, draft.match, expiry)

        def revise(batches: Sequence[str]) -> Addition | None:
            nonlocal serial, missed, base, draft
            serial = self._serial + len(batches)
            missed = [event for batch in batches for event in decode(batch)]
            base = reduce(Match.after, missed, match)
            draft = decide(base)
            return addition() if worth_storing(draft.events) else None

        is_contested = match.policy.has_host and self._database.is_shared
        if not await self._journal.append(addition(), revise if is_contested else None):
            return None
        self._expiry = expiry or self._expiry
        serial += bool(worth_storing(draft.events))
        self._advance(match, serial, missed + draft.events, draft.match)
        after = draft.match
        if (after.round, after.result) != (base.round, base.result):
            change = f"ended ({after.result.reason})" if after.result else "began"
            log.info("Round %d of %s %s %s.", after.round, after.kind, self._id, change)
        return draft

    def _new_expiry(self, match: Match) -> float | None:
        expiry = match.policy.idles_until(self._clock())
        is_stale = expiry and expiry > self._expiry + _PUT_OFF_EXPIRY_EVERY
        return expiry if is_stale else None

    async def _catch_up(self) -> None:
        self._behind = False
        if not self._match or not self._audience:
            await self._load()
            return
        try:
            batches = await self._database.read(
                partial(read_batches, match=self._id, after=self._serial)
            )
        except TrimmedError:
            await self._load()
            return
        if batches is None:
            self._match, self._serial = None, 0
        elif batches:
            events = [event for batch in batches for event in decode(batch)]
            self._advance(self._match, self._serial + len(batches), events)

    async def _load(self) -> None:
        self._hand_to_loader()
        self._match, self._serial = await self._loader.load(self._id) or (None, 0)
        self._set_timer(self._match.deadline if self._match else None)
        if self._match:
            for visitor in self._audience:
                visitor.see_match(self._match, None)

    def _hand_to_loader(self) -> None:
        if self._match:
            self._loader.keep(self._id, Loaded(self._match, self._serial))

    def _advance(
        self, before: Match, serial: int, events: list[Event], after: Match | None = None
    ) -> None:
        self._match = match = after or reduce(Match.after, events, before)
        self._serial = serial
        self._audience.tell_moves(before, match, events)
        if not all(isinstance(event, Moved) for event in events):
            self._set_timer(match.deadline)
            # A race's host is told of the guest as the round begins.
            if not match.policy.is_head_to_head or match.round or match.result:
                self._audience.tell_change(match)

    def _answer(self, match: Match, visitor: Visitor, trouble: Exception | None) -> None:
        if visitor in self._arriving:
            self._arriving.remove(visitor)
            # Watching a daily game would give its deal away, and a paired race two names.
            if match.policy.is_private and match.seat_of(visitor.player) is None:
                return visitor.turn_away("unknown")
            self._audience.add(visitor)
        if visitor not in self._audience:
            return None
        if isinstance(trouble, MalformedError):
            return visitor.see_error(str(trouble))
        return visitor.see_match(
            match, trouble.why if isinstance(trouble, OutOfStepError) else None
        )

    def _set_timer(self, deadline: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        if deadline is not None:
            wait = max(deadline - self._clock(), 0.01)
            self._timer = asyncio.get_running_loop().call_later(wait, self._on_deadline, deadline)

    def _on_deadline(self, deadline: float) -> None:
        # The loop's clock is not the wall's, so this repeats until the deadline has been acted on.
        self._set_timer(deadline)
        self.wake()

    def _close(self, code: str) -> None:
        for visitor in [*self._audience, *self._arriving]:
            visitor.turn_away(code)
        for waiting in (self._audience, self._arriving, self._inbox):
            waiting.clear()
