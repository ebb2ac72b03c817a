"""Limits on what a client may send."""

import time
from collections.abc import Mapping

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tilefold.server.refusals import RefusedError

SMALL_BODY = 16 * 2**10


class Allowance:
    """A token bucket: a burst at once, and then a steady rate."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst = burst
        self._per_second = per_second
        self._left = float(burst)
        self._counted = time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted) * self._per_second)
        self._counted = now
        allowed = self._left >= 1
        self._left -= allowed
        return allowed


class ClientAllowance:
    """A route dependency that gives each address an allowance."""

    _REMEMBERED = 10_000

    def __init__(self, burst: int, per_second: float) -> None:
        self._limits = (burst, per_second)
        self._clients: dict[str, Allowance] = {}

    async def __call__(self, request: Request) -> None:
        client = client_of(request)
        # Putting it back last keeps the clients in order of their latest request.
        allowance = self._clients.pop(client, None) or Allowance(*self._limits)
        self._clients[client] = allowance
        if len(self._clients) > self._REMEMBERED:
            del self._clients[next(iter(self._clients))]
        if not allowance.take():
            raise RefusedError(
                429, "limited", "Too many requests from this address; wait a little."
            )


def client_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


class BodyLimit:
    """Refuses a large request before it has been read. `larger` gives some routes more room."""

    def __init__(self, app: ASGIApp, larger: Mapping[str, int]) -> None:
        self.app = app
        self.larger = larger

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        limit = self.larger.get(scope["path"], SMALL_BODY)
        declared = int(Headers(scope=scope).get("content-length", 0))
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            if declared <= limit:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= limit:
                    return message
            raise RefusedError(413, "refused", f"The request is over the limit of {limit:,} bytes.")

        return await self.app(scope, receive_within_limit, send)
