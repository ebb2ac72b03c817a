"""How processes that share PostgreSQL hear of each other's moves: LISTEN and NOTIFY."""

import asyncio
import json
import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from typing import NamedTuple

import sqlalchemy as sa

from tilefold.online.storage.database import Database

log = logging.getLogger("tilefold")

_CHANNEL = "tilefold"
_MAX_PAYLOAD = 7000  # PostgreSQL allows 8000 bytes.
_NOTIFY = sa.select(sa.func.pg_notify(_CHANNEL, sa.bindparam("payload")))


class JournalRow(NamedTuple):
    """One row of a match's journal."""

    match: str
    serial: int
    batch: str
    """Encoded events. In a notification it is empty if they did not fit."""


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
            for payload in _payloads(rows):
                connection.execute(_NOTIFY, {"payload": self._sender + payload})

    def listen(self, hear: Callable[[list[JournalRow] | None], None]) -> None:
        """`hear` is called on the event loop: with None when anything may have been missed."""
        loop = asyncio.get_running_loop()

        def deliver(rows: list[JournalRow] | None) -> None:
            if not self._stopped.is_set():
                loop.call_soon_threadsafe(hear, rows)

        # A thread, because psycopg's async mode does not run on Windows' event loop.
        if self._database.is_shared:
            threading.Thread(target=self._listen, args=[deliver], daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _listen(self, deliver: Callable[[list[JournalRow] | None], None]) -> None:
        import psycopg

        while not self._stopped.is_set():
            try:
                with psycopg.connect(
                    autocommit=True, **self._database.connect_options
                ) as connection:
                    connection.execute(f"LISTEN {_CHANNEL}")
                    if self.is_cut_off:
                        log.info("Other processes' moves can be heard again.")
                    self.is_cut_off = False
                    deliver(None)
                    while not self._stopped.is_set():
                        for note in connection.notifies(timeout=1):
                            if not note.payload.startswith(self._sender):
                                rows = json.loads(note.payload[len(self._sender) :])
                                deliver(list(map(JournalRow._make, rows)))
            except psycopg.Error as error:
                if not self.is_cut_off:
                    cause = " ".join(str(error).split())
                    log.error("Other processes' moves cannot be heard (LISTEN): %s", cause)
                self.is_cut_off = True
                self._stopped.wait(0.5)


def _payloads(rows: list[JournalRow]) -> Iterator[str]:
    parts: list[str] = []
    size = 0
    for row in rows:
        part = json.dumps(row)
        if len(part) > _MAX_PAYLOAD:
            part = json.dumps(row._replace(batch=""))
        if size + len(part) > _MAX_PAYLOAD:
            yield f"[{','.join(parts)}]"
            parts, size = [], 0
        parts.append(part)
        size += len(part) + 1
    if parts:
        yield f"[{','.join(parts)}]"
