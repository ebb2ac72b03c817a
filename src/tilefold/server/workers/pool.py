"""The server's side of its workers: starting them, timing them, and replacing them.

concurrent.futures cannot stop one job, or pass on its progress, and so is not used for this.
"""

import asyncio
import contextlib
import functools
import logging
import multiprocessing
import multiprocessing.util
import os
import signal
import sys
import tempfile
from collections.abc import AsyncGenerator
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import resource_tracker
from typing import Any

from tilefold.core.errors import MalformedError
from tilefold.server.refusals import RefusedError
from tilefold.server.workers import child
from tilefold.server.workers.jobs import Job

log = logging.getLogger("tilefold")

MAX_MEMORY = 2**30
# A job that lasts longer gives way to short ones. Its worker is not used again, since a lowered
# priority cannot be raised.
_SHORT_JOB = 1.0
_LOWER_PRIORITY = 5
# Each job under way has one thread that waits for its worker.
_threads = ThreadPoolExecutor(64, "worker")
# A socket's path has at most 103 bytes on macOS, and multiprocessing adds 32 to the folder's.
_LONGEST_FOLDER = 71


@functools.cache
def _choose_socket_folder() -> None:
    """Keep the fork server's socket out of a TMPDIR that is too long for it."""
    usual = tempfile.gettempdir()
    if len(os.fsencode(usual)) > _LONGEST_FOLDER:
        tempfile.tempdir = "/tmp"
        try:
            multiprocessing.util.get_temp_dir()  # It makes its folder once, and keeps to it.
        finally:
            tempfile.tempdir = usual


def _context(with_engine: bool) -> Any:
    if not with_engine or sys.platform == "win32":
        return multiprocessing.get_context("spawn")
    _choose_socket_folder()
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tilefold.server.workers.preload"])
    return context


class _Worker:
    def __init__(self, with_engine: bool) -> None:
        """This waits, so it is called in a thread."""
        if sys.platform != "win32":
            # A new process inherits the mask, so Ctrl+C cannot break into its start. The tracker
            # comes first, because starting that undoes the mask.
            resource_tracker.ensure_running()
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        context = _context(with_engine)
        self._pipe, far_end = context.Pipe()
        self.process = context.Process(target=child.work, args=[far_end, MAX_MEMORY], daemon=True)
        with far_end:
            self.process.start()
        self.gave_way = False
        self.timed_out = False

    def begin(self, job: Job, data: bytes | bytearray) -> bytes | None:
        self._pipe.send(job)
        self._pipe.send_bytes(data)
        return self.next_part()

    def next_part(self) -> bytes | None:
        """None when the job is done."""
        part: bytes | Exception | None = self._pipe.recv()
        if isinstance(part, Exception):
            raise part
        return part

    def give_way(self) -> None:
        # Not on Windows, where a new worker would take seconds to load the computer player again.
        if sys.platform != "win32":
            self.gave_way = True
            with contextlib.suppress(OSError):
                lower = os.getpriority(os.PRIO_PROCESS, 0) + _LOWER_PRIORITY
                os.setpriority(os.PRIO_PROCESS, self.process.pid, lower)

    def time_out(self) -> None:
        self.timed_out = True
        self.process.kill()


class WorkerPool:
    """Starts a worker whenever none is idle, so the caller limits how many jobs run at once."""

    def __init__(self, *, seconds: float, with_engine: bool, keep: int = 1) -> None:
        self._seconds = seconds
        self._with_engine = with_engine
        self._keep = keep
        self._idle: list[_Worker] = []

    def prepare(self, job: Job) -> None:
        """Start a worker, and wait for as long as this first job takes."""
        worker = _Worker(self._with_engine)
        part = worker.begin(job, b"")
        while part is not None:
            part = worker.next_part()
        self._idle.append(worker)

    async def run(self, job: Job, data: bytes | bytearray) -> AsyncGenerator[bytes, None]:
        """The answer's parts. Closing the generator stops the job."""
        loop = asyncio.get_running_loop()
        worker, done, timers = None, False, []
        try:
            worker = self._idle_worker() or await loop.run_in_executor(
                _threads, _Worker, self._with_engine
            )
            timers.append(loop.call_later(_SHORT_JOB, worker.give_way))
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
                worker.process.kill()
                _threads.submit(worker.process.join)

    def _idle_worker(self) -> _Worker | None:
        self._idle = [worker for worker in self._idle if worker.process.is_alive()]
        return self._idle.pop() if self._idle else None

    def _explain(self, worker: _Worker | None, error: Exception) -> Exception:
        if worker and worker.timed_out:
            limit = f"{self._seconds:,g} seconds"
            return MalformedError(f"This takes longer than the server's limit, {limit}.", "long")
        log.error("A worker process %s.", "died" if worker else f"could not start: {error!r}")
        return RefusedError(503, "busy", "The server's worker stopped; try again.")
