"""One worker, as the server sees it, and the fork server that starts those with the engine."""

import contextlib
import functools
import multiprocessing
import multiprocessing.util
import os
import signal
import sys
import tempfile
from multiprocessing import resource_tracker
from typing import Any

from tilefold.server.workers import child
from tilefold.server.workers.jobs import Job

MAX_MEMORY = 2**30
_LOWER_PRIORITY = 5
# A socket's path has at most 103 bytes on macOS, and multiprocessing adds 32 to the folder's.
_LONGEST_FOLDER = 71

_fork_server: int | None = None
"""Its process id. multiprocessing does not tell it, or stop it, so each worker names its parent."""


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


def stop_fork_server() -> None:
    """Give back its memory. multiprocessing starts another when the next worker is wanted."""
    global _fork_server
    if _fork_server:
        with contextlib.suppress(ProcessLookupError):
            os.kill(_fork_server, signal.SIGKILL)
    _fork_server = None


class Worker:
    def __init__(self, with_engine: bool) -> None:
        """This waits, so it is called in a thread."""
        global _fork_server
        if sys.platform != "win32":
            # A new process inherits the mask, so Ctrl+C cannot break into its start. The tracker
            # comes first, because starting that undoes the mask.
            resource_tracker.ensure_running()
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        context = _context(with_engine)
        is_forked = context.get_start_method() == "forkserver"
        if is_forked:
            # Starting may replace a dead fork server, whose id could then go to another program.
            _fork_server = None
        self._pipe, far_end = context.Pipe()
        self.process = context.Process(target=child.work, args=[far_end, MAX_MEMORY], daemon=True)
        with far_end:
            self.process.start()
        parent = self._pipe.recv()
        # If the fork server has just died, the worker's parent is some other program.
        if is_forked and self.process.is_alive():
            _fork_server = parent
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

    def lower_priority(self) -> None:
        # Not on Windows, where a new worker would take seconds to load the computer player again.
        if sys.platform != "win32":
            self.gave_way = True
            with contextlib.suppress(OSError):
                lower = os.getpriority(os.PRIO_PROCESS, 0) + _LOWER_PRIORITY
                os.setpriority(os.PRIO_PROCESS, self.process.pid, lower)

    def time_out(self) -> None:
        self.timed_out = True
        self.process.kill()
