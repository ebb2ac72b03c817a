"""Who is in a room, and how they stand. It is written once for all, and not for every move."""

import asyncio
import contextlib
import math
import time
from collections.abc import Callable
from functools import partial

from tilefold.online.live_match import LiveMatch
from tilefold.online.match import Match
from tilefold.online.storage.database import Database, DatabaseAwayError
from tilefold.online.storage.roster import Roster, read_roster
from tilefold.server.rooms.messages import Member, Members, Standings

Send = Callable[[str], None]

EVERY = 0.5
# A larger room is told less often, so that a phone is sent no more than this many lines a second.
_LINES_A_SECOND = 300
# Changes that come together, as when a class joins, are told together.
_LEAST_PAUSE = 0.1
# Time enough for a reload, which is not worth telling of.
_AWAY_AFTER = 1.5
# A name can be changed, and a player banned, by a process that knows nothing of this room.
NAMES_EVERY = 4.0


class Feed:
    def __init__(self, live: LiveMatch, database: Database) -> None:
        self.live = live
        self.followers: set[Send] = set()
        self._database = database
        self._roster = Roster({}, set())
        self._seats_named = 0
        self._names_due = 0.0
        self._members: list[Member] = []
        self._last_seen: dict[int, float] = {}
        self._ranked: Match | None = None
        self._standings = ""
        self._has_news = asyncio.Event()
        self.task = asyncio.create_task(self._keep_telling())

    def add(self, send: Send) -> None:
        self.followers.add(send)
        if self._standings:
            send(Members(members=self._members).model_dump_json())
            send(self._standings)

    def hurry(self) -> None:
        """Between rounds, and as one begins, nobody should wait for the next regular update."""
        match, told = self.live.match, self._ranked
        if not (match and told and match.in_play and match.round == told.round):
            self._has_news.set()

    def expect_new_name(self) -> None:
        self._names_due = 0

    async def _keep_telling(self) -> None:
        while True:
            self._has_news.clear()
            if match := self.live.match:
                if len(match.seats) > self._seats_named or time.monotonic() > self._names_due:
                    with contextlib.suppress(DatabaseAwayError):
                        await self._read_names(match)
                self._tell_members(match)
                self._tell_standings(match)
            every = max(EVERY, len(self._members) / _LINES_A_SECOND)
            await asyncio.sleep(_LEAST_PAUSE)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._has_news.wait(), every - _LEAST_PAUSE)

    async def _read_names(self, match: Match) -> None:
        self._names_due = time.monotonic() + NAMES_EVERY
        self._roster = await self._database.read(partial(read_roster, match=match))
        self._seats_named = len(match.seats)
        if banned := set(filter(match.has_member, self._roster.banned)):
            self.live.expel(banned)

    def _tell_members(self, match: Match) -> None:
        away, told, now = self.live.away(), self._members, time.monotonic()
        self._last_seen |= dict.fromkeys(set(range(len(match.seats))) - away, now)
        self._members = [
            Member(
                seat=index,
                name=self._roster.names.get(index),
                here=self._last_seen.get(index, -math.inf) > now - _AWAY_AFTER,
                plays=seat.plays,
                offers=seat.offers,
                removed=seat.removed,
            )
            for index, seat in enumerate(match.seats)
        ]
        if changed := [it for it in self._members if it.seat >= len(told) or it != told[it.seat]]:
            self._send(Members(members=changed).model_dump_json())

    def _tell_standings(self, match: Match) -> None:
        if match is self._ranked:
            return
        self._ranked, text = match, Standings.of(match).model_dump_json()
        if text != self._standings:
            self._standings = text
            self._send(text)

    def _send(self, text: str) -> None:
        for send in self.followers:
            send(text)


class Feeds:
    """One for each room that someone follows from this process."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._feeds: dict[LiveMatch, Feed] = {}

    def follow(self, live: LiveMatch, send: Send) -> Feed:
        if live not in self._feeds:
            self._feeds[live] = Feed(live, self._database)
        self._feeds[live].add(send)
        return self._feeds[live]

    def leave(self, feed: Feed, send: Send) -> None:
        feed.followers.remove(send)
        if not feed.followers:
            feed.task.cancel()
            del self._feeds[feed.live]
