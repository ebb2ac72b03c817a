"""Who is connected to which match, in this process or another.

Nothing is stored. Processes tell each other of every change, and repeat their whole list now and
then; what is not repeated expires, so the players of a killed process are soon known to be away.
"""

import asyncio
import contextlib
import time
from collections import Counter
from collections.abc import Callable, Mapping

from tilefold.online.match import Match
from tilefold.online.storage.database import DatabaseAwayError
from tilefold.online.storage.notifications import Notifications, PresenceUpdate

_REPEAT_EVERY = 3.0
_LAPSES_AFTER = 8.0
# So much of a player's hash tells them apart, and keeps notifications short.
_PREFIX = 16

_Key = tuple[str, str]


class Presence:
    def __init__(self, notifications: Notifications, on_change: Callable[[str], None]) -> None:
        """`on_change` is given the match."""
        self._notifications = notifications
        self._on_change = on_change
        self._connections: Counter[_Key] = Counter()
        self._untold: set[_Key] = set()
        self._has_news = asyncio.Event()
        # For each other process, when it last named each of its players.
        self._elsewhere: dict[str, dict[_Key, float]] = {}

    def _is_here(self, match: str, player: str) -> bool:
        key = (match, player[:_PREFIX])
        # A copy, since the database's thread may ask too.
        elsewhere = list(self._elsewhere.values())
        return key in self._connections or any(key in seen for seen in elsewhere)

    def away_from(self, match_id: str, match: Match) -> set[int]:
        """The seats whose players are not connected."""
        players = match.seat_numbers.items()
        here = {seat for player, seat in players if self._is_here(match_id, player)}
        return set(range(len(match.seats))) - here

    def arrive(self, match: str, player: str) -> None:
        key = (match, player[:_PREFIX])
        self._connections[key] += 1
        if self._connections[key] == 1:
            self._note_change(key)

    def leave(self, match: str, player: str) -> None:
        key = (match, player[:_PREFIX])
        self._connections[key] -= 1
        if not self._connections[key]:
            del self._connections[key]
            self._note_change(key)

    def hear(self, process: str, updates: list[PresenceUpdate]) -> None:
        if process not in self._elsewhere:
            # It has just started, and knows of nobody here.
            self.tell_all()
        seen, now = self._elsewhere.setdefault(process, {}), time.monotonic()
        for match, player, here in updates:
            was_here = seen.pop((match, player), None) is not None
            if here:
                seen[match, player] = now
            if here != was_here:
                self._on_change(match)

    async def keep_telling(self) -> None:
        repeating = asyncio.create_task(self._keep_repeating())
        try:
            while await self._has_news.wait():
                self._has_news.clear()
                keys, self._untold = self._untold, set()
                updates = [PresenceUpdate(*key, key in self._connections) for key in keys]
                with contextlib.suppress(DatabaseAwayError):
                    await self._notifications.announce(updates)
        finally:
            repeating.cancel()

    async def _keep_repeating(self) -> None:
        while True:
            await asyncio.sleep(_REPEAT_EVERY)
            if self._connections:
                self.tell_all()
            too_old = time.monotonic() - _LAPSES_AFTER
            for seen in self._elsewhere.values():
                for key in [key for key, when in seen.items() if when < too_old]:
                    del seen[key]
                    self._on_change(key[0])

    def tell_all(self) -> None:
        """Send this process's whole list. A process that did not know it answers with its own."""
        self._untold.update(self._connections)
        self._has_news.set()

    def _note_change(self, key: _Key) -> None:
        self._untold.add(key)
        self._has_news.set()
        self._on_change(key[0])


class Attendance:
    """Which seats of one match are away, and since when. It is asked for every move."""

    def __init__(self, presence: Presence, match_id: str, clock: Callable[[], float]) -> None:
        self._presence = presence
        self._id = match_id
        self._clock = clock
        self._changes = 0
        # One value, since the database's thread may ask too.
        self._known: tuple[int, object, Mapping[int, float]] = (0, None, {})

    def note_change(self) -> None:
        self._changes += 1

    def away_from(self, match: Match) -> Mapping[int, float]:
        changes, (known_at, players, away) = self._changes, self._known
        if changes != known_at or players is not match.seat_numbers:
            now = self._clock()
            away = {n: away.get(n, now) for n in self._presence.away_from(self._id, match)}
            self._known = (changes, match.seat_numbers, away)
        return away
