"""The computer player as the routes see it: whether it is ready, and the workers that run it."""

import logging
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tilefold.server.refusals import RefusedError
from tilefold.server.workers import jobs
from tilefold.server.workers.pool import WorkerPool

log = logging.getLogger("tilefold")

HINTS_AT_ONCE = 4 if (os.cpu_count() or 1) >= 4 else 2
HINT_SECONDS = 60
REVIEW_SECONDS = 1800


class Engine:
    """Loads the computer player in the background, since the first run has to compile it."""

    def __init__(self, warm_up: Callable[[], object] | None = None) -> None:
        self.hints = WorkerPool(seconds=HINT_SECONDS, with_engine=True, keep=HINTS_AT_ONCE)
        self.reviews = WorkerPool(seconds=REVIEW_SECONDS, with_engine=True)
        self._warm_up = warm_up or (lambda: self.hints.prepare(jobs.warm_up))
        self._begin = threading.Event()
        self._ready = False
        self._stopped = False
        self._fault: str | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        threading.Thread(target=self._load, name="engine", daemon=True).start()
        try:
            yield
        finally:
            self._stopped = True

    def check_ready(self) -> None:
        self._begin.set()
        if self._fault:
            raise RefusedError(503, "broken", self._fault)
        if not self._ready:
            raise RefusedError(503, "warming", "The computer player is still warming up.")

    def _load(self) -> None:
        # Loading competes for the processor, so the first page goes out ahead of it.
        self._begin.wait(2)
        try:
            if not self._stopped:
                self._warm_up()
        except Exception as error:
            # A worker that dies has left its own traceback in the log.
            cause = "its process ended." if isinstance(error, EOFError) else error
            self._fault = f"The computer player could not start: {cause}"
            if not self._stopped:
                log.error(self._fault)
        else:
            self._ready = True
