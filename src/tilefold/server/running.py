"""Runs the app under uvicorn."""

import contextlib
import gc
import logging
import os
import signal
import socket
import sys

import uvicorn
from fastapi import FastAPI

PING_EVERY = 20.0
_MAX_FRAME = 16 * 2**10


def configure(app: FastAPI, proxies: list[str]) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        log_level="warning",
        server_header=False,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=proxies,
        ws="websockets-sansio",
        ws_ping_interval=PING_EVERY,
        ws_ping_timeout=PING_EVERY,
        ws_max_size=_MAX_FRAME,
        # Messages are tiny, and a compressor for each connection would take most of the memory.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )


def run(app: FastAPI, listener: socket.socket, proxies: list[str]) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("tilefold").setLevel(logging.INFO)
    # While a database thread runs, the event loop waits this long at most for each turn.
    sys.setswitchinterval(0.001)
    # A full collection stops every match; this keeps the libraries' objects out of it.
    gc.freeze()
    # At the usual threshold, moves in flight alone set off several collections a second.
    gc.set_threshold(20_000)
    _allow_many_connections()
    # Or a worker would import, say, a random.py that lies in the folder where it was started.
    os.environ["PYTHONSAFEPATH"] = "1"
    # uvicorn raises the signal again once it has stopped. An exception lets Python tidy up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(configure(app, proxies)).run([listener])


def _allow_many_connections() -> None:
    """The usual soft limit on open files, 256 or 1024, is below one address's share."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
