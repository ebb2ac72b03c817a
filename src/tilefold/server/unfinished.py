"""Limits on connections whose request has not arrived, so that they cannot use up file descriptors.

uvicorn has no deadline for headers, and a single byte cancels its timer for idle connections.
"""

import asyncio
from collections import OrderedDict

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from tilefold.server.limits import RareWarning

HEADERS_WITHIN = 10.0
MAX_PER_ADDRESS = 1000
MAX_IN_ALL = 10_000


class _WaitingConnections:
    """Past a limit the oldest connection is closed, so that a new request always gets in."""

    def __init__(self, for_what: str, most: int) -> None:
        self._for_what = for_what
        self._most = most
        self._most_per_address = min(MAX_PER_ADDRESS, most // 2)
        self._all: OrderedDict[asyncio.Transport, str] = OrderedDict()
        self._by_address: dict[str, OrderedDict[asyncio.Transport, None]] = {}
        self._warning = RareWarning()

    def add(self, connection: asyncio.Transport, address: str) -> None:
        self._all[connection] = address
        own = self._by_address.setdefault(address, OrderedDict())
        own[connection] = None
        if len(own) > self._most_per_address:
            self._close(next(iter(own)), f"{self._most_per_address:,} connections from {address}")
        elif len(self._all) > self._most:
            self._close(next(iter(self._all)), f"{self._most:,} connections")

    def remove(self, connection: asyncio.Transport) -> None:
        address = self._all.pop(connection, None)
        if address is not None:
            del self._by_address[address][connection]
            if not self._by_address[address]:
                del self._by_address[address]

    def _close(self, connection: asyncio.Transport, which: str) -> None:
        self._warning.log(f"Over {which} have yet to send {self._for_what}; closing the oldest.")
        self.remove(connection)
        connection.close()


def limited_protocol(open_files: int) -> type[asyncio.Protocol]:
    """uvicorn's HTTP protocol, for a server that may have so many files open."""
    # Together they leave half of the files for players, the database and the workers.
    most = min(MAX_IN_ALL, open_files // 4)
    # Counted apart, so that a school's idle connections never push out a long upload.
    for_headers, for_body = (
        _WaitingConnections("their headers", most),
        _WaitingConnections("their body", most),
    )
    too_slow = RareWarning()

    class LimitedProtocol(H11Protocol):
        _waiting: _WaitingConnections | None = None
        _deadline: asyncio.TimerHandle | None = None
        _upgraded = False

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._follow_request()

        def data_received(self, data: bytes) -> None:
            super().data_received(data)
            self._follow_request()

        def on_response_complete(self) -> None:
            super().on_response_complete()
            self._follow_request()

        def handle_websocket_upgrade(self, event: h11.Request) -> None:
            self._upgraded = True
            super().handle_websocket_upgrade(event)

        def connection_lost(self, exc: Exception | None) -> None:
            self._wait(None)
            super().connection_lost(exc)

        @property
        def _address(self) -> str:
            return self.client[0] if self.client else ""

        def _follow_request(self) -> None:
            if self._upgraded or self.transport.is_closing():
                self._wait(None)
            elif self.cycle is None or self.cycle.response_complete:
                self._wait(for_headers)
            else:
                # A body's deadline is in bodies.py, which can answer with the reason.
                self._wait(for_body if self.cycle.more_body else None)

        def _wait(self, waiting: _WaitingConnections | None) -> None:
            if waiting is self._waiting:
                return
            if self._waiting:
                self._waiting.remove(self.transport)
            if self._deadline:
                self._deadline.cancel()
            self._waiting, self._deadline = waiting, None
            if waiting:
                waiting.add(self.transport, self._address)
            if waiting is for_headers:
                self._deadline = self.loop.call_later(HEADERS_WITHIN, self._give_up)

        def _give_up(self) -> None:
            # Browsers open spare connections and leave them silent, which is not worth logging.
            if self.conn.trailing_data[0]:
                too_slow.log(f"{self._address} did not finish its headers in time; closing.")
            self.transport.close()

    return LimitedProtocol
