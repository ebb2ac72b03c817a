"""No address can keep the server's slots from the others."""

import asyncio
import json
import select
import socket
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from urllib.parse import urlsplit

import httpx
import pytest

from tests.formats import writers
from tests.games import play
from tests.servers import run_async, serving, without_engine
from tilefold import Game
from tilefold.server import bodies, games, quotas, uploads
from tilefold.server.refusals import RefusedError
from tilefold.server.site import build_site

SITE = build_site()
SHORT = writers.record(play(Game(seed=5), 40))


@contextmanager
def posting(url, route, length, start):
    """A connection that has sent a request's head and the start of its body."""
    with socket.socket() as connection:
        connection.settimeout(30)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        connection.connect(("127.0.0.1", urlsplit(url).port))
        head = f"POST /api/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n"
        connection.sendall(head.encode() + start)
        yield connection


def import_short(url, address="127.0.0.1"):
    headers = {"X-Forwarded-For": address}
    return httpx.post(f"{url}api/import", content=SHORT, headers=headers, timeout=60)


def test_stalled_uploads_hold_no_slot_and_leaving_logs_nothing(capfd):
    with serving(without_engine(SITE)) as url, ExitStack() as stack:
        for _ in range(2 * games.AT_ONCE):
            stack.enter_context(posting(url, "import", 1000, b"{"))
        assert import_short(url).json() == json.loads(SHORT)
    assert "Traceback" not in capfd.readouterr().err


@pytest.mark.parametrize("route", ["import", "hint"])
@pytest.mark.parametrize("drips", [False, True])
def test_a_body_that_stalls_or_drips_is_timed_out(monkeypatch, route, drips):
    monkeypatch.setattr(bodies, "LONGEST_PAUSE", 0.3)
    with serving(without_engine(SITE)) as url, posting(url, route, 200, b"{") as connection:
        while drips and not select.select([connection], [], [], 0.05)[0]:
            connection.sendall(b" ")
        assert connection.recv(100).startswith(b"HTTP/1.1 408")


def test_an_address_has_only_its_share_of_the_memory_for_uploads(monkeypatch):
    monkeypatch.setattr(games, "MAX_BYTES", 5000)
    with serving(without_engine(SITE), proxies=["127.0.0.1"]) as url:
        with posting(url, "import", 10_000, b" " * 9900):
            assert import_short(url, "127.0.0.2").is_success
            assert import_short(url).json()["code"] == "busy"
        assert import_short(url, "127.0.0.2").is_success
        assert import_short(url).is_success


def test_a_client_that_does_not_read_its_answer_loses_its_slot(monkeypatch):
    monkeypatch.setattr(games, "AT_ONCE", 2)
    monkeypatch.setattr(uploads, "LONGEST_UNREAD", 0.05)
    app = without_engine(SITE)

    async def import_twice():
        """Without a socket, whose buffers would swallow any answer under some megabytes."""
        stalled = asyncio.Event()

        async def stall_once(scope, receive, send):
            async def never(_):
                stalled.set()
                await asyncio.Event().wait()

            await app(scope, receive, send if stalled.is_set() else never)

        async with httpx.AsyncClient(transport=httpx.ASGITransport(stall_once)) as client:
            post = partial(client.post, "http://localhost/api/import", content=SHORT)
            unread = asyncio.gather(post(), return_exceptions=True)
            await stalled.wait()
            answer = await post()
            await unread
        return answer.json()

    assert run_async(asyncio.wait_for(import_twice(), 60)) == json.loads(SHORT)


def test_a_client_that_leaves_gives_up_its_slot_at_once(monkeypatch):
    monkeypatch.setattr(games, "AT_ONCE", 2)
    monkeypatch.setattr(quotas, "LONGEST_WAIT", 0.7)
    endless = b'{"finalBoard":{"pieces":[1,0,0,0]}}' + b'{"ply":"delay"}' * 4_000_000
    with serving(without_engine(SITE), proxies=["127.0.0.1"]) as url:
        assert import_short(url).is_success
        with posting(url, "import", len(endless), endless):
            while (answer := import_short(url)).is_success:
                time.sleep(0.2)
            assert answer.json()["code"] == "busy"
            assert import_short(url, "127.0.0.2").is_success
        assert import_short(url).is_success


def test_an_address_has_half_the_slots_and_a_queue_of_its_own():
    async def crowd():
        slots, gate, working = quotas.WorkSlots(4, under_way_per_address=3), asyncio.Event(), []

        async def work(client):
            async with slots.hold(client):
                working.append(client)
                await gate.wait()

        tasks = [asyncio.create_task(work(client)) for client in "aaab"]
        await asyncio.sleep(0)
        assert working == list("aab")
        with pytest.raises(RefusedError, match="busy"):
            await work("a")
        gate.set()
        await asyncio.gather(*tasks)
        await work("a")
        return working

    assert run_async(crowd()) == list("aabaa")
