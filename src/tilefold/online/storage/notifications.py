"""How processes that share PostgreSQL hear of each other's moves and players: LISTEN and NOTIFY."""

import asyncio
import json
import logging
import secrets
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import sqlalchemy as sa

from tilefold.online.storage.database import Database

log = logging.getLogger("tilefold")

_ROWS = "tilefold"
_PRESENCE = "tilefold_presence"
_MAX_PAYLOAD = 7000  # PostgreSQL allows 8000 bytes.
_NOTIFY = sa.select(sa.func.pg_notify(sa.bindparam("channel"), sa.bindparam("payload")))


class JournalRow(NamedTuple):
    """One row of a match's journal."""

    match: str
    serial: int
    batch: str
    """Encoded events. In a notification it is empty if they did not fit."""


class PresenceUpdate(NamedTuple):
    """A player is connected to a match in the process that says so, or no longer is."""

    match: str
    player: str
    here: bool


class Notifications:
    """On SQLite there is one process, and this does nothing."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._sender = secrets.token_hex(4)
        self._stopped = threading.Event()
        self.is_cut_off = False

    def publish(self, connection: sa.Connection, rows: list[JournalRow]) -> None:
        """Heard if, and when, the transaction commits."""
        if self._database.is_shared:
            self._notify(connection, _ROWS, map(_row_text, rows))

    async def announce(self, updates: list[PresenceUpdate]) -> None:
        """With none, it only says that this process is here."""
        if self._database.is_shared:
            parts = list(map(json.dumps, updates)) or [""]
            await self._database.write(lambda db: self._notify(db, _PRESENCE, parts))

    def _notify(self, connection: sa.Connection, channel: str, parts: Iterable[str]) -> None:
        for payload in _payloads(parts):
            connection.execute(_NOTIFY, {"channel": channel, "payload": self._sender + payload})

    def listen(
        self,
        hear_rows: Callable[[list[JournalRow] | None], None],
        hear_presence: Callable[[str, list[PresenceUpdate]], None],
    ) -> None:
        """Both are called on the event loop. The rows are None when any may have been missed."""
        loop = asyncio.get_running_loop()

        def deliver(channel: str, sender: str, items: Any) -> None:
            if self._stopped.is_set():
                return
            if channel == _PRESENCE:
                loop.call_soon_threadsafe(
                    hear_presence, sender, list(map(PresenceUpdate._make, items))
                )
            else:
                loop.call_soon_threadsafe(hear_rows, items and list(map(JournalRow._make, items)))

        # A thread, because psycopg's async mode does not run on Windows' event loop.
        if self._database.is_shared:
            threading.Thread(target=self._listen, args=[deliver], daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _listen(self, deliver: Callable[[str, str, Any], None]) -> None:
        import psycopg

        while not self._stopped.is_set():
            try:
                with psycopg.connect(
                    autocommit=True, **self._database.connect_options
                ) as connection:
                    connection.execute(f"LISTEN {_ROWS}; LISTEN {_PRESENCE}")
                    if self.is_cut_off:
                        log.info("Other processes' moves can be heard again.")
                    self.is_cut_off = False
                    deliver(_ROWS, self._sender, None)
                    while not self._stopped.is_set():
                        for note in connection.notifies(timeout=1):
                            sender, bracket, rest = note.payload.partition("[")
                            if sender != self._sender:
                                deliver(note.channel, sender, json.loads(bracket + rest))
            except psycopg.Error as error:
                if not self.is_cut_off:
                    cause = " ".join(str(error).split())
                    log.error("Other processes' moves cannot be heard (LISTEN): %s", cause)
                self.is_cut_off = True
                self._stopped.wait(0.5)


def _row_text(row: JournalRow) -> str:
    text = json.dumps(row)
    return text if len(text) <= _MAX_PAYLOAD else json.dumps(row._replace(batch=""))


def _payloads(texts: Iterable[str]) -> Iterator[str]:
    """JSON lists of them, each short enough for a notification."""
    parts: list[str] = []
    size = 0
    for part in texts:
        if size + len(part) > _MAX_PAYLOAD:
            yield f"[{','.join(parts)}]"
            parts, size = [], 0
        parts.append(part)
        size += len(part) + 1
    if parts:
        yield f"[{','.join(parts)}]"
