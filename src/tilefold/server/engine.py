"""Runs the computer player off the event loop, a bounded amount at a time."""

import asyncio
import gc
import logging
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from tilefold.core.errors import TilefoldError
from tilefold.server.refusals import RefusedError, busy

Result = TypeVar("Result")
log = logging.getLogger("tilefold")


def _warm_up() -> None:
    from tilefold.ai.player import warm_up

    warm_up()


class Engine:
    """Loads the computer player in the background, since the first run has to compile it."""

    def __init__(self, warm_up: Callable[[], None] = _warm_up) -> None:
        self._warm_up = warm_up
        self._begin = threading.Event()
        self._ready = False
        self._fault: str | None = None

    def load_soon(self) -> None:
        threading.Thread(target=self._load, name="engine", daemon=True).start()

    def check_ready(self) -> None:
        self._begin.set()
        if self._fault:
            raise RefusedError(503, "broken", self._fault)
        if not self._ready:
            raise RefusedError(503, "warming", "The computer player is still warming up.")

    def _load(self) -> None:
        # Compiling competes for the interpreter, so the first page goes out ahead of it.
        self._begin.wait(2)
        try:
            self._warm_up()
        except Exception as error:
            self._fault = f"The computer player could not start: {error}"
            log.error(self._fault, exc_info=not isinstance(error, TilefoldError))
        else:
            # A full collection stops every match; this keeps Numba's many objects out of it.
            gc.collect()
            gc.freeze()
            self._ready = True


class Pool:
    """Worker threads with a short queue: past it, waiting would be worse than a refusal."""

    def __init__(self, workers: int, places: int) -> None:
        self._threads = ThreadPoolExecutor(min(workers, os.cpu_count() or 1))
        self._places = threading.Semaphore(places)

    async def run(self, work: Callable[[], Result]) -> Result:
        if not self._places.acquire(blocking=False):
            raise busy()
        future = self._threads.submit(work)
        future.add_done_callback(lambda _: self._places.release())
        return await asyncio.wrap_future(future)
