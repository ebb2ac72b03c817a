"""Runs the app under uvicorn."""

import contextlib
import gc
import ipaddress
import logging
import os
import signal
import socket
import sys

import uvicorn
from fastapi import FastAPI

from tilefold.server.accepting import Server
from tilefold.server.unfinished import limited_protocol

PING_EVERY = 20.0
_MAX_FRAME = 16 * 2**10
_ENOUGH_FILES = 10_240


def configure(app: FastAPI, proxies: list[str], open_files: int = _ENOUGH_FILES) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        log_level="warning",
        server_header=False,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=[form for proxy in proxies for form in _both_forms(proxy)],
        http=limited_protocol(open_files),
        ws="websockets-sansio",
        ws_ping_interval=PING_EVERY,
        ws_ping_timeout=PING_EVERY,
        ws_max_size=_MAX_FRAME,
        # Messages are tiny, and a compressor for each connection would take most of the memory.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=3,
    )


def _both_forms(proxy: str) -> list[str]:
    """A socket on `::` sees 127.0.0.1 as ::ffff:127.0.0.1, which to uvicorn is someone else."""
    network = ipaddress.ip_network(proxy)
    if network.version == 6:
        return [proxy]
    return [proxy, f"::ffff:{network.network_address}/{96 + network.prefixlen}"]


def run(app: FastAPI, listener: socket.socket, proxies: list[str]) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("tilefold").setLevel(logging.INFO)
    # While a database thread runs, the event loop waits this long at most for each turn.
    sys.setswitchinterval(0.001)
    # A full collection stops every match; this keeps the libraries' objects out of it.
    gc.freeze()
    # At the usual threshold, moves in flight alone set off several collections a second.
    gc.set_threshold(20_000)
    open_files = _allow_many_connections()
    # Or a worker would import, say, a random.py that lies in the folder where it was started.
    os.environ["PYTHONSAFEPATH"] = "1"
    # uvicorn raises the signal again once it has stopped. An exception lets Python tidy up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        Server(configure(app, proxies, open_files)).run([listener])


def _allow_many_connections() -> int:
    """Raises the limit on open files, often 256 or 1024 at first, and gives the new one."""
    if sys.platform == "win32":
        return _ENOUGH_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with contextlib.suppress(ValueError, OSError):
        wanted = _ENOUGH_FILES if hard == resource.RLIM_INFINITY else hard
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]
