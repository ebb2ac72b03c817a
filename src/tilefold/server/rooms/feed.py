"""Who is in a room, and how they stand. It is written once for all, and not for every move."""

import asyncio
import contextlib
import math
import time
from collections.abc import Callable

import sqlalchemy as sa

from tilefold.online.live_match import LiveMatch
from tilefold.online.match import Match
from tilefold.online.storage.bans import banned_among
from tilefold.online.storage.database import Database, DatabaseAwayError
from tilefold.server.rooms.messages import Member, Members, Role, Standings

Send = Callable[[str], None]

EVERY = 0.5
# A larger room is told less often, so that a phone is sent no more than this many lines a second.
_LINES_A_SECOND = 300
# Changes that come together, as when a class joins, are told together.
_LEAST_PAUSE = 0.1
# Time enough for a reload, which is not worth telling of.
_AWAY_AFTER = 1.5
CHECK_EVERY = 2.0


class Feed:
    def __init__(self, live: LiveMatch, database: Database) -> None:
        self.followers: dict[Send, Role] = {}
        self._live = live
        self._database = database
        self._check_at = 0.0
        self._members: list[Member] = []
        self._all_members: dict[bool, str] = {}
        self._last_seen: dict[int, float] = {}
        self._ranked: Match | None = None
        self._standings = ""
        self._has_news = asyncio.Event()
        self.task = asyncio.create_task(self._keep_sending())

    def add(self, send: Send, role: Role) -> None:
        is_new = self.followers.get(send) != role
        self.followers[send] = role
        if is_new and self._standings:
            is_host = role == "host"
            if is_host not in self._all_members:
                self._all_members[is_host] = _members_text(self._members, is_host)
            send(self._all_members[is_host])
            send(self._standings)
        # Between rounds, and as one begins, nobody should wait for the next regular update.
        match, told = self._live.match, self._ranked
        if not (match and told and match.in_play and match.round == told.round):
            self._has_news.set()

    async def _keep_sending(self) -> None:
        while True:
            self._has_news.clear()
            if match := self._live.match:
                self._tell_members(match)
                self._tell_standings(match)
                if time.monotonic() > self._check_at:
                    with contextlib.suppress(DatabaseAwayError):
                        await self._check(match)
            every = max(EVERY, len(self._members) / _LINES_A_SECOND)
            await asyncio.sleep(_LEAST_PAUSE)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._has_news.wait(), every - _LEAST_PAUSE)

    async def _check(self, match: Match) -> None:
        """Looks for what no event reports: a ban, the room's deletion, and time passing."""
        self._check_at = time.monotonic() + CHECK_EVERY

        def find_banned(connection: sa.Connection) -> set[str]:
            return banned_among(connection, list(match.seat_numbers))

        if banned := await self._database.read(find_banned):
            self._live.expel(banned)
        self._live.hear(None)

    def _tell_members(self, match: Match) -> None:
        away, told, now = self._live.away(), self._members, time.monotonic()
        self._last_seen |= dict.fromkeys(set(range(len(match.seats))) - away, now)
        self._members = [
            Member(
                seat=index,
                name=seat.name,
                here=self._last_seen.get(index, -math.inf) > now - _AWAY_AFTER,
                plays=seat.plays,
                offers=seat.offers,
                removed=not seat.is_member,
                erased=seat.erased,
            )
            for index, seat in enumerate(match.seats)
        ]
        if changed := [it for it in self._members if it.seat >= len(told) or it != told[it.seat]]:
            self._all_members = {}
            to_host, to_others = (_members_text(changed, is_host) for is_host in (True, False))
            for send, role in self.followers.items():
                send(to_host if role == "host" else to_others)

    def _tell_standings(self, match: Match) -> None:
        if match is self._ranked:
            return
        self._ranked, text = match, Standings.of(match).model_dump_json()
        if text != self._standings:
            self._standings = text
            for send in self.followers:
                send(text)


def _members_text(members: list[Member], is_host: bool) -> str:
    shown = members if is_host else [member.for_guests() for member in members]
    return Members(members=shown).model_dump_json()


class Feeds:
    """One for each room that someone follows from this process."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._feeds: dict[LiveMatch, Feed] = {}

    def follow(self, live: LiveMatch, send: Send, role: Role | None) -> None:
        """With no role, they are sent nothing more."""
        if role:
            if live not in self._feeds:
                self._feeds[live] = Feed(live, self._database)
            self._feeds[live].add(send, role)
        elif feed := self._feeds.get(live):
            feed.followers.pop(send, None)
            if not feed.followers:
                feed.task.cancel()
                del self._feeds[live]
