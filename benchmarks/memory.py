"""The memory of servers and their workers, on Linux."""

import contextlib

import psutil


def megabytes(processes):
    """A page that several processes share counts once: this is their proportional set size."""
    total = 0
    for server in (psutil.Process(process.pid) for process in processes):
        for process in (server, *server.children(recursive=True)):
            # A worker can end at any moment.
            with contextlib.suppress(psutil.Error):
                total += process.memory_full_info().pss
    return round(total / 1e6)
