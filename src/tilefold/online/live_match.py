"""One match while someone is connected to it: requests queue here, and are decided in batches."""

import asyncio
import logging
from collections.abc import Callable

from tilefold.online import hosting, referee
from tilefold.online.audience import Audience, Visitor
from tilefold.online.draft import Asked, Draft
from tilefold.online.events import Checkpointed, Event, Moved
from tilefold.online.loading import MatchLoader
from tilefold.online.match import Match
from tilefold.online.presence import Attendance, Presence
from tilefold.online.requests import Request
from tilefold.online.seat import HOST
from tilefold.online.storage.database import Database, DatabaseAwayError
from tilefold.online.storage.journal import Journal
from tilefold.online.storage.notifications import JournalRow
from tilefold.online.stored_match import Decide, StoredMatch

log = logging.getLogger("tilefold")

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
        self._has_other_processes = database.is_shared
        self._stored = StoredMatch(match_id, database, journal, loader, self._tell_events)
        self._presence = presence
        self._attendance = Attendance(presence, match_id, clock)
        self._clock = clock
        self._on_empty = on_empty
        self._audience = Audience()
        self._inbox: list[Asked] = []
        self._woken = False
        self._has_presence_news = False
        self._abandoning = False
        self._expelling: set[str] = set()
        self._erasing: set[int] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._working: asyncio.Task[None] | None = None

    @property
    def match(self) -> Match | None:
        """As it is stored. None until it has been loaded."""
        return self._stored.match

    def away(self) -> set[int]:
        return set(self._attendance.away_from(self.match)) if self.match else set()

    def enter(self, visitor: Visitor) -> None:
        self._audience.arriving.add(visitor)
        if not visitor.is_passive:
            self._presence.arrive(self._id, visitor.player)
        # They may come from a process whose latest notification is still on its way.
        self._stored.is_behind = True
        self.ask(visitor, None)

    def leave(self, visitor: Visitor) -> None:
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
                visitor.disconnect("banned")
        self.wake()

    async def erase(self, seat: int) -> Match | None:
        """Empties the seat, and gives the match then; None if that could not be stored."""
        self._erasing.add(seat)
        self._stored.is_behind = True
        await asyncio.shield(self.wake())
        self._erasing.discard(seat)
        match = self.match
        is_done = match and not match.needs_checkpoint and not referee.erase(match, {seat}, 0)
        return match if is_done else None

    def hear(self, row: JournalRow | None) -> None:
        """Another process has added a row; None if some may have been missed."""
        self._stored.hear(row)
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
            while await self._step() and (self._woken or self._inbox or self._stored.is_behind):
                pass
        except Exception as error:
            if not isinstance(error, DatabaseAwayError):
                log.exception("Match %s failed.", self._id)
            self._close("database")
        if not self._audience and not self._audience.arriving:
            self._set_timer(None)
            self._stored.keep_in_cache()
            self._on_empty()

    async def _step(self) -> bool:
        """Catch up, and store and answer all that has been asked. False if there is no match."""
        self._woken = False
        was_reloaded = await self._stored.catch_up(has_audience=bool(self._audience))
        if not (match := self.match):
            self._close("unknown")
            return False
        if was_reloaded:
            self._set_timer(match.deadline)
            for visitor in self._audience:
                visitor.see_match(match, None)
        if self._may_have_missed_host(match):
            await asyncio.sleep(_WAIT_FOR_HOST)
        asked: list[Asked] = []
        if match.needs_checkpoint:
            self._woken = True
            decide: Decide = self._checkpoint
        else:
            asked, self._inbox = self._inbox, []
            decide = self._decider(asked)
        if draft := await self._stored.commit(match, decide, self._clock()):
            self._answer(draft)
            self._woken |= draft.match.needs_checkpoint
        else:
            self._inbox[:0] = asked
            self._woken = True
        return True

    def _may_have_missed_host(self, match: Match) -> bool:
        is_invitation = match.policy.is_head_to_head and not match.round and not match.result
        is_wanted = self._has_other_processes and is_invitation and bool(self._audience.arriving)
        return is_wanted and HOST in self.away()

    def _checkpoint(self, match: Match) -> Draft:
        draft = Draft(match, self._attendance.away_from)
        draft.take([Checkpointed()] if match.needs_checkpoint else [])
        return draft

    def _decider(self, asked: list[Asked]) -> Decide:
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

    def _answer(self, draft: Draft) -> None:
        for visitor, trouble in draft.answers:
            self._audience.answer(draft.match, visitor, trouble)
        if draft.match.policy.is_head_to_head and (self._has_presence_news or draft.answers):
            self._has_presence_news = False
            self._audience.tell_who_is_away(self.away())

    def _tell_events(self, before: Match, match: Match, events: list[Event]) -> None:
        self._audience.tell_moves(before, match, events)
        if not all(isinstance(event, Moved) for event in events):
            self._set_timer(match.deadline)
            # A race's host is told of the guest as the round begins.
            if not match.policy.is_head_to_head or match.round or match.result:
                self._audience.tell_change(match)

    def _set_timer(self, deadline: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        if deadline is not None:
            wait = max(deadline - self._clock(), 0.01)
            self._timer = asyncio.get_running_loop().call_later(wait, self._on_deadline, deadline)

    def _on_deadline(self, deadline: float) -> None:
        # The loop's clock may run ahead of the server's, so this repeats until the round has ended.
        self._set_timer(deadline)
        self.wake()

    def _close(self, code: str) -> None:
        self._audience.disconnect_all(code)
        self._inbox.clear()
