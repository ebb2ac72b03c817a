"""One match while someone is connected to it.

No process owns a match. Each decides on what it has read, and the journal's key lets only one of
them add the next row; the other catches up and decides again. So any process can die at any time.
"""

import asyncio
import logging
from collections.abc import Callable
from functools import partial, reduce
from itertools import takewhile
from typing import NamedTuple, Protocol, cast

from tilefold.core.errors import MalformedError
from tilefold.online import referee
from tilefold.online.events import Ended, Event, Moved, Started, decode, encode
from tilefold.online.loading import Loaded, MatchLoader
from tilefold.online.match import Match
from tilefold.online.storage.database import Database, DatabaseAwayError
from tilefold.online.storage.journal import Journal, read_batches
from tilefold.online.storage.notifications import JournalRow

log = logging.getLogger("tilefold")

# A ranked game's expiry is put off by a move, but not so often as to cost a write for each.
_PUT_OFF_EXPIRY_EVERY = 3600


class Visitor(Protocol):
    """A connection. It hears only of what has been stored."""

    player: str

    def see_match(self, match: Match, refused: bool = False) -> None: ...
    def see_move(self, number: int, moved: Moved) -> None: ...
    def see_error(self, detail: str) -> None: ...
    def turn_away(self, code: str) -> None: ...


class _Asked(NamedTuple):
    visitor: Visitor
    request: referee.Request
    at: float


class LiveMatch:
    def __init__(
        self,
        match_id: str,
        database: Database,
        journal: Journal,
        loader: MatchLoader,
        clock: Callable[[], float],
        on_empty: Callable[[], object],
    ) -> None:
        self._id = match_id
        self._database = database
        self._journal = journal
        self._loader = loader
        self._clock = clock
        self._on_empty = on_empty
        self._match: Match | None = None
        self._serial = 0
        self._behind = True
        self._abandoning = False
        self._expiry = 0.0
        self._arriving: set[Visitor] = set()
        self._visitors: set[Visitor] = set()
        self._inbox: list[_Asked] = []
        self._heard: list[JournalRow] = []
        self._alarm: asyncio.TimerHandle | None = None
        self._working: asyncio.Task[None] | None = None

    def enter(self, visitor: Visitor) -> None:
        self._arriving.add(visitor)
        # They may come from a process whose latest notification is still on its way.
        self._behind = True
        self.ask(visitor, referee.Join())

    def leave(self, visitor: Visitor) -> None:
        self._arriving.discard(visitor)
        self._visitors.discard(visitor)
        self.wake()

    def ask(self, visitor: Visitor, request: referee.Request) -> None:
        self._inbox.append(_Asked(visitor, request, self._clock()))
        self.wake()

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
        if not self._working or self._working.done():
            self._working = asyncio.create_task(self._work())
        return self._working

    async def _work(self) -> None:
        try:
            while await self._step() and (self._inbox or self._heard or self._behind):
                pass
        except Exception as error:
            if not isinstance(error, DatabaseAwayError):
                log.exception("Match %s failed.", self._id)
            self._close("database")
        if not self._visitors and not self._arriving:
            self._set_alarm(None)
            self._hand_to_loader()
            self._on_empty()

    async def _step(self) -> bool:
        """Catch up, and store and answer all that has been asked. False if there is no match."""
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
        asked, self._inbox = self._inbox, []
        draft, events, answers = _plan(self._match, asked, self._clock())
        if self._abandoning and not asked:
            events = referee.abandon(draft, self._clock())
            draft = reduce(Match.after, events, draft)
        self._abandoning = False
        if events:
            row = JournalRow(self._id, self._serial + 1, encode(events))
            has_outcome = any(isinstance(event, Started | Ended) for event in events)
            expiry = self._new_expiry(draft)
            if not await self._journal.append(row, draft if has_outcome else None, expiry):
                self._inbox[:0] = asked
                # The row that won has usually been heard of by now, which saves a read.
                self._behind |= not any(other.serial == row.serial for other in self._heard)
                return True
            self._expiry = expiry or self._expiry
            self._advance(self._match, row.serial, events, draft)
        for (visitor, request, _), trouble in answers:
            self._answer(draft, visitor, request, trouble)
        return True

    def _new_expiry(self, match: Match) -> float | None:
        expiry = self._clock() + referee.RANKED_IDLE
        is_stale = match.kind == "ranked" and expiry > self._expiry + _PUT_OFF_EXPIRY_EVERY
        return expiry if is_stale else None

    async def _catch_up(self) -> None:
        self._behind = False
        if not self._match or not self._visitors:
            self._hand_to_loader()
            self._match, self._serial = await self._loader.load(self._id) or (None, 0)
            self._set_alarm(self._match.deadline if self._match else None)
            return
        batches = await self._database.read(
            partial(read_batches, match=self._id, after=self._serial)
        )
        if batches is None:
            self._match, self._serial = None, 0
        elif batches:
            events = [event for batch in batches for event in decode(batch)]
            self._advance(self._match, self._serial + len(batches), events)

    def _hand_to_loader(self) -> None:
        if self._match:
            self._loader.keep(self._id, Loaded(self._match, self._serial))

    def _advance(
        self, before: Match, serial: int, events: list[Event], after: Match | None = None
    ) -> None:
        self._match = match = after or reduce(Match.after, events, before)
        self._serial = serial
        numbers = [seat.number for seat in before.seats]
        moves = list(takewhile(lambda event: isinstance(event, Moved), events))
        for moved in cast(list[Moved], moves):
            numbers[moved.seat] += 1
            for visitor in self._visitors:
                visitor.see_move(numbers[moved.seat], moved)
        if len(moves) < len(events):
            self._set_alarm(match.deadline)
            for visitor in self._visitors:
                visitor.see_match(match)
            # Only the process that stored it says so.
            if after and (match.round, match.result) != (before.round, before.result):
                change = f"ended ({match.result.reason})" if match.result else "began"
                log.info("Round %d of %s %s %s.", match.round, match.kind, self._id, change)

    def _answer(
        self, match: Match, visitor: Visitor, request: referee.Request, trouble: Exception | None
    ) -> None:
        if isinstance(request, referee.Join) and visitor in self._arriving:
            self._arriving.remove(visitor)
            # Watching a daily game would give its deal away.
            if match.kind != "race" and match.seat_of(visitor.player) is None:
                return visitor.turn_away("unknown")
            self._visitors.add(visitor)
        if visitor not in self._visitors:
            return None
        if isinstance(trouble, MalformedError):
            return visitor.see_error(str(trouble))
        return visitor.see_match(match, refused=trouble is not None)

    def _set_alarm(self, deadline: float | None) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None
        if deadline is not None:
            wait = max(deadline - self._clock(), 0.01)
            self._alarm = asyncio.get_running_loop().call_later(wait, self._ring, deadline)

    def _ring(self, deadline: float) -> None:
        # It rings until the match has ended, since the loop's clock is not the wall's.
        self._set_alarm(deadline)
        self.wake()

    def _close(self, code: str) -> None:
        for visitor in self._visitors | self._arriving:
            visitor.turn_away(code)
        for waiting in (self._visitors, self._arriving, self._inbox):
            waiting.clear()


def _plan(
    match: Match, asked: list[_Asked], now: float
) -> tuple[Match, list[Event], list[tuple[_Asked, Exception | None]]]:
    """The match afterwards, its new events, and the requests that need an answer of their own."""
    events: list[Event] = []
    answers: list[tuple[_Asked, Exception | None]] = []

    def take(happened: list[Event]) -> bool:
        nonlocal match
        match = reduce(Match.after, happened, match)
        events.extend(happened)
        return bool(happened)

    for item in asked:
        take(referee.tick(match, item.at))
        try:
            happened = take(referee.decide(match, item.visitor.player, item.request, item.at))
        except (referee.OutOfStepError, MalformedError) as trouble:
            answers.append((item, trouble))
        else:
            if not happened or isinstance(item.request, referee.Join):
                answers.append((item, None))
    take(referee.tick(match, now))
    return match, events, answers
