"""Real servers on loopback, for the tests and benchmarks."""

import asyncio
import re
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import httpx

from tilefold.online.registry import MatchRegistry
from tilefold.online.storage.database import Database
from tilefold.server.accepting import Server
from tilefold.server.app import create_app
from tilefold.server.engine import Engine
from tilefold.server.hosts import Address
from tilefold.server.network import listen
from tilefold.server.running import configure

TILEFOLD = (sys.executable, "-m", "tilefold")


_SCRATCH = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)


def run_tilefold(*arguments, **options):
    """Runs a command to its end, and keeps what it prints."""
    return subprocess.run([*TILEFOLD, *arguments], capture_output=True, text=True, **options)


def scratch_database():
    """So that no test touches the user's own."""
    return f"sqlite:///{_SCRATCH.name}/{uuid.uuid4().hex}.db"


@contextmanager
def tilefold_process(*options, command=TILEFOLD, **popen):
    """Runs `tilefold serve` on a free port; the process gets a `url`."""
    arguments = [*command, "serve", "--port", "0", "--no-browser"]
    arguments += ["--database", scratch_database(), *options]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, **popen) as process:
        try:
            process.url = re.search(r"http://\S+", process.stdout.readline())[0]
            yield process
        finally:
            process.kill()


@contextmanager
def serving(app, port=0, proxies=()):
    """Runs an app in this process, and gives its address."""
    listener = listen("127.0.0.1", port)
    server = Server(configure(app, list(proxies)))
    thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    while thread.is_alive() and not server.started:
        time.sleep(0.01)
    try:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
    finally:
        server.should_exit = True
        thread.join()


class _QuietFiles(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass


@contextmanager
def static_host(folder):
    """A plain file server that knows nothing of Tilefold."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietFiles, directory=folder))
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/"
    finally:
        server.shutdown()
        server.server_close()


class _NeverWarm(Engine):
    async def _warm_up(self):
        await asyncio.Event().wait()


def without_engine(site, registry=None, address=None, max_gigabytes=20):
    """The real app, with a computer player that never finishes warming up."""
    registry = registry or MatchRegistry(Database(scratch_database()))
    return create_app(site, _NeverWarm(), registry, address or Address(), max_gigabytes)


def wait_until_warm(url):
    while "warming" in httpx.post(f"{url}api/hint", json={"board": "2,0/0,0"}, timeout=60).text:
        time.sleep(0.3)


def run_async(coroutine):
    """In a thread of its own, since Playwright keeps an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()
