"""The server goes on accepting, whatever becomes of single connections."""

import errno
import select
import socket
import sys
import threading
import time
from contextlib import ExitStack, contextmanager

import pytest
from websockets.sync.client import connect as connect_websocket

from tilefold.server import unfinished
from tilefold.server.accepting import Server
from tilefold.server.network import listen
from tilefold.server.running import configure

REQUEST = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"
HALF_HEADERS = REQUEST[:-2]
HALF_BODY = b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\na"

SEVERAL_ADDRESSES = pytest.mark.skipif(sys.platform == "darwin", reason="Only 127.0.0.1 is local.")


async def app(scope, receive, send):
    """Answers once it has a POST's whole body, and echoes a WebSocket's first message."""
    if scope["type"] == "websocket":
        await receive()
        await send({"type": "websocket.accept"})
        await send({"type": "websocket.send", "text": (await receive())["text"]})
    elif scope["type"] == "http":
        while scope["method"] == "POST" and (await receive()).get("more_body"):
            pass
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})


@contextmanager
def running(listener=None, loop="auto", **options):
    """Gives a function that connects, and sends the start of a request."""
    listener = listener or listen("127.0.0.1", 0)
    address = listener.getsockname()
    config = configure(app, [], **options)
    config.loop = loop
    server = Server(config)
    thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    try:
        with ExitStack() as stack:

            def start(text, source="127.0.0.1"):
                connection = socket.create_connection(address, 20, (source, 0))
                connection.sendall(text)
                return stack.enter_context(connection)

            yield start
    finally:
        server.should_exit = True
        thread.join()


def is_answered(connection):
    return connection.recv(1000).startswith(b"HTTP/1.1 204")


def is_closed(connection):
    try:
        return connection.recv(1000) == b""
    except ConnectionResetError:
        return True


@pytest.mark.parametrize("loop", ["auto", "asyncio"])
def test_failures_to_accept_are_survived_and_only_the_servers_own_are_logged(loop, caplog):
    dropped = OSError(errno.EINVAL, "The specified network name is no longer available")
    dropped.winerror = 64
    full = OSError(errno.EMFILE, "Too many open files")
    failures = [dropped, ConnectionAbortedError(), full, full]

    class Failing(socket.socket):
        def accept(self):
            if failures:
                raise failures.pop(0)
            return super().accept()

    with running(Failing(fileno=listen("127.0.0.1", 0).detach()), loop) as start:
        assert is_answered(start(REQUEST))
    assert caplog.messages == [
        "Cannot accept connections: Too many open files; raise the limit (ulimit -n)."
    ]


def test_headers_have_a_deadline_that_dripping_and_earlier_requests_do_not_move(
    monkeypatch, caplog
):
    monkeypatch.setattr(unfinished, "HEADERS_WITHIN", 0.4)
    with running() as start:
        upload = start(HALF_BODY)
        with connect_websocket("ws://localhost/", sock=start(b"")) as websocket:
            second, unread_body = start(REQUEST), start(HALF_BODY.replace(b"POST", b"PUT")[:-1])
            assert is_answered(second)
            assert is_answered(unread_body)
            second.sendall(HALF_HEADERS)
            unread_body.sendall(b"a")
            silent, dripping = start(b""), start(HALF_HEADERS + b"Long: ")
            give_up = time.monotonic() + 20
            while not select.select([dripping], [], [], 0.03)[0]:
                assert time.monotonic() < give_up
                dripping.sendall(b"a")
            assert all(map(is_closed, (second, unread_body, silent, dripping)))
            websocket.send("still here")
            assert websocket.recv(20) == "still here"
        upload.sendall(b"b")
        assert is_answered(upload)
    assert caplog.messages == ["127.0.0.1 did not finish its headers in time; closing."]


@SEVERAL_ADDRESSES
@pytest.mark.parametrize(("half", "rest"), [(HALF_HEADERS, b"\r\n"), (HALF_BODY, b"b")], ids="hb")
def test_an_address_past_its_limit_loses_its_oldest_and_nobody_elses(caplog, half, rest):
    with running(open_files=32) as start:
        other = start(half, "127.0.0.2")
        crowd = []
        for _ in range(6):
            crowd.append(start(half))
            # By the time that this is answered, the server has read the one before.
            with start(REQUEST, "127.0.0.3") as last:
                assert is_answered(last)
        assert all(map(is_closed, crowd[:2]))
        for connection in (other, *crowd[2:]):
            connection.sendall(rest)
            assert is_answered(connection)
        assert is_answered(start(REQUEST))
    assert "Over 4 connections from 127.0.0.1 have yet to send" in caplog.messages[0]


@SEVERAL_ADDRESSES
def test_many_addresses_together_have_a_limit_too(caplog):
    with running(open_files=16) as start:
        crowd = [start(HALF_HEADERS, f"127.0.0.{n}") for n in range(2, 8)]
        assert is_answered(start(REQUEST))
        assert all(map(is_closed, crowd[:3]))
    assert caplog.messages == [
        "Over 4 connections have yet to send their headers; closing the oldest."
    ]
