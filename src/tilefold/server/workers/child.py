"""A worker process's own side: it does one job after another, until the server is gone."""

import contextlib
import mmap
import multiprocessing
import os
import signal
import sys
import threading
from multiprocessing.connection import Connection
from pathlib import Path

from tilefold.core.errors import MalformedError, TilefoldError
from tilefold.server.workers.jobs import Job


def work(pipe: Connection, max_memory: int) -> None:
    """Answers each job with its parts, and then with None or the error that ended it."""
    # Ctrl+C in a terminal reaches every process, and it is the server's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_server, daemon=True).start()
    _limit_memory(max_memory)
    with contextlib.suppress(EOFError, ConnectionError):
        pipe.send(os.getppid())
        while True:
            pipe.send(_run(pipe.recv(), pipe, max_memory))


def _run(job: Job, pipe: Connection, max_memory: int) -> TilefoldError | None:
    try:
        for part in job(pipe.recv_bytes()):
            pipe.send(part)
    except TilefoldError as error:
        return error
    except MemoryError:
        pass  # What filled the memory is only let go once this block has ended.
    else:
        return None
    limit = f"{max_memory // 2**20:,} MiB"
    return MalformedError(f"This needs more memory than the server's limit, {limit}.", "long")


def _exit_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _limit_memory(more: int) -> None:
    """On top of what the process starts with. Other systems do not enforce this limit."""
    if sys.platform == "linux":
        import resource

        used = int(Path("/proc/self/statm").read_text().split()[5]) * mmap.PAGESIZE
        with contextlib.suppress(ValueError):  # The operator's own limit is lower still.
            resource.setrlimit(resource.RLIMIT_DATA, (used + more, used + more))
