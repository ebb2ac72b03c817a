"""Limits on how fast a client may ask."""

import time

from starlette.requests import HTTPConnection, Request

from tilefold.server.refusals import RefusedError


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
