"""Importing this loads the computer player, in the process that workers are forked from.

They then start in milliseconds, and share its memory.
"""

import contextlib
import gc
import os
import threading

_loaded = threading.Event()


def _exit_with_the_server(server: int) -> None:
    """The first load compiles for a while, and the server may be stopped in that time."""
    while not _loaded.wait(0.1):
        if os.getppid() != server:
            os._exit(0)


_watching = threading.Thread(target=_exit_with_the_server, args=[os.getppid()])
_watching.start()
# The first worker will meet the same fault, and has a way to report it.
with contextlib.suppress(Exception):
    import tilefold.server.workers.child  # noqa: F401
    from tilefold.ai.prepare import prepare

    prepare()
_loaded.set()
# Forking is only safe with no other thread.
_watching.join()
# A collection in a worker would write to, and so copy, every page that it shares.
gc.freeze()
