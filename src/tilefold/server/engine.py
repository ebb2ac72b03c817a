"""The computer player as the routes see it: loaded on first use, and unloaded when idle."""

import asyncio
import contextlib
import logging
import os
import time
from collections.abc import Iterator
from typing import Literal

from starlette.requests import HTTPConnection

from tilefold.core.errors import TilefoldError
from tilefold.server.refusals import RefusedError
from tilefold.server.workers import jobs
from tilefold.server.workers.pool import WorkerPool
from tilefold.server.workers.process import stop_fork_server

log = logging.getLogger("tilefold")

State = Literal["idle", "warming", "ready", "broken"]

HINTS_AT_ONCE = 4 if (os.cpu_count() or 1) >= 4 else 2
HINT_SECONDS = 60
REVIEW_SECONDS = 1800
WAIT_SECONDS = 4.0
"""Long enough for a load with nothing to compile, and shorter than clients' usual timeouts."""
_TRIES = 3
_PAUSE_SECONDS = 0.5
"""Between tries. A fork server that is still dying refuses connections, and is not yet replaced."""
BROKEN_SECONDS = 30.0
"""After a failed load, requests get its cause for this long, and then start another."""


def will_wait(connection: HTTPConnection) -> bool:
    """The page would rather hear `warming` at once, and show it."""
    return connection.headers.get("Prefer") != "wait=0"


class Engine:
    def __init__(self) -> None:
        self.hints = WorkerPool(HINT_SECONDS, True, HINTS_AT_ONCE, on_idle=self._unload)
        self.reviews = WorkerPool(REVIEW_SECONDS, True, on_idle=self._unload)
        self._ready = False
        self._loading: asyncio.Task[None] | None = None
        self._fault = ""
        self._retry_at = 0.0

    @property
    def state(self) -> State:
        if self._loading:
            return "warming"
        return "ready" if self._ready else "broken" if self._fault else "idle"

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        try:
            yield
        finally:
            if self._loading:
                self._loading.cancel()

    async def ready(self, wait: bool) -> None:
        """Start loading if need be, and refuse unless that ends soon."""
        if not self._ready and not self._loading and time.monotonic() >= self._retry_at:
            self._loading = asyncio.create_task(self._load())
        if self._loading and wait:
            await asyncio.wait([self._loading], timeout=WAIT_SECONDS)
        if self._loading:
            raise RefusedError(503, "warming", "The computer player is still warming up.")
        if not self._ready:
            raise RefusedError(503, "broken", self._fault)

    async def _load(self) -> None:
        try:
            await self._warm_up()
        except (TilefoldError, RefusedError) as error:
            # A worker that dies has left any traceback in the log.
            cause = "its process ended." if isinstance(error, RefusedError) else error
            self._fault = f"The computer player could not start: {cause}"
            self._retry_at = time.monotonic() + BROKEN_SECONDS
            log.error(self._fault)
        else:
            self._ready, self._fault = True, ""
        finally:
            self._loading = None

    async def _warm_up(self) -> None:
        """A process that is killed meanwhile is started again."""
        for _ in range(_TRIES - 1):
            with contextlib.suppress(RefusedError):
                await self.hints.prepare(jobs.warm_up)
                return
            await asyncio.sleep(_PAUSE_SECONDS)
        await self.hints.prepare(jobs.warm_up)

    def _unload(self) -> None:
        if self.hints.is_empty and self.reviews.is_empty:
            self._ready = False
            stop_fork_server()
