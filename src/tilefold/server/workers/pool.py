"""The server's side of its workers: starting them, timing them, and replacing them.

concurrent.futures cannot stop one job, or pass on its progress, and so is not used for this.
"""

import asyncio
import logging
import threading
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import aclosing

from tilefold.core.errors import MalformedError
from tilefold.server.refusals import RefusedError
from tilefold.server.workers.jobs import Job
from tilefold.server.workers.process import Worker

log = logging.getLogger("tilefold")

# A job that lasts longer gets a lower priority. Its worker is not used again, since a lowered
# priority cannot be raised.
_SHORT_JOB = 1.0
IDLE_SECONDS = 180.0
"""A pool with no job for this long stops its workers."""
# Each job under way has one thread that waits for its worker.
_threads = ThreadPoolExecutor(64, "worker")


async def _start_worker(with_engine: bool) -> Worker:
    """In a daemon thread, since the first start compiles, and must not hold up the server's end."""
    started: Future[Worker] = Future()
    started.set_running_or_notify_cancel()

    def start() -> None:
        try:
            started.set_result(Worker(with_engine))
        except Exception as error:
            started.set_exception(error)

    threading.Thread(target=start, daemon=True).start()
    return await asyncio.wrap_future(started)


def _end(worker: Worker) -> None:
    worker.process.kill()
    _threads.submit(worker.process.join)


class WorkerPool:
    """Starts a worker whenever none is idle, so the caller limits how many jobs run at once."""

    def __init__(
        self,
        seconds: float,
        with_engine: bool,
        keep: int = 1,
        on_idle: Callable[[], None] = lambda: None,
    ) -> None:
        self._seconds = seconds
        self._with_engine = with_engine
        self._keep = keep
        self._on_idle = on_idle
        self._idle: list[Worker] = []
        self._running = 0
        self._leaving: asyncio.TimerHandle | None = None

    @property
    def is_empty(self) -> bool:
        """Whether it has had no job for `IDLE_SECONDS`."""
        return not self._running and not self._leaving

    async def prepare(self, job: Job) -> None:
        """Start a worker, and wait for as long as this first job takes."""
        async with aclosing(self.run(job, b"", timed=False)) as parts:
            async for _ in parts:
                pass

    async def run(
        self, job: Job, data: bytes | bytearray, timed: bool = True
    ) -> AsyncGenerator[bytes, None]:
        """The answer's parts. Closing the generator stops the job."""
        loop = asyncio.get_running_loop()
        worker, done, timers = None, False, []
        self._running += 1
        try:
            worker = self._idle_worker() or await _start_worker(self._with_engine)
            if timed:
                timers.append(loop.call_later(_SHORT_JOB, worker.lower_priority))
                timers.append(loop.call_later(self._seconds, worker.time_out))
            part = await loop.run_in_executor(_threads, worker.begin, job, data)
            while part is not None:
                yield part
                part = await loop.run_in_executor(_threads, worker.next_part)
            done = True
        except (EOFError, OSError) as error:
            raise self._explain(worker, error) from None
        finally:
            for timer in timers:
                timer.cancel()
            if worker and done and not worker.gave_way and len(self._idle) < self._keep:
                self._idle.append(worker)
            elif worker:
                _end(worker)
            self._running -= 1
            if self._leaving:
                self._leaving.cancel()
            self._leaving = loop.call_later(IDLE_SECONDS, self._stop_idle_workers)

    def _stop_idle_workers(self) -> None:
        self._leaving = None
        while self._idle:
            _end(self._idle.pop())
        self._on_idle()

    def _idle_worker(self) -> Worker | None:
        self._idle = [worker for worker in self._idle if worker.process.is_alive()]
        return self._idle.pop() if self._idle else None

    def _explain(self, worker: Worker | None, error: Exception) -> Exception:
        if worker and worker.timed_out:
            limit = f"{self._seconds:,g} seconds"
            return MalformedError(f"This takes longer than the server's limit, {limit}.", "long")
        log.error("A worker process %s.", "died" if worker else f"could not start: {error!r}")
        return RefusedError(503, "busy", "The server's worker stopped; try again.")
